"""A function's timeline, for people: a line for each pass."""

from __future__ import annotations

from dataclasses import replace

from shapecheck.report.counterexample import describe_counterexample
from shapecheck.report.findings import Timeline
from shapecheck.report.outcome import changes_of, outcome
from shapecheck.report.stretches import Row, conclusion, first_wrong, is_outside, rows
from shapecheck.report.style import Style, paint, printable, printable_lines
from shapecheck.report.text import MARKS, notes, remark
from shapecheck.results import Result

_VERDICT_WIDTH = len("unsupported")
_MOST_CHANGES = 30
_INDENT = " " * 11
_STYLES: dict[str, Style] = {"-": "red", "+": "green"}


class TimelineText:
    def __init__(self, timeline: Timeline, llvm: int, colour: bool, verbose: bool) -> None:
        self._timeline, self._llvm, self._colour, self._verbose = timeline, llvm, colour, verbose
        self._printed = 0
        self._assumed: set[str] = set()
        """Each is shown at the first step that rests on it."""

    def advance(self, is_ended: bool) -> list[str]:
        """The lines for the steps that are new. A stretch outside what is modelled waits for its end."""
        timeline, start = self._timeline, self._printed
        if not is_ended and is_outside(timeline.steps[-1]):
            return []
        self._printed = len(timeline.steps)
        lines = []
        if not start and timeline.steps:
            title = f"@{timeline.name}" + f" in {timeline.file}" * bool(timeline.file)
            lines += ["", paint(printable(title), "bold", self._colour)]
        for row in rows(timeline.steps[start:], start + 1):
            lines += self._row(row)
        if is_ended:
            lines += [*map(printable, conclusion(timeline)), *[""] * bool(timeline.steps)]
        return lines

    def _row(self, row: Row) -> list[str]:
        step = row.steps[0]
        mark, style = MARKS[outcome(step)]
        first, *rest = printable_lines(f"not modelled ({row.outside})" if row.outside else remark(step))
        verdict = paint(step.verdict.ljust(_VERDICT_WIDTH), style, self._colour)
        head = (
            f"{paint(mark.ljust(4), style, self._colour)} {row.label:>4}  {verdict}  {printable(row.passes)}"
        )
        if row.outside:
            return [f"{head}: {first}"]
        if row.number > 1 and step.unsupported_ops == self._timeline.steps[row.number - 2].unsupported_ops:
            step = replace(step, unsupported_ops=())
        if not self._verbose:
            step = replace(
                step, assumptions=tuple(each for each in step.assumptions if each not in self._assumed)
            )
            self._assumed.update(step.assumptions)
        if not step.counterexample:
            return [
                f"{head}: {first}" if first else head,
                *(_INDENT + line for line in rest + notes(step, False)),
            ]
        detail = printable_lines(step.detail) if step.detail else []
        lines = [first, *rest, *detail, *notes(step, False)]
        if self._verbose or row.steps[0] is first_wrong(self._timeline):
            omitted = () if self._verbose else ("before", "after", "values in before", "values in after")
            shown = describe_counterexample(step.counterexample, self._llvm, self._colour, omitted)
            lines += [*self._changes(step), *shown, ""]
        return [head, *((_INDENT + line).rstrip() for line in lines)]

    def _changes(self, step: Result) -> list[str]:
        changes = changes_of(step)
        shown = changes if self._verbose else changes[:_MOST_CHANGES]
        lines = ["  " + paint(printable(line), _STYLES.get(line[0], "dim"), self._colour) for line in shown]
        if len(shown) < len(changes):
            lines.append(f"  and {len(changes) - len(shown)} more lines, which -v shows")
        return ["", paint("what the pass changed:", "bold", self._colour), *lines] if lines else []
