"""The report for CI servers."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Sequence
from xml.etree import ElementTree

from shapecheck.report.hunt import describe_hunted
from shapecheck.report.outcome import objection, outcome
from shapecheck.report.style import printable
from shapecheck.report.text import describe_result, remark, verdict_text
from shapecheck.results import Result

# An undecided result is an error and not a skip, since a server would show a skip as green.
_TAGS = {"failed": "failure", "undecided": "error"}


def junit_report(results: Sequence[Result], *, llvm: int, suite: str) -> str:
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
    cases.extend([_case(result, llvm, suite) for result in results])
    ElementTree.indent(root)
    # As ASCII, the document is right whatever the encoding of the stream that carries it.
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root).decode() + "\n"


def _case(result: Result, llvm: int, suite: str) -> ElementTree.Element:
    group = f"shapecheck.{suite}"
    if "file" in result.extra:
        group = f"{result.extra['file']} {shlex.join(result.trigger)}".rstrip()
    case = ElementTree.Element(
        "testcase", name=printable(result.name), classname=printable(group), time=f"{result.seconds:.3f}"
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
