"""Chooses among the reports."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, get_args

from shapecheck.options import DEFAULT_LLVM
from shapecheck.report.hunt import hunt_report
from shapecheck.report.json import json_report
from shapecheck.report.text import text_report
from shapecheck.results import Result

Format = Literal["text", "json", "junit"]
FORMATS: tuple[Format, ...] = get_args(Format)


def render(
    results: Sequence[Result],
    format: Format = "text",
    *,
    llvm: int = DEFAULT_LLVM,
    verbose: bool = False,
    colour: bool = False,
    suite: str = "prove",
    skipped: Sequence[str] = (),
) -> str:
    """What the command line prints. `llvm` is the release in whose syntax programs are shown."""
    if format == "text" and suite == "hunt":
        return hunt_report(results, llvm=llvm, colour=colour, verbose=verbose)
    if format == "text":
        return text_report(results, llvm=llvm, colour=colour, verbose=verbose, skipped=skipped)
    if format == "json":
        return json_report(results, llvm=llvm, skipped=skipped)
    if format == "junit":
        from shapecheck.report.junit import junit_report

        return junit_report(results, llvm=llvm, suite=suite)
    raise ValueError(f"the format {format!r} is none of {', '.join(FORMATS)}")
