"""`shapecheck list`."""

from __future__ import annotations

import argparse
import contextlib
import sys

from shapecheck.cli import arguments as shared
from shapecheck.report.json import json_document, json_location
from shapecheck.report.style import printable


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(subparsers, "list", "list rules, with what each expects and what it models")
    shared.add_rules(parser)
    shared.add_shard(parser)
    shared.add_format(parser, "text", "json")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from shapecheck.batch.prove import select_rules

    with contextlib.redirect_stdout(sys.stderr):
        rules = select_rules(arguments.paths, arguments.rules, arguments.shard)
    if arguments.format == "json":
        entries = [
            {
                "name": rule.name,
                "upstream": rule.upstream,
                "expected": rule.expected,
                "expected_kind": rule.expected_kind,
                "description": rule.description,
                "trigger": rule.trigger,
                "transform": rule.transform,
                "location": json_location(rule.location),
            }
            for rule in rules
        ]
        sys.stdout.write(json_document(entries))
        return 0
    names = [printable(rule.name) for rule in rules]
    expectations = [
        rule.expected + (f" ({rule.expected_kind})" if rule.expected_kind else "") for rule in rules
    ]
    name_width, width = (max(map(len, column), default=0) for column in (names, expectations))
    for name, expected, rule in zip(names, expectations, rules):
        print(f"{name:<{name_width}}  {expected:<{width}}  {printable(rule.upstream or '')}".rstrip())
    return 0
