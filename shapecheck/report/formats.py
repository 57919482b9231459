"""Chooses among the reports."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, get_args

from shapecheck.options import DEFAULT_LLVM
from shapecheck.report.findings import Findings
from shapecheck.report.text import text_report
from shapecheck.results import Result

Format = Literal["text", "json", "junit", "html"]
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
    findings = Findings(list(results), list(skipped))
    return render_findings(findings, format, llvm=llvm, verbose=verbose, colour=colour, suite=suite)


def render_findings(
    findings: Findings, format: Format, *, llvm: int, verbose: bool, colour: bool, suite: str
) -> str:
    if format == "text" and suite == "hunt":
        from shapecheck.report.hunt import hunt_report

        return hunt_report(findings, llvm=llvm, colour=colour, verbose=verbose)
    if format == "text":
        return text_report(findings, llvm=llvm, colour=colour, verbose=verbose)
    if format == "json":
        from shapecheck.report.json import json_report

        return json_report(findings, llvm=llvm)
    if format == "junit":
        from shapecheck.report.junit import junit_report

        return junit_report(findings, llvm=llvm, suite=suite)
    if format == "html":
        from shapecheck.report.html.page import html_report

        return html_report(findings, llvm=llvm, suite=suite)
    raise ValueError(f"the format {format!r} is none of {', '.join(FORMATS)}")
