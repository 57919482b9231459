"""Counts the work of a proof, so that what depends on its length does not depend on the clock."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shapecheck.results import Counterexample
from shapecheck.smt.prover import Prover
from shapecheck.smt.solver import FULL_BUDGET, QUICK_BUDGET, Answer
from shapecheck.symbolic.terms import Term

_WORK_BETWEEN_PAUSES = 1000
_WORK_PER_OP = 1
_BUDGET_PER_QUESTION = 30_000
"""A question that uses up its budget in Z3 counts as one for each so much of it."""


class FoundMeanwhile(Exception):
    """Ends a proof that cannot succeed."""

    def __init__(self, counterexample: Counterexample) -> None:
        self.counterexample = counterexample


class MeteredProver(Prover):
    def __init__(self, seconds: float, simplify: bool, ops: int) -> None:
        """A proof is long only for the size of its programs, and a pause costs more for large ones."""
        super().__init__(seconds, simplify)
        self._interval = max(_WORK_BETWEEN_PAUSES, _WORK_PER_OP * ops)
        self.work = 0
        """In questions to the solver."""
        self.pause: Callable[[], None] | None = None
        """Is called now and then in a long proof, which it may end by raising."""

    def expect_hard_question(self) -> None:
        if self.pause:
            self.pause()

    def answer(self, formulas: Sequence[Term], thorough: bool) -> Answer:
        known, pauses = len(self._answers), self.work // self._interval
        answer = super().answer(formulas, thorough)
        if len(self._answers) > known:
            budget = FULL_BUDGET if thorough else QUICK_BUDGET
            self.work += budget // _BUDGET_PER_QUESTION if answer == "unknown" else 1
        if self.pause and self.work // self._interval > pauses:
            self.pause()
        return answer
