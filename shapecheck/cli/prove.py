"""`shapecheck prove`."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterable
from dataclasses import replace

from shapecheck.cli import arguments as shared
from shapecheck.cli import kernel
from shapecheck.cli.meter import tell
from shapecheck.cli.output import Report
from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.kernel.result import kernel_files
from shapecheck.options import DEFAULT_LLVM, DEFAULT_MAX_RANK
from shapecheck.report.text import error_text
from shapecheck.results import Result

_FEW_RULES = 3


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(
        subparsers, "prove", "prove or refute rules, and compare with what each expects"
    )
    shared.add_rules(parser)
    parser.add_argument(
        "--max-rank",
        type=shared.natural,
        metavar="N",
        help=f"the highest rank to enumerate (default: the rule's own limit, or {DEFAULT_MAX_RANK})",
    )
    ranks = parser.add_mutually_exclusive_group()
    ranks.add_argument("--require-any-rank", action="store_true", help="fail a proof that stops at a rank")
    ranks.add_argument("--no-any-rank", action="store_true", help="only enumerate ranks")
    parser.add_argument(
        "--each-check", action="store_true", help="show a counterexample for each check that a rule fails"
    )
    parser.add_argument("--guards", action="store_true", help="list the guards that each proof assumed")
    kernel.add_target(parser, "--kernel", "also run each rule as compiled C on this target")
    parser.add_argument(
        "--tool", metavar="PROGRAM", help="also run each counterexample through this compiler"
    )
    shared.add_llvm(parser, f"the tool's, or {DEFAULT_LLVM}")
    shared.add_exact_floats(parser)
    shared.add_shard(parser)
    shared.add_limits(parser)
    shared.add_cache(parser)
    shared.add_output(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from shapecheck.batch.prove import prove_rules, select_rules
    from shapecheck.mlir.tool import find_tool

    for path in arguments.paths:
        if not os.path.exists(path) and "." not in path:
            raise InputError("no such file or folder; to name a rule, use --rule", Location(path))
    tool = None if arguments.tool is None else find_tool(arguments.tool, arguments.timeout)
    options = replace(
        shared.check_options(arguments, tool.llvm if tool else None),
        max_rank=arguments.max_rank,
        any_rank=not arguments.no_any_rank,
        each_check=arguments.each_check,
        list_guards=arguments.guards,
    )
    settings = kernel.settings_if_asked(arguments, options)
    errors: list[InputError] = []
    with Report(arguments, "proving", kernel_files) as report:
        rules = select_rules(arguments.paths, arguments.rules, arguments.shard, options.cache is not None)
        # Whoever names a rule wants to see its counterexample, expected or not.
        arguments.verbose |= arguments.each_check or (bool(arguments.rules) and len(rules) <= _FEW_RULES)
        jobs, progress = arguments.jobs, report.progress
        results: Iterable[Result] = prove_rules(
            rules,
            options,
            require_any_rank=arguments.require_any_rank,
            jobs=jobs,
            progress=progress,
            on_error=errors.append,
        )
        if settings:
            from shapecheck.kernel.rules import add_kernel_checks

            results = add_kernel_checks(rules, list(results), settings, jobs=jobs, progress=progress)
        if tool:
            from shapecheck.hunt.confirming import with_confirmations

            results = with_confirmations(rules, list(results), tool, options, jobs=jobs, progress=progress)
        report.take(results, options.llvm, as_they_come=False)
    if errors:
        for error in errors[:-1]:
            tell(error_text(error))
        raise errors[-1]
    return report.status
