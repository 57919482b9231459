"""`shapecheck validate`."""

from __future__ import annotations

import argparse

from shapecheck.cli import arguments as shared
from shapecheck.cli.output import Report


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(
        subparsers, "validate", "check that each function of AFTER may replace BEFORE's"
    )
    parser.add_argument("before", metavar="BEFORE", help="an MLIR file, or - for standard input")
    parser.add_argument("after", metavar="AFTER", help="likewise")
    shared.add_plugins(parser)
    shared.add_llvm(parser, shared.LLVM_OF_FILES)
    shared.add_exact_floats(parser)
    shared.add_assumptions(parser)
    shared.add_limits(parser)
    shared.add_cache(parser)
    shared.add_output(parser, has_html=True)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    with Report(arguments, "validating") as report:
        from shapecheck.batch.validate import each_validated

        options = shared.check_options(arguments)
        results = each_validated(
            arguments.before, arguments.after, options, jobs=arguments.jobs, progress=report.progress
        )
        report.take(results, options.llvm)
    return report.status
