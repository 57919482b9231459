"""The report for people."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Sequence

from shapecheck.errors import InputError
from shapecheck.options import DEFAULT_LLVM
from shapecheck.report.counterexample import describe_counterexample
from shapecheck.report.outcome import (
    Outcome,
    kernel_check,
    objection,
    outcome,
    unsupported_op_counts,
    verdict_counts,
)
from shapecheck.report.style import Style, paint, printable, printable_lines
from shapecheck.results import Result

MARKS: dict[Outcome, tuple[str, Style]] = {
    "passed": ("ok", "green"),
    "failed": ("FAIL", "red"),
    "undecided": ("??", "yellow"),
}
_WIDEST_NAME = 60
_LONGEST_SOURCE_LINE = 200
_INDENT = " " * 8


def text_report(
    results: Sequence[Result],
    *,
    llvm: int = DEFAULT_LLVM,
    colour: bool = False,
    verbose: bool = False,
    skipped: Sequence[str] = (),
) -> str:
    """Counterexamples come first, so that the verdicts and counts are what stays on the screen."""
    lines = []
    for result in results:
        if result.counterexample and (verbose or outcome(result) == "failed"):
            lines += [*describe_result(result, llvm, colour), ""]
    lines += _verdict_table(results, colour)
    if skipped:
        lines += ["", *(printable(f"skipped {note}") for note in skipped)]
    return "\n".join([*lines, "", *_closing(results, colour)]).lstrip("\n") + "\n"


def describe_result(result: Result, llvm: int = DEFAULT_LLVM, colour: bool = False) -> list[str]:
    """All that is known of one result."""
    lines = [paint(printable(f"== {result.name}: {verdict_text(result)}"), MARKS[outcome(result)][1], colour)]
    found = result.counterexample
    if found is None:
        return lines + printable_lines(remark(result)) + _notes(result)
    lines.append(paint(printable(found.summary), "bold", colour))
    if result.detail not in ("", found.summary):
        lines += printable_lines(result.detail)
    return lines + _notes(result) + describe_counterexample(found, llvm, colour)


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


def _verdict_table(results: Sequence[Result], colour: bool) -> list[str]:
    names = [printable(result.name) for result in results]
    name_width = max((len(name) for name in names if len(name) <= _WIDEST_NAME), default=0)
    verdict_width = max(map(len, map(verdict_text, results)), default=0)
    lines: list[str] = []
    heading = None
    for name, result in zip(names, results):
        if _heading(result) != heading:
            heading = _heading(result)
            lines += [""] * bool(lines) + [paint(printable(heading or ""), "bold", colour)]
        mark, style = MARKS[outcome(result)]
        first, *rest = printable_lines(remark(result))
        verdict = paint(verdict_text(result).ljust(verdict_width if first else 0), style, colour)
        lines.append(
            f"{paint(mark.ljust(4), style, colour)}  {name:<{name_width}}  {verdict}  {first}".rstrip()
        )
        lines += [_INDENT + line for line in rest + _notes(result)]
    return lines


def _heading(result: Result) -> str | None:
    """Results from one compiler run stand together under its file and flags."""
    if "file" not in result.extra:
        return None
    return f"{result.extra['file']}  {shlex.join(result.trigger)}".rstrip()


def _notes(result: Result) -> list[str]:
    notes = [f"assumes {assumption}" for assumption in result.assumptions]
    if why := objection(result):
        notes.insert(0, why)
    if kernel := kernel_check(result):
        first, *rest = kernel["detail"].split("\n")
        notes += [f"kernel {kernel['verdict']}: {first}", *rest]
    if "pass" in result.extra:
        notes.append(f"first pass at fault: {result.extra['pass']}")
    place = (result.counterexample and result.counterexample.location) or result.location
    if place and outcome(result) != "passed" and str(place) not in result.detail:
        notes.append(f"at {place}")
    if "emitted" in result.extra and (result.verdict != "proved" or kernel):
        notes.append(f"written to {result.extra['emitted']}")
    return list(map(printable, notes))


def _closing(results: Sequence[Result], colour: bool) -> list[str]:
    lines = []
    if ops := unsupported_op_counts(results):
        lines += ["unsupported ops:", *(printable(f"{count:6}  {op}") for op, count in ops.items()), ""]
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdict_counts(results).items())
    outcomes = Counter(map(outcome, results))
    trouble = ", ".join(f"{outcomes[each]} {each}" for each in ("failed", "undecided") if outcomes[each])
    worst: Outcome = "failed" if outcomes["failed"] else "undecided" if trouble else "passed"
    ending = paint(trouble or "all as expected", MARKS[worst][1], colour)
    return [*lines, f"{counts}: {ending}" if results else "nothing to check"]
