"""Answers the questions that loops and opaque ops ask while a program is lifted."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.concrete.arithmetic import Operation
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.ops.site import Arithmetic
from shapecheck.smt.elements import prove_refinement
from shapecheck.smt.prover import Facts, Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term


class SolverOracle:
    def __init__(self, prover: Prover) -> None:
        self._prover = prover
        self._latest: tuple[Sequence[Term], Facts] | None = None

    def _given(self, facts: Sequence[Term]) -> Facts:
        if self._latest is None or self._latest[0] != facts:
            self._latest = (facts, self._prover.given(facts))
        return self._latest[1]

    def proves(self, facts: Sequence[Term], goal: Term) -> bool:
        if goal is t.TRUE:
            return True
        known = self._given(facts)
        goal = known.substitute(goal)
        return known.quickly_prove(goal) or (goal.nonlinear and known.quickly_prove(known.simplified(goal)))

    def proves_refinement(self, facts: Sequence[Term], before: Term, after: Term) -> bool:
        if before is after:
            return True
        known = self._given(facts)
        return prove_refinement(known, known.substitute(before), known.substitute(after))

    def fold(self, arithmetic: Arithmetic, operands: Sequence[int]) -> int | None:
        try:
            return Operation(*vars(arithmetic).values())(*operands)
        except (Undefined, CannotRun):
            return None
