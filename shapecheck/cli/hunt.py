"""`shapecheck hunt`."""

from __future__ import annotations

import argparse
import os
from dataclasses import replace

from shapecheck.cli import arguments as shared
from shapecheck.cli.output import deliver, working
from shapecheck.errors import InputError
from shapecheck.report.hunt import hunt_files

_INSTANCES = 32
_VARIATIONS = 192
_BUDGET = 540.0
_TIMEOUT = 10.0


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(
        subparsers, "hunt", "search a compiler for faults, by varying test inputs or with instances of rules"
    )
    parser.usage = (
        "%(prog)s [options] --from PATH ... (-- FLAGS ... | --lit)\n       %(prog)s [options] [PATH ...]"
    )
    parser.add_argument(
        "--from",
        dest="inputs",
        nargs="+",
        action="extend",
        metavar="PATH",
        help="vary the functions in these MLIR files or folders, and use no rule",
    )
    parser.add_argument("--lit", action="store_true", help="take the flags from each file's RUN lines")
    shared.add_rules(parser)
    shared.add_tool(parser)
    parser.add_argument(
        "--seed", type=shared.natural, default=0, metavar="N", help="of the random programs (default: 0)"
    )
    parser.add_argument(
        "--count",
        type=shared.positive,
        metavar="N",
        help=f"variations to try on each function (default: {_VARIATIONS}), or instances of each rule"
        f" (default: {_INSTANCES}); with --budget, the default is as many as that allows",
    )
    parser.add_argument(
        "--budget", type=shared.seconds, metavar="SECONDS", help=f"for the whole hunt (default: {_BUDGET:g})"
    )
    shared.add_plugins(parser)
    shared.add_llvm(parser, "the tool's")
    shared.add_exact_floats(parser)
    shared.add_limits(parser)
    shared.add_output(parser)
    parser.set_defaults(run=run, timeout=_TIMEOUT, flags=[])


def run(arguments: argparse.Namespace) -> int:
    _check_usage(arguments)

    from shapecheck.hunt.families import load_families
    from shapecheck.hunt.from_rules import hunt_rules
    from shapecheck.hunt.from_tests import hunt_tests
    from shapecheck.hunt.hunting import Hunt
    from shapecheck.mlir.tool import find_tool

    tool = find_tool(arguments.tool, arguments.timeout)
    options = replace(shared.check_options(arguments, tool.llvm), keep_conditions=False)
    count = arguments.count or (None if arguments.budget else _VARIATIONS if arguments.inputs else _INSTANCES)
    with working("hunting") as progress:
        hunt = Hunt(
            tool, options, arguments.seed, count, arguments.budget or _BUDGET, arguments.jobs, progress
        )
        findings = (
            hunt_tests(hunt, arguments.inputs, None if arguments.lit else arguments.flags)
            if arguments.inputs
            # With rules, `--` only ends the options.
            else hunt_rules(
                hunt, load_families([*arguments.paths, *arguments.flags], arguments.rules, options.llvm)
            )
        )
    return deliver(findings, arguments, llvm=options.llvm, attachments=hunt_files)


def _check_usage(arguments: argparse.Namespace) -> None:
    if not arguments.inputs:
        flags = [each for each in arguments.flags if each.startswith("-") and not os.path.exists(each)]
        if arguments.lit or flags or any(path.endswith(".mlir") for path in arguments.paths):
            raise InputError("test inputs go after --from, as in `hunt --from test.mlir -- --canonicalize`")
    elif arguments.paths or arguments.rules:
        raise InputError("--from takes no rules: put every test input right after it")
    elif arguments.lit == bool(arguments.flags):
        raise InputError("give either the compiler's flags after `--`, as in `-- --canonicalize`, or --lit")
