"""`shapecheck list`."""

from __future__ import annotations

import argparse
import contextlib
import sys
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from shapecheck.cli import arguments as shared
from shapecheck.report.json import json_document, json_location
from shapecheck.report.style import printable

if TYPE_CHECKING:
    from shapecheck.rules.loading import Rule


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(subparsers, "list", "list rules, with what each expects and what it models")
    shared.add_rules(parser)
    shared.add_shard(parser)
    shared.add_format(parser, "text", "json")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from shapecheck.batch.shard import take_shard
    from shapecheck.rules.loading import load_rules, select, upstream_version

    with contextlib.redirect_stdout(sys.stderr):
        table = load_rules(arguments.paths)
    selected = select(table, arguments.rules) if arguments.rules else table
    rules = take_shard(selected, arguments.shard, lambda rule: rule.name)
    pairs = [(rule, upstream_version(rule, table)) for rule in rules]
    if arguments.format == "json":
        sys.stdout.write(json_document([_entry(*pair) for pair in pairs]))
        return 0
    names, expectations = [printable(rule.name) for rule in rules], list(map(_expectation, rules))
    name_width, width = (max(map(len, column), default=0) for column in (names, expectations))
    for name, expected, pair in zip(names, expectations, pairs):
        print(f"{name:<{name_width}}  {expected:<{width}}  {printable(_origin(*pair))}".rstrip())
    return 0


def _expectation(rule: Rule) -> str:
    return rule.expected + (f" ({rule.expected_kind})" if rule.expected_kind else "")


def _origin(rule: Rule, upstream: Rule | None) -> str:
    place = f"({PurePosixPath(rule.upstream_file).name}, {rule.release})" if rule.upstream_file else ""
    words = " ".join(filter(None, [rule.upstream, place]))
    if upstream is rule:
        return f"{words} as upstream has it".lstrip()
    if upstream is None or rule.variant_name:
        return words
    role = "repaired" if (rule.expected, upstream.expected) == ("proved", "refuted") else "changed"
    return f"{words} {role}; upstream's own version is {_expectation(upstream)}".lstrip()


def _entry(rule: Rule, upstream: Rule | None) -> dict[str, object]:
    return {
        "name": rule.name,
        "upstream": rule.upstream,
        "upstream_file": rule.upstream_file,
        "release": rule.release,
        "upstream_version": upstream
        and {"name": upstream.name, "expected": upstream.expected, "expected_kind": upstream.expected_kind},
        "expected": rule.expected,
        "expected_kind": rule.expected_kind,
        "description": rule.description,
        "trigger": rule.trigger,
        "transform": rule.transform,
        "location": json_location(rule.location),
    }
