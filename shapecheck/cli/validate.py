"""`shapecheck validate`."""

from __future__ import annotations

import argparse

from shapecheck.cli import arguments as shared
from shapecheck.cli.output import deliver, working


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(
        subparsers, "validate", "check that each function of AFTER may replace BEFORE's"
    )
    parser.add_argument("before", metavar="BEFORE", help="an MLIR file, or - for standard input")
    parser.add_argument("after", metavar="AFTER", help="likewise")
    shared.add_plugins(parser)
    shared.add_llvm(parser)
    shared.add_exact_floats(parser)
    shared.add_limits(parser)
    shared.add_output(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from shapecheck.batch.validate import validate_files

    options = shared.check_options(arguments)
    with working("validating") as progress:
        results = validate_files(
            arguments.before, arguments.after, options, jobs=arguments.jobs, progress=progress
        )
    return deliver(results, arguments, llvm=options.llvm)
