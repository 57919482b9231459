"""The page: a card for each timeline, and one for the other results."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from importlib import resources
from itertools import groupby
from xml.etree.ElementTree import Element, tostring

from shapecheck.report.findings import Findings, Timeline
from shapecheck.report.html.counterexample import counterexample_parts
from shapecheck.report.html.markup import element, listing
from shapecheck.report.outcome import changes_of, outcome, unsupported_op_counts, worst_outcome
from shapecheck.report.stretches import Row, conclusion, first_wrong, pass_name, rows
from shapecheck.report.text import notes, remark, summary, verdict_text
from shapecheck.results import Result

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_LINE_CLASSES = {"-": "removed", "+": "added", " ": "same", ".": "gap"}


def html_report(findings: Findings, *, llvm: int, suite: str) -> str:
    counts, ending, worst = summary(findings)
    headline = _headline(findings) or ending.capitalize()
    style = Element("style")
    style.text = resources.files(__package__).joinpath("page.css").read_text()
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", content=_POLICY, **{"http-equiv": "Content-Security-Policy"}),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", f"shapecheck {suite}: {headline}"),
        style,
    )
    header = element(
        f"header.{worst}",
        element("p.origin", f"shapecheck {suite} \N{MIDDLE DOT} LLVM {llvm}"),
        element("h1", headline),
        element("p", ": ".join(filter(None, [counts, ending]))),
    )
    body = element("body", header, element("main", *_cards(findings, llvm)))
    # As ASCII, the page is right whatever the encoding of the stream that carries it.
    return f"<!DOCTYPE html>\n{tostring(element('html', head, body, lang='en'), method='html').decode()}\n"


def _headline(findings: Findings) -> str | None:
    if wrong := next(filter(None, map(first_wrong, findings.timelines)), None):
        return f"{pass_name(wrong)} gets @{wrong.name} wrong"
    failed = [result for result in findings.results if outcome(result) == "failed"]
    return f"{failed[0].name} is {failed[0].verdict}" if len(failed) == 1 else None


def _cards(findings: Findings, llvm: int) -> Iterator[Element]:
    changed = [timeline for timeline in findings.timelines if timeline.steps]
    for number, timeline in enumerate(sorted(changed, key=lambda each: first_wrong(each) is None), 1):
        yield _timeline(timeline, f"t{number}", llvm)
    for title, results in groupby(findings.outside_timelines, _run):
        entries = (_entry("", each.name, each, llvm, outcome(each) == "failed") for each in results)
        yield element("section", element("h2", title or "Results"), *entries)
    unchanged = [" ".join(conclusion(each)) for each in findings.timelines if not each.steps]
    ops = [f"{op}: {count}" for op, count in unsupported_op_counts(findings.results).items()]
    for title, lines in (
        ("Unchanged functions", unchanged),
        ("Unsupported ops", ops),
        ("Skipped", findings.skipped),
    ):
        if lines:
            yield element(
                "section", element("h2", title), element("ul", *(element("li", line) for line in lines))
            )


def _run(result: Result) -> str:
    return f"{result.extra['file']}  {shlex.join(result.trigger)}" if "file" in result.extra else ""


def _timeline(timeline: Timeline, anchor: str, llvm: int) -> Element:
    shown, wrong = list(rows(timeline.steps)), first_wrong(timeline)
    marks = (
        element(f"a.{_look(row.steps)}", row.label, href=f"#{anchor}-{row.number}", title=row.passes)
        for row in shown
    )
    entries = [_row(row, llvm, row.steps[0] is wrong) for row in shown]
    for row, entry in zip(shown, entries):
        entry.set("id", f"{anchor}-{row.number}")
    return element(
        "section.timeline",
        element("h2", f"@{timeline.name}", element("small", timeline.file) if timeline.file else None),
        element("nav", *marks),
        element(f"p.conclusion.{worst_outcome(timeline.steps)}", " ".join(conclusion(timeline))),
        *entries,
    )


def _look(steps: Sequence[Result]) -> str:
    return "outside" if "outside" in steps[0].extra else outcome(steps[0])


def _row(row: Row, llvm: int, is_open: bool) -> Element:
    if not row.outside:
        return _entry(row.label, row.passes, row.steps[0], llvm, is_open)
    passes = element("ol", *(element("li", pass_name(step)) for step in row.steps), start=str(row.number))
    line = _line(row.label, row.passes, "not modelled", row.outside)
    return element("details.entry.outside", line, element("div.body", passes))


def _entry(label: str, title: str, result: Result, llvm: int, is_open: bool) -> Element:
    lines = remark(result).split("\n")
    if result.counterexample and result.detail != result.counterexample.summary:
        lines += result.detail.split("\n")
    facts = [*notes(result, names_pass=not label), f"checked in {result.seconds:.2f} s"]
    body = element("div.body", *(element("p", line) for line in lines if line))
    body.append(element("p.note", " \N{MIDDLE DOT} ".join(facts)))
    if changes := changes_of(result):
        body.extend(
            [element("h4", "What changed"), listing((_LINE_CLASSES[line[0]], line) for line in changes)]
        )
    if result.counterexample:
        body.extend(list(counterexample_parts(result.counterexample, llvm)))
    for other in result.other_counterexamples:
        body.extend([element("h4", f"Also refuted ({other.kind})"), *counterexample_parts(other, llvm)])
    line = _line(label, title, verdict_text(result), lines[0])
    return element(f"details.entry.{outcome(result)}", line, body, **({"open": ""} if is_open else {}))


def _line(label: str, title: str, verdict: str, gist: str) -> Element:
    number = element("span.number", label) if label else None
    parts = element("span.title", title), element("span.gist", gist), element("span.verdict", verdict)
    return element("summary", number, *parts)
