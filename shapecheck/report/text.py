"""The report for people."""

from __future__ import annotations

import re
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import cast

from shapecheck.errors import InputError
from shapecheck.options import DEFAULT_LLVM
from shapecheck.report.counterexample import describe_counterexample
from shapecheck.report.findings import Findings
from shapecheck.report.outcome import (
    Outcome,
    kernel_check,
    objection,
    outcome,
    unsupported_op_counts,
    verdict_counts,
)
from shapecheck.report.stretches import first_wrong, pass_name
from shapecheck.report.style import Style, paint, printable, printable_lines
from shapecheck.results import Result

MARKS: dict[Outcome, tuple[str, Style]] = {
    "passed": ("ok", "green"),
    "failed": ("FAIL", "red"),
    "undecided": ("??", "yellow"),
}
_ON_COMPILER = {
    "same-fault": "has the fault too",
    "other-fault": "has another fault on this counterexample",
    "no-fault": "does not have the fault",
    "undecided": "gives an output that is undecided",
    "not-run": "was not tried",
}
_WIDEST_NAME = 60
_LONGEST_SOURCE_LINE = 200
_INDENT = " " * 8


def text_report(findings: Findings, *, llvm: int, colour: bool, verbose: bool) -> str:
    """Counterexamples come first, so that the verdicts and counts are what stays on the screen."""
    lines = []
    for result in findings.results:
        if shows_counterexample(result, verbose):
            lines += [*describe_result(result, llvm, colour), ""]
    table = Table(findings.results, colour)
    lines += [line for result in findings.results for line in table.rows(result)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join([*lines, *closing(findings, colour)])).lstrip("\n") + "\n"


def shows_counterexample(result: Result, verbose: bool) -> bool:
    return result.counterexample is not None and (verbose or outcome(result) == "failed")


class Table:
    """A row for each result. Columns fit the results that are known ahead, and widen for others."""

    def __init__(self, known: Sequence[Result], colour: bool) -> None:
        self._colour = colour
        self._name_width = _width([result.name for result in known])
        self._verdict_width = max(map(len, map(verdict_text, known)), default=0)
        self._heading: str | None = None

    def rows(self, result: Result) -> list[str]:
        lines, colour = [], self._colour
        if heading(result) != self._heading:
            self._heading = heading(result)
            lines += ["", paint(printable(self._heading or ""), "bold", colour)]
        self._name_width = max(self._name_width, _width([result.name]))
        self._verdict_width = max(self._verdict_width, len(result.verdict))
        mark, style = MARKS[outcome(result)]
        first, *rest = printable_lines(remark(result))
        name = printable(result.name).ljust(self._name_width)
        verdict = paint(verdict_text(result).ljust(self._verdict_width if first else 0), style, colour)
        lines.append(f"{paint(mark.ljust(4), style, colour)}  {name}  {verdict}  {first}".rstrip())
        return lines + [_INDENT + line for line in rest + notes(result)]


def _width(names: Sequence[str]) -> int:
    return max((width for name in names if (width := len(printable(name))) <= _WIDEST_NAME), default=0)


def describe_result(result: Result, llvm: int = DEFAULT_LLVM, colour: bool = False) -> list[str]:
    """All that is known of one result."""
    lines = [paint(printable(f"== {result.name}: {verdict_text(result)}"), MARKS[outcome(result)][1], colour)]
    found = result.counterexample
    if found is None:
        return lines + printable_lines(remark(result)) + notes(result)
    lines.append(paint(printable(found.summary), "bold", colour))
    if result.detail not in ("", found.summary):
        lines += printable_lines(result.detail)
    lines += notes(result) + describe_counterexample(found, llvm, colour)
    for other in result.other_counterexamples:
        lines += ["", paint(printable(f"== {result.name}: also refuted ({other.kind})"), "red", colour)]
        lines += [
            paint(printable(other.summary), "bold", colour),
            *describe_counterexample(other, llvm, colour),
        ]
    return lines


def verdict_text(result: Result) -> str:
    return f"{result.verdict} ({result.kind})" if result.kind else result.verdict


def remark(result: Result) -> str:
    """The scope of a proof, the fault of a refutation, or why there is neither."""
    if result.counterexample and result.verdict != "differs":
        return result.counterexample.summary
    if result.ranks is not None and f"stops at rank {result.ranks}:" in result.detail:
        return result.detail
    scope = "any rank" if result.ranks == "any" else f"ranks up to {result.ranks}"
    return ": ".join(filter(None, [scope if result.ranks is not None else "", result.detail]))


