"""`shapecheck opt`."""

from __future__ import annotations

import argparse
import os
import shlex

from shapecheck.cli import arguments as shared
from shapecheck.cli.output import Report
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
    parser.add_argument(
        "--each-pass", action="store_true", help="check each pass on its own, not only the whole"
    )
    shared.add_plugins(parser)
    shared.add_llvm(parser, "the tool's")
    shared.add_exact_floats(parser)
    shared.add_assumptions(parser)
    shared.add_shard(parser)
    shared.add_limits(parser)
    shared.add_cache(parser)
    shared.add_output(parser, has_html=True)
    parser.set_defaults(run=run, flags=[])


def run(arguments: argparse.Namespace) -> int:
    if os.path.basename(arguments.tool or "").startswith("iree-compile"):
        raise InputError(_use_dump(arguments))
    if arguments.lit == bool(arguments.flags):
        raise InputError("give either the compiler's flags after `--`, as in `-- --canonicalize`, or --lit")

    with Report(arguments, "validating") as report:
        from shapecheck.batch.opt import validate_compiler
        from shapecheck.mlir.tool import find_tool

        tool = find_tool(arguments.tool, arguments.timeout)
        options = shared.check_options(arguments, tool.llvm)
        findings = validate_compiler(
            arguments.paths,
            tool,
            None if arguments.lit else arguments.flags,
            options,
            each_pass=arguments.each_pass,
            shard=arguments.shard,
            reproducers=arguments.emit is not None,
            jobs=arguments.jobs,
            progress=report.progress,
        )
        report.take(findings, options.llvm)
    report.warn_of_idle_assumptions()
    return report.status


def _use_dump(arguments: argparse.Namespace) -> str:
    logging = ["--mlir-print-ir-after-all", "--mlir-print-ir-after-change", "-o", os.devnull]
    command = shlex.join([arguments.tool, arguments.paths[0], *arguments.flags, *logging])
    return (
        "iree-compile makes a binary, so save its log and check that with `shapecheck dump`:\n"
        f"  {command} 2> compile.log\n  shapecheck dump compile.log"
    )
