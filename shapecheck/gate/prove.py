"""Proves a table of rules."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from shapecheck.gate.pool import Progress, run_all, with_margin
from shapecheck.gate.shard import Shard, take_shard
from shapecheck.options import Options
from shapecheck.report.outcome import with_objection
from shapecheck.results import Result
from shapecheck.rules.loading import load_rules

if TYPE_CHECKING:
    from shapecheck.rules.loading import Rule


def select_rules(
    paths: Sequence[str | os.PathLike[str]], patterns: str | Sequence[str], shard: Shard | None = None
) -> list[Rule]:
    globs = [patterns] if isinstance(patterns, str) else patterns
    rules = load_rules([os.fspath(path) for path in paths], globs)
    return take_shard(rules, shard, lambda rule: rule.name)


def prove_rules(
    rules: Sequence[Rule],
    options: Options,
    *,
    require_any_rank: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    from shapecheck.rules.proving import prove_rule

    results = run_all(
        lambda rule: prove_rule(rule, options),
        rules,
        lost=_unknown,
        limit=lambda _: with_margin(options.timeout),
        jobs=jobs,
        progress=progress,
        isolated=True,
    )
    return [
        with_objection(result, "a proof for any rank is required")
        if require_any_rank and result.verdict == "proved" and result.ranks != "any"
        else result
        for result in results
    ]


def _unknown(rule: Rule, why: str) -> Result:
    return Result(
        name=rule.name,
        verdict="unknown",
        expected=rule.expected,
        expected_kind=rule.expected_kind,
        detail=why,
        location=rule.location,
        upstream=rule.upstream,
        trigger=rule.trigger,
    )