def error_text(error: InputError) -> str:
    first, *rest = printable_lines(error.cause)
    place = printable(str(error.location or "shapecheck"))
    lines = [f"{place}: error: {first}", *rest]
    if error.source_line is not None:
        lines += _excerpt(error.source_line, error.location.column if error.location else None)
    return "\n".join(lines)


def _excerpt(line: str, column: int | None) -> list[str]:
    """The line, or of a long one the part around the column, over a caret."""
    start = max(0, min((column or 0) - _LONGEST_SOURCE_LINE // 2, len(line) - _LONGEST_SOURCE_LINE))
    shown = line[start : start + _LONGEST_SOURCE_LINE].rstrip().replace("\t", " ")
    caret = [" " * len(printable(shown[: column - 1 - start])) + "^"] if column else []
    return [f"  {each}" for each in [printable(shown), *caret]]


def heading(result: Result) -> str | None:
    """Results from one compiler run stand together under its file and flags."""
    if "file" not in result.extra:
        return None
    return f"{result.extra['file']}  {shlex.join(result.trigger)}".rstrip()


def notes(result: Result, names_pass: bool = True) -> list[str]:
    notes = [f"assumes {assumption}" for assumption in result.assumptions]
    if result.guards is not None:
        notes += [f"requires that {guard}" for guard in result.guards] or ["has no guard"]
    notes += [f"also refuted ({each.kind}): {each.summary}" for each in result.other_counterexamples]
    if "searched_rank" in result.extra:
        rank = result.extra["searched_rank"]
        notes.append("other checks were " + ("cut short" if rank is None else f"searched up to rank {rank}"))
    if len(result.unsupported_ops) > 1:
        notes.append(f"not modelled: {', '.join(result.unsupported_ops)}")
    if result.extra.get("known"):
        notes.insert(0, "known from the baseline")
    if why := objection(result):
        notes.insert(0, why)
    if kernel := kernel_check(result):
        first, *rest = kernel["detail"].split("\n")
        notes += [f"kernel {kernel['verdict']}: {first}", *rest]
    if ran := cast("Mapping[str, str] | None", result.extra.get("compiler")):
        notes.append(f"{ran['tool']} {_ON_COMPILER[ran['verdict']]}: {ran['detail']}")
    if names_pass and result.extra.get("pass") and result.verdict == "refuted":
        notes.append(f"first pass at fault: {result.extra['pass']}")
    place = (result.counterexample and result.counterexample.location) or result.location
    if place and outcome(result) != "passed" and str(place) not in result.detail:
        notes.append(f"at {place}")
    if result.counterexample and result.counterexample.whenever:
        notes.append(f"it fails whenever {result.counterexample.whenever}")
    if "emitted" in result.extra and (result.verdict != "proved" or kernel):
        notes.append(f"written to {result.extra['emitted']}")
    return list(map(printable, notes))


def closing(findings: Findings, colour: bool) -> list[str]:
    """What stays on the screen."""
    lines = ["", *(printable(f"skipped {note}") for note in findings.skipped), ""]
    if ops := unsupported_op_counts(findings.results):
        lines += ["unsupported ops:", *(printable(f"{count:6}  {op}") for op, count in ops.items()), ""]
    if len(findings.timelines) > 1:
        lines += [printable(line) for line in _culprits(findings)]
    counts, ending, worst = summary(findings)
    return [*lines, ": ".join(filter(None, [counts, paint(ending, MARKS[worst][1], colour)]))]


def _culprits(findings: Findings) -> list[str]:
    wrong = filter(None, map(first_wrong, findings.timelines))
    return [f"first wrong pass of @{step.name}: {pass_name(step)}" for step in wrong]


def summary(findings: Findings) -> tuple[str, str, Outcome]:
    """The counts by verdict, what they come to, and the worst outcome."""
    results = findings.results
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdict_counts(results).items())
    outcomes = Counter(map(outcome, results))
    trouble = [f"{outcomes[each]} {each}" for each in ("failed", "undecided") if outcomes[each]]
    if findings.incomplete:
        trouble.append(f"incomplete ({findings.incomplete})")
    worst: Outcome = "failed" if outcomes["failed"] else "undecided" if trouble else "passed"
    return counts, ", ".join(trouble) or ("all as expected" if results else "nothing to check"), worst
