"""The report of a hunt for people, and the files that it adds to a result's folder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, cast

from shapecheck.report.counterexample import describe_counterexample
from shapecheck.report.findings import Findings
from shapecheck.report.outcome import objection, worst_outcome
from shapecheck.report.style import paint, printable, printable_lines
from shapecheck.report.text import MARKS, heading, remark, verdict_text
from shapecheck.results import Result

_COLUMNS = {
    "total": "instances",
    "fired": "fired",
    "agreed": "agreed",
    "near_misses": "near misses",
    "declined": "declined",
    "overlapped": "overlapped",
    "drifted": "drifted",
}
_VARIANT_COLUMNS = {
    "total": "variants",
    "rewritten": "rewritten",
    "refused": "refused",
    "faulty": "faulty",
    "undecided": "undecided",
}


def hunt_report(findings: Findings, *, llvm: int, colour: bool, verbose: bool) -> str:
    results = findings.results
    faults = [result for result in results if result.verdict == "refuted"]
    rules = list(filter(_is_first, results))
    lines = []
    for result in faults:
        lines += [*_fault(result, llvm, colour, verbose), ""]
    for result in rules:
        for example in _drift(result):
            lines += [*_drift_example(result, example, colour), ""]
    lines += _table(results, colour)
    lines += [printable(f"skipped {note}") for note in findings.skipped if verbose]
    return "\n".join([*lines, "", _closing(rules, faults, len(findings.skipped))]) + "\n"


def describe_hunted(result: Result, llvm: int) -> list[str]:
    """All that is known of one result."""
    lines = [*_fault(result, llvm, False, True), ""] if result.verdict == "refuted" else []
    for example in _drift(result):
        lines += [*_drift_example(result, example, False), ""]
    return lines + (_table([result], False) if _is_first(result) else [])


def _is_first(result: Result) -> bool:
    """Of the results of a rule or a function, the first has its counts and its drift."""
    return "instances" in result.extra or result.verdict != "refuted"


def _is_from_test(result: Result) -> bool:
    return "file" in result.extra


def hunt_files(result: Result) -> dict[str, str]:
    files = {"reproduce.sh": f"{result.extra['command']}\n"} if "command" in result.extra else {}
    for number, example in enumerate(_drift(result), 1):
        notes = [example["summary"], *_built(example)]
        comments = [f"# {line}".rstrip() for note in notes for line in printable_lines(note)]
        files[f"drift-{number}.sh"] = "\n".join([*comments, example["command"], ""])
    return files


def _drift(result: Result) -> Sequence[Mapping[str, Any]]:
    return cast("Sequence[Mapping[str, Any]]", result.extra.get("drift", ()))


def _counted(count: object, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _fault(result: Result, llvm: int, colour: bool, verbose: bool) -> list[str]:
    """The command is not indented, so that it can be copied from the screen."""
    seen = _counted(result.extra["sightings"], "variant" if _is_from_test(result) else "instance")
    lines = [paint(printable(f"== {result.name}: {verdict_text(result)}, in {seen}"), "red", colour)]
    if _is_from_test(result):
        steps = cast("Sequence[str]", result.extra["variation"])
        how = f"if {', and then '.join(steps)}" if steps else "as it is"
        lines.append(printable(f"from {result.location}, {how}"))
    lines.append(paint(printable(remark(result)), "bold", colour))
    if result.counterexample and result.detail:
        lines += printable_lines(result.detail)
    if not (result.extra["needs_whole_match"] or _is_from_test(result)):
        lines.append(
            "It takes only some of the ops that the rule matches, so another pattern may be at fault."
        )
    if why := result.extra["not_reduced"]:
        lines.append(printable(f"It is not reduced to the end: {why}"))
    if "emitted" in result.extra:
        lines.append(printable(f"written to {result.extra['emitted']}"))
    lines += ["", *printable_lines(str(result.extra["command"]))]
    if result.counterexample:
        omitted = () if verbose else ("before", "values in before", "values in after")
        lines += describe_counterexample(result.counterexample, llvm, colour, omitted)
    return lines


def _drift_example(result: Result, example: Mapping[str, Any], colour: bool) -> list[str]:
    title = f"== {result.extra['model']}: drift, in {_counted(example['instances'], 'instance')}"
    lines = [paint(printable(title), "yellow", colour), paint(printable(example["summary"]), "bold", colour)]
    return lines + [
        line for text in ["", example["command"], *_built(example)] for line in printable_lines(text)
    ]


def _built(example: Mapping[str, Any]) -> list[str]:
    unguarded = " without that guard" if example["guard"] else ""
    titles = {"rule_builds": f"the rule{unguarded} builds:", "compiler_builds": "the compiler builds:"}
    return [
        line
        for key, title in titles.items()
        if example[key]
        for line in ["", title, *printable_lines(example[key], "  ")]
    ]


def _table(results: Sequence[Result], colour: bool) -> list[str]:
    noun, columns = ("function", _VARIANT_COLUMNS) if any(map(_is_from_test, results)) else ("rule", _COLUMNS)
    width = max(map(len, [noun, *map(_name, filter(_is_first, results))]))
    lines = [paint(f"      {noun:<{width}}  {'  '.join(columns.values())}  verdict", "bold", colour)]
    above = None
    for own in _by_subject(results):
        result = own[0]
        if (title := heading(result)) and title != above:
            lines.append(printable(above := title))
        counts = cast("Mapping[str, int]", result.extra.get("instances", {}))
        cells = "  ".join(f"{counts.get(key, '-'):>{len(title)}}" for key, title in columns.items())
        kinds = dict.fromkeys(each.kind for each in own if each.kind)
        verdict = f"refuted ({', '.join(kinds)})" if kinds else result.verdict
        mark, style = MARKS[worst_outcome(own)]
        lines.append(f"{paint(mark.ljust(4), style, colour)}  {_name(result):<{width}}  {cells}  {verdict}")
        notes = [result.detail] if result.verdict in ("unknown", "unsupported") else []
        notes += [f"drift: {example['summary']}" for example in _drift(result)]
        notes += cast("Sequence[str]", result.extra.get("notes", ()))
        notes += [why for each in own if (why := objection(each)) and "baseline" in why]
        notes += ["known from the baseline"] * all(each.extra.get("known") for each in own)
        lines += [printable(f"        {note}") for note in notes]
    return lines


def _name(result: Result) -> str:
    return printable(str(result.extra.get("model", result.name)))


def _by_subject(results: Sequence[Result]) -> list[list[Result]]:
    subjects: list[list[Result]] = []
    for result in results:
        if _is_first(result):
            subjects.append([])
        subjects[-1].append(result)
    return subjects


def _closing(rules: Sequence[Result], faults: Sequence[Result], skipped: int) -> str:
    counts = [
        cast("Mapping[str, int]", each.extra["instances"]) for each in rules if "instances" in each.extra
    ]
    sample, subject = ("variant", "function") if any(map(_is_from_test, rules)) else ("instance", "rule")
    parts = [_counted(len(faults), "fault")]
    if subject == "rule":
        parts.append(f"{_counted(sum(bool(_drift(each)) for each in rules), 'rule')} with drift")
    if undecided := sum(each["undecided"] for each in counts):
        parts.append(f"{_counted(undecided, 'output')} not validated")
    if untried := sum(each.verdict in ("unknown", "unsupported") for each in rules):
        parts.append(f"{_counted(untried, subject)} undecided")
    if cut := sum(bool(each.extra.get("cut_short")) for each in rules):
        parts.append(f"{_counted(cut, subject)} cut short by the budget")
    if skipped:
        parts.append(f"{skipped} skipped")
    total = _counted(sum(each["total"] for each in counts), sample)
    return f"{total} of {_counted(len(counts), subject)}: {', '.join(parts)}"
