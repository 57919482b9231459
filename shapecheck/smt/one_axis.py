"""Shows that a claim cannot fail at an axis, from what holds on the axes that it touches."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.smt.cases import CaseQuery
from shapecheck.smt.frame import SOME_AXIS
from shapecheck.smt.instantiation import Access, Universal, accesses, searches_groups
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

_INSTANCES_A_STEP = 120


class AxisQuery:
    """Brings in facts step by step, from the axes that one failure reads."""

    def __init__(self, shared: CaseQuery, failure: Term) -> None:
        self._shared, self._failure = shared, failure
        self._axes, self._case = shared.axes, shared.case
        self.gave_up = False
        self.searches_groups = searches_groups(failure)
        self._is_bare = failure is t.TRUE
        self._searched: set[Term] = set()
        self._seen: set[tuple[Universal, Term]] = set()
        self._instantiated: set[Term] = set()
        shared.expect(failure)
        self._wanted: list[list[Access]] = [list(accesses([failure], self._searched))]
        """By the number of steps from the failure."""

    def conflict(self, held: Sequence[Universal], literals: Sequence[Term], depth: int) -> list[Term] | None:
        """Those of the literals that contradict the failure, if some are found to."""
        fresh: list[Term] = []
        named = (
            each
            for each in literals
            if each.args and each not in self._searched and not searches_groups(each)
        )
        self._wanted[0] += accesses(list(named), self._searched)
        for step in range(depth):
            found = [each for universal in held for each in self._instances(universal, step, depth)]
            self._wanted += [[]] * (step + 2 - len(self._wanted))
            self._wanted[step + 1] = [*self._wanted[step + 1], *accesses(found, self._searched)]
            fresh += found
        self._shared.add(fresh)
        # More facts are likelier to help a shallow search than more arithmetic is.
        at_a_glance = depth == 1 and not self._is_bare
        answer = self._shared.check([self._failure, *literals], at_a_glance)
        self.gave_up = answer == "unknown" and not at_a_glance
        return self._shared.core(literals) if answer == "unsat" else None

    def _instances(self, universal: Universal, step: int, depth: int) -> list[Term]:
        axes = list(universal.axes_for(self._wanted[step]))
        if self._case and not step and (self._is_bare or self._is_about_this_axis(universal, depth)):
            axes.append(SOME_AXIS)
        found = []
        for axis in axes:
            if (universal, axis) not in self._seen and len(self._instantiated) < _INSTANCES_A_STEP * depth:
                self._seen.add((universal, axis))
                instance = universal.within(self._axes, self._case, axis)
                if instance is not t.TRUE and instance not in self._instantiated:
                    self._instantiated.add(instance)
                    found.append(instance)
        return found

    def _is_about_this_axis(self, fact: Universal, depth: int) -> bool:
        """No read calls for a fact on axes alone. A shallow search takes only those that surely apply."""
        # not mutated: any instance is true
        if not self._axes.is_structural(fact.body):
            return False
        return depth > 2 or self._axes.simplify(t.within(SOME_AXIS, fact.length), self._case) is t.TRUE
