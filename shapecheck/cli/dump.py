"""`shapecheck dump`."""

from __future__ import annotations

import argparse

from shapecheck.cli import arguments as shared
from shapecheck.cli.output import Report
from shapecheck.options import DEFAULT_LLVM, NEWEST_LLVM


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(
        subparsers, "dump", "check each pass in a compiler's log, and name the wrong one"
    )
    parser.add_argument(
        "path",
        metavar="PATH",
        help="a log of --mlir-print-ir-after-all, a tree folder, or - for standard input",
    )
    shared.add_plugins(parser)
    shared.add_llvm(parser, f"{NEWEST_LLVM} for a log in its style, else {DEFAULT_LLVM}")
    shared.add_exact_floats(parser)
    shared.add_assumptions(parser)
    shared.add_limits(parser)
    shared.add_cache(parser)
    shared.add_output(parser, has_html=True)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    with Report(arguments, "checking steps") as report:
        from shapecheck.batch.passes.saved import Log, check_log

        log = Log.open(arguments.path)
        options = shared.check_options(arguments, log.llvm)
        findings = check_log(log, options, jobs=arguments.jobs, progress=report.progress)
        report.take(findings, options.llvm)
    report.warn_of_idle_assumptions()
    return report.status
