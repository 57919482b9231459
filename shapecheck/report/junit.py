"""The report for CI servers."""

from __future__ import annotations

import shlex
from collections import Counter
from xml.etree import ElementTree

from shapecheck.report.findings import Findings
from shapecheck.report.hunt import describe_hunted
from shapecheck.report.outcome import objection, outcome
from shapecheck.report.stretches import pass_name
from shapecheck.report.style import printable
from shapecheck.report.text import describe_result, remark, verdict_text
from shapecheck.results import Result

# An undecided result is an error and not a skip, since a server would show a skip as green.
_TAGS = {"failed": "failure", "undecided": "error"}


def junit_report(findings: Findings, *, llvm: int, suite: str) -> str:
    results = list(findings.results)
    if findings.incomplete:
        results.append(
            Result(name="the whole run", verdict="unknown", detail=f"incomplete: {findings.incomplete}")
        )
    names = {
        id(step): f"{step.name}: step {number}, {pass_name(step)}"
        for timeline in findings.timelines
        for number, step in enumerate(timeline.steps, 1)
    }
    outcomes = Counter(map(outcome, results))
    totals = {
        "name": f"shapecheck {suite}",
        "tests": str(len(results)),
        "failures": str(outcomes["failed"]),
        "errors": str(outcomes["undecided"]),
        "time": f"{sum(result.seconds for result in results):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    cases = ElementTree.SubElement(root, "testsuite", totals, skipped="0")
    cases.extend([_case(result, names.get(id(result), result.name), llvm, suite) for result in results])
    _make_names_unique(cases)
    ElementTree.indent(root)
    # As ASCII, the document is right whatever the encoding of the stream that carries it.
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root).decode() + "\n"


def _make_names_unique(cases: ElementTree.Element) -> None:
    """A server merges namesakes, and the chunks of a file often give their functions one name."""
    taken = set()
    repeats: Counter[tuple[str, str]] = Counter()
    for case in cases:
        key = group, name = case.attrib["classname"], case.attrib["name"]
        while (group, case.get("name")) in taken:
            repeats[key] += 1
            case.set("name", f"{name}#{repeats[key] + 1}")
        taken.add((group, case.get("name")))


def _case(result: Result, name: str, llvm: int, suite: str) -> ElementTree.Element:
    group = f"shapecheck.{suite}"
    if "file" in result.extra:
        group = f"{result.extra['file']} {shlex.join(result.trigger)}".rstrip()
    case = ElementTree.Element(
        "testcase", name=printable(name), classname=printable(group), time=f"{result.seconds:.3f}"
    )
    if result.location:
        case.set("file", printable(result.location.file))
        if result.location.line:
            case.set("line", str(result.location.line))
    if tag := _TAGS.get(outcome(result)):
        message = ": ".join(filter(None, [verdict_text(result), objection(result), remark(result)]))
        body = ElementTree.SubElement(case, tag, message=printable(message), type=result.verdict)
    else:
        body = ElementTree.SubElement(case, "system-out")
    body.text = "\n".join((describe_hunted if suite == "hunt" else describe_result)(result, llvm))
    return case
