"""`shapecheck explain`."""

from __future__ import annotations

import argparse
import os
import sys
from dataclasses import replace

from shapecheck.cli import arguments as shared
from shapecheck.cli.output import working
from shapecheck.errors import InputError
from shapecheck.report.style import wants_colour


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(
        subparsers, "explain", "show which guards a rule needs, or which would repair it"
    )
    parser.add_argument("rule", metavar="RULE", help="the name of one rule")
    shared.add_rule_paths(parser)
    parser.add_argument("--max-rank", type=shared.natural, metavar="N", help="as for prove")
    shared.add_llvm(parser)
    shared.add_limits(parser)
    shared.add_format(parser, "text", "json")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from shapecheck.batch.prove import select_rules
    from shapecheck.explain.explanation import explain
    from shapecheck.explain.report import explanation_json, explanation_text

    if arguments.rule.endswith(".py") and os.path.isfile(arguments.rule):
        raise InputError(f"the rule's name comes first, as in `shapecheck explain RULE {arguments.rule}`")
    options = replace(shared.check_options(arguments), max_rank=arguments.max_rank)
    with working("explaining") as progress:
        rules = select_rules(arguments.paths, arguments.rule)
        if len(rules) > 1:
            raise InputError(f"explain takes one rule, but '{arguments.rule}' matches {len(rules)}")
        found = explain(rules[0], options, arguments.jobs, progress)
    if arguments.format == "json":
        sys.stdout.write(explanation_json(found, options.llvm))
    else:
        sys.stdout.write(explanation_text(found, options.llvm, wants_colour(sys.stdout)))
    if found.result.verdict == "vacuous":
        return 1
    is_decided = found.result.verdict in ("proved", "refuted")
    return 0 if is_decided and all(guard.role != "unknown" for guard in found.guards) else 3
