"""Answers the questions that loops and opaque ops ask while a program is lifted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from shapecheck.core.sums.refinement import Refiner
from shapecheck.smt.prover import Facts, Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

_RECENT_FACTS = 24


class Oracle:
    def __init__(self, prover: Prover, refiner: Refiner) -> None:
        self.refiner = refiner
        self._prover = prover
        self._given = lru_cache(maxsize=8)(prover.given)

    def _attempts(self, facts: Sequence[Term]) -> Iterator[Facts]:
        """The latest facts mostly suffice, and their number does not grow with the program."""
        distinct = tuple(dict.fromkeys(reversed(facts)))[::-1]
        if len(distinct) > 2 * _RECENT_FACTS:
            yield self._given((facts[0], *distinct[-_RECENT_FACTS:]))
        yield self._given(distinct)

    def proves(self, facts: Sequence[Term], goal: Term) -> bool:
        def follows(known: Facts) -> bool:
            own = known.substitute(goal)
            return known.quickly_prove(own) or (own.nonlinear and known.quickly_prove(known.simplified(own)))

        return goal is t.TRUE or any(map(follows, self._attempts(facts)))

    def proves_refinement(self, facts: Sequence[Term], before: Term, after: Term, exactly: bool) -> bool:
        refiner = self.refiner.exact if exactly else self.refiner
        return before is after or any(
            refiner.proves(known, known.substitute(before), known.substitute(after))
            for known in self._attempts(facts)
        )

    def check_time(self) -> None:
        """Raises once the time for the whole check is up."""
        self._prover.solver.seconds_left()
