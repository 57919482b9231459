"""`shapecheck shapes`."""

from __future__ import annotations

import argparse
import sys

from shapecheck.cli import arguments as shared


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(
        subparsers, "shapes", "print a program's shapes, and the sizes on which it is defined"
    )
    parser.add_argument("file", metavar="FILE", help="an MLIR file, or - for standard input")
    shared.add_plugins(parser)
    shared.add_llvm(parser, shared.LLVM_OF_FILES)
    shared.add_limits(parser)
    shared.add_format(parser, "text", "json")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from shapecheck.sizing.files import shapes_in_file
    from shapecheck.sizing.report import shapes_json, shapes_text

    options = shared.check_options(arguments)
    results = shapes_in_file(arguments.file, options, arguments.jobs)
    sys.stdout.write(
        shapes_json(results, options.llvm) if arguments.format == "json" else shapes_text(results)
    )
    verdicts = {each.verdict for each in results}
    return 1 if "never-defined" in verdicts else 0 if verdicts == {"inferred"} else 3
