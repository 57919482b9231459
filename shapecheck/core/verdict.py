"""The one place that says `proved`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from shapecheck.core.problem import CHECKS, Problem
from shapecheck.core.proof import Unproved, unproved_checks
from shapecheck.core.sums.liberties import NONE, Liberty
from shapecheck.results import Result
from shapecheck.smt.prover import Prover

if TYPE_CHECKING:
    from shapecheck.smt.quantified import QuantifiedProver


class NotProved(Exception):
    """A caller asked for `proved` without the right to it, which is a fault in shapecheck."""


class Ledger:
    """Each problem that a verdict rests on is entered here. One that does not hold spoils it for good."""

    def __init__(self) -> None:
        self._entered = self._held = 0
        self._liberties = NONE

    def check(self, problem: Problem, prover: Prover) -> list[Unproved]:
        return list(self.check_in_turn(problem, prover))

    def check_in_turn(
        self, problem: Problem, prover: Prover, *, recurring: bool = False
    ) -> Iterator[Unproved]:
        """Each check is made as the result is read. The problem does not hold until all have been."""
        self._entered += 1
        return self._settling(problem, unproved_checks(problem, prover, recurring=recurring))

    def _settling(self, problem: Problem, unproved: Iterator[Unproved]) -> Iterator[Unproved]:
        first = next(unproved, None)
        self._settle(problem, holds=first is None)
        yield from chain([first], unproved) if first else ()

    def check_at_any_rank(self, problem: Problem, prover: QuantifiedProver) -> Unproved | None:
        self._entered += 1
        prover.assume(problem.facts)
        for check in CHECKS[:-1]:
            for condition in problem.conditions(check):
                if not prover.prove(condition.holds):
                    return Unproved(check, condition.reason)
        holds = prover.prove(problem.goal("value"))
        self._settle(problem, holds)
        return None if holds else Unproved("value", "")

    def _settle(self, problem: Problem, holds: bool) -> None:
        """Outside its limits, a problem with an unrolled loop says nothing."""
        self._liberties |= problem.refiner.used if problem.refiner else NONE
        self._held += holds and not (problem.premises.limits or problem.obligations.limits)

    def proved(self) -> Result:
        if not 0 < self._entered == self._held:
            raise NotProved(f"{self._held} of {self._entered} problems hold")
        assumptions = tuple(each.value for each in Liberty if each in self._liberties)
        return Result(name="", verdict="proved", assumptions=assumptions)
