"""`shapecheck opt`."""

from __future__ import annotations

import argparse

from shapecheck.cli import arguments as shared
from shapecheck.cli.output import deliver, working
from shapecheck.errors import InputError


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(
        subparsers, "opt", "run a compiler and validate what it does to each function"
    )
    parser.usage = "%(prog)s [options] FILE ... (-- FLAGS ... | --lit)"
    parser.add_argument(
        "paths", nargs="+", metavar="FILE", help="MLIR files, folders, or - for standard input"
    )
    shared.add_tool(parser)
    parser.add_argument("--lit", action="store_true", help="take the flags from each file's RUN lines")
    shared.add_plugins(parser)
    shared.add_llvm(parser, "the tool's")
    shared.add_exact_floats(parser)
    shared.add_shard(parser)
    shared.add_limits(parser)
    shared.add_output(parser)
    parser.set_defaults(run=run, flags=[])


def run(arguments: argparse.Namespace) -> int:
    if arguments.lit == bool(arguments.flags):
        raise InputError("give either the compiler's flags after `--`, as in `-- --canonicalize`, or --lit")

    from shapecheck.batch.opt import validate_compiler
    from shapecheck.mlir.tool import find_tool

    tool = find_tool(arguments.tool, arguments.timeout)
    options = shared.check_options(arguments, tool.llvm)
    with working("validating") as progress:
        results, skipped = validate_compiler(
            arguments.paths,
            tool,
            None if arguments.lit else arguments.flags,
            options,
            shard=arguments.shard,
            reproducers=arguments.emit is not None,
            jobs=arguments.jobs,
            progress=progress,
        )
    return deliver(results, arguments, llvm=options.llvm, skipped=skipped)
