"""`shapecheck hunt`."""

from __future__ import annotations

import argparse

from shapecheck.cli import arguments as shared
from shapecheck.cli.output import deliver, working
from shapecheck.report.hunt import hunt_files

_COUNT = 32
_BUDGET = 540.0
_TIMEOUT = 10.0


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(
        subparsers, "hunt", "search a compiler for faults and for drift, with instances of rules"
    )
    shared.add_rules(parser)
    shared.add_tool(parser)
    parser.add_argument("--seed", type=shared.natural, default=0, metavar="N", help="(default: 0)")
    parser.add_argument(
        "--count",
        type=shared.positive,
        metavar="N",
        help=f"instances for each rule (default: {_COUNT}, or with --budget as many as it allows)",
    )
    parser.add_argument(
        "--budget", type=shared.seconds, metavar="SECONDS", help=f"for the whole hunt (default: {_BUDGET:g})"
    )
    shared.add_llvm(parser, "the tool's")
    shared.add_exact_floats(parser)
    shared.add_limits(parser)
    shared.add_output(parser)
    parser.set_defaults(run=run, timeout=_TIMEOUT)


def run(arguments: argparse.Namespace) -> int:
    from dataclasses import replace

    from shapecheck.hunt.families import load_families
    from shapecheck.hunt.hunting import Hunt
    from shapecheck.mlir.tool import find_tool

    tool = find_tool(arguments.tool, arguments.timeout)
    options = replace(shared.check_options(arguments, tool.llvm), keep_conditions=False)
    count = arguments.count or (None if arguments.budget else _COUNT)
    with working("hunting") as progress:
        families = load_families(arguments.paths, arguments.rules, options.llvm)
        hunt = Hunt(
            tool, options, arguments.seed, count, arguments.budget or _BUDGET, arguments.jobs, progress
        )
        results = hunt.run(families)
    return deliver(results, arguments, llvm=options.llvm, attachments=hunt_files)
