"""The text report, piece by piece as the findings come. What it prints does not depend on their timing."""

from __future__ import annotations

from shapecheck.report.findings import Finding, Findings, Skipped
from shapecheck.report.outcome import outcome
from shapecheck.report.style import printable
from shapecheck.report.text import Table, closing, describe_result, shows_counterexample
from shapecheck.report.timeline import TimelineText
from shapecheck.results import Result

_SCREENFUL = 20


class LiveText:
    """Timelines are printed in turn: the steps of one function as they come, and the next when that ends."""

    def __init__(self, findings: Findings, llvm: int, colour: bool, verbose: bool) -> None:
        self._findings, self._llvm, self._colour, self._verbose = findings, llvm, colour, verbose
        self._table = Table([], colour)
        self._timeline: TimelineText | None = None
        self._timelines_done = 0
        self._waiting: list[Result] = []
        self._last_line = ""

    def added(self, finding: Finding) -> str:
        """What to print now that the findings hold one more."""
        if isinstance(finding, Result):
            self._waiting.append(finding)
        return "" if isinstance(finding, Skipped) else self._text(self._advance(is_over=False))

    def end(self) -> str:
        lines = self._advance(is_over=True)
        if len(self._findings.results) > _SCREENFUL:  # what has scrolled away
            failed = (each for each in self._findings.outside_timelines if outcome(each) == "failed")
            lines += ["", *(printable(f"failed: {each.name} at {each.location}") for each in failed)]
        return self._text([*lines, *closing(self._findings, self._colour)])

    def _advance(self, is_over: bool) -> list[str]:
        lines = []
        for timeline in self._findings.timelines[self._timelines_done :]:
            self._timeline = self._timeline or TimelineText(timeline, self._llvm, self._colour, self._verbose)
            is_ended = is_over or timeline.finish is not None
            lines += self._timeline.advance(is_ended)
            if not is_ended:
                return lines
            self._timeline, self._timelines_done = None, self._timelines_done + 1
        for result in self._waiting:
            if shows_counterexample(result, self._verbose):
                lines += ["", *describe_result(result, self._llvm, self._colour), ""]
            lines += self._table.rows(result)
        self._waiting.clear()
        return lines

    def _text(self, lines: list[str]) -> str:
        """Each part may ask for a blank line around it, and gets at most one."""
        kept = []
        for line in lines:
            if line or self._last_line:
                kept.append(f"{line}\n")
            self._last_line = line
        return "".join(kept)
