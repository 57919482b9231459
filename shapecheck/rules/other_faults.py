"""Looks past a rule's first fault, so that an invalid type does not hide a wrong value."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from shapecheck.core.problem import CHECKS
from shapecheck.core.proof import unproved_checks
from shapecheck.core.stops import NotModelled
from shapecheck.results import Counterexample, Kind, Result
from shapecheck.rules.derivation import Deriver
from shapecheck.rules.refuting import MAX_SUSPECTS, Suspect, plainest_refutation, suspect
from shapecheck.smt.solver import OutOfTime

_DEFAULT_MAX_RANK = 3
"""A check that never fails is tried on every structure, and those of rank 4 take minutes."""


def with_other_faults(refuted: Result, deriver: Deriver, max_rank: int | None) -> Result:
    """Adds a counterexample for each further check that is the first to fail on some input."""
    assert refuted.counterexample is not None
    if max_rank is None:
        own = deriver.rule.max_rank
        max_rank = _DEFAULT_MAX_RANK if own is None else min(own, _DEFAULT_MAX_RANK)
    found = {refuted.counterexample.kind: refuted.counterexample}
    searched = None
    with suppress(OutOfTime, NotModelled):
        for rank in range(max_rank + 1):
            _search(deriver, rank, found)
            searched = rank
    return replace(
        refuted,
        other_counterexamples=tuple(found[each] for each in CHECKS if each in found and each != refuted.kind),
        extra={**refuted.extra, "searched_rank": searched},
    )


def _search(deriver: Deriver, rank: int, found: dict[Kind, Counterexample]) -> None:
    suspects = _suspects(deriver, rank, found)
    while len(found) < len(CHECKS) and (some := list(islice(suspects, MAX_SUSPECTS))):
        for check in (each for each in CHECKS if each not in found):
            if fault := plainest_refutation(some, [check]):
                found.setdefault(fault.counterexample.kind, fault.counterexample)


def _suspects(deriver: Deriver, rank: int, settled: Collection[Kind]) -> Iterator[Suspect]:
    for derivation in deriver.at_rank(rank):
        each = suspect(
            deriver, derivation, unproved_checks(derivation.problem, deriver.prover, recurring=True)
        )
        if each and any(each.unproved(check) for check in CHECKS if check not in settled):
            yield each
