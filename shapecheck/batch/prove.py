"""Proves a table of rules."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import TYPE_CHECKING

from shapecheck.batch.pool import Progress, run_each, with_margin
from shapecheck.batch.shard import Shard, take_shard
from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.ir.registry import DECLARED, family_of
from shapecheck.options import Options
from shapecheck.report.outcome import with_extra, with_objection
from shapecheck.results import Result
from shapecheck.rules.loading import is_built_in, load_rules

if TYPE_CHECKING:
    from shapecheck.rules.loading import Rule

_BUILT_IN_RULES_A_WORKER = 24
"""A fork slows a rule by up to a fifth. Other rules get one each, as they might leave state behind."""


@dataclass(frozen=True)
class _Broken:
    """A mistake in one rule's code, wrapped so that the pool does not raise it."""

    error: InputError


def select_rules(
    paths: Sequence[str | os.PathLike[str]],
    patterns: str | Sequence[str],
    shard: Shard | None = None,
    with_sources: bool = False,
) -> list[Rule]:
    files = [os.fspath(path) for path in paths]
    for path in files:
        if path.endswith(".mlir"):
            raise InputError("rules are Python files; to check MLIR, use validate or opt", Location(path))
    globs = [patterns] if isinstance(patterns, str) else patterns
    rules = load_rules(files, globs, with_sources)
    return take_shard(rules, shard, lambda rule: rule.name)


def prepare() -> None:
    """Does once, before the forks, what nearly every rule would do for itself."""
    from shapecheck.concrete.legality import verifies
    from shapecheck.concrete.machine import runs
    from shapecheck.core.op_site import meaning
    from shapecheck.smt.solver import prepare_context

    for family in {family_of(op) for op in DECLARED}:
        for part in (meaning, runs, verifies):
            part.load(family)
    prepare_context()


def prove_rules(
    rules: Sequence[Rule],
    options: Options,
    *,
    require_any_rank: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
    on_error: Callable[[InputError], None] | None = None,
) -> Iterator[Result]:
    """With `on_error`, a mistake in a rule's code is not raised, and leaves just that rule unknown."""
    from shapecheck.batch.cache import recalled, remembered
    from shapecheck.rules.proving import described_by, prove_rule

    subjects = {rule: subject for rule in rules if options.cache and (subject := _cache_subject(rule))}
    # Looked up here, since a fork costs more than a look-up.
    known = {
        rule: described_by(rule, found) for rule in subjects if (found := recalled(subjects[rule], options))
    }

    rules_a_worker = _BUILT_IN_RULES_A_WORKER if all(map(is_built_in, rules)) else 1

    def decide(rule: Rule) -> Result:
        prove = partial(prove_rule, rule, options, frees_memory=rules_a_worker > 1)
        return described_by(rule, remembered(subjects[rule], options, prove)) if rule in subjects else prove()

    def attempt(rule: Rule) -> Result | _Broken:
        try:
            return decide(rule)
        except InputError as error:
            return _Broken(error)

    def settled(rule: Rule, answer: Result | _Broken) -> Result:
        if isinstance(answer, Result):
            return _completed(rule, answer, require_any_rank)
        if on_error is None:
            raise answer.error
        on_error(answer.error)
        broken = with_extra(_unknown(rule, str(answer.error)), error=True)
        return with_objection(broken, "the rule's code has an error")

    if len(known) < len(rules):
        prepare()
    answers = run_each(
        attempt,
        [rule for rule in rules if rule not in known],
        lost=_unknown,
        limit=lambda _: with_margin(options.timeout),
        jobs=jobs,
        progress=progress,
        jobs_a_worker=rules_a_worker,
    )
    with closing(answers):
        for rule in rules:
            yield settled(rule, known.get(rule) or next(answers))


def _cache_subject(rule: Rule) -> object:
    """None for a rule that is not to be remembered."""
    if not (rule.sources and isinstance(rule.function, FunctionType)):
        return None
    code = rule.sources.behind(rule.function.__code__)
    return code and (rule.name, rule.variant_name, rule.max_rank, code)


def _completed(rule: Rule, result: Result, require_any_rank: bool) -> Result:
    if require_any_rank and result.verdict == "proved" and result.ranks != "any":
        return with_objection(result, "a proof for any rank is required")
    if result.counterexample and rule.transform:
        return with_extra(result, transform=rule.transform)
    return result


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
