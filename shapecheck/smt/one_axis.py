"""Shows that a claim cannot fail at an axis, from what holds on the axes that it touches."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.smt.axes import SOME_AXIS, AxisCase, AxisFacts
from shapecheck.smt.instantiation import Access, Universal, accesses
from shapecheck.smt.solver import FULL_BUDGET, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind, postorder
from shapecheck.symbolic.terms import Term

AXIS_BUDGET = FULL_BUDGET // 10
_MAX_INSTANCES = 200


class AxisQuery:
    """Every formula in it is the failure, a premise, or true outright, so it only ever grows."""

    def __init__(
        self,
        solver: Solver,
        axes: AxisFacts,
        case: AxisCase,
        failure: Term,
        premises: Sequence[Term],
        denial: Term,
        linearize: bool,
    ) -> None:
        self._axes = axes
        self._case = case
        self.gave_up = False
        self._is_bare = failure is t.TRUE
        self._query = solver.query((), linearize=linearize)
        self._ranged: set[Term] = set()
        self._searched: set[Term] = set()
        self._seen: set[tuple[Universal, Term]] = set()
        self._instantiated: set[Term] = set()
        self._add([failure, *case, *premises, *axes.ranges([denial], self._ranged)])
        self._wanted: list[list[Access]] = [list(accesses([failure, *premises, denial], self._searched))]
        """By the number of steps from the failure."""

    def conflict(self, held: Sequence[Universal], literals: Sequence[Term], depth: int) -> list[Term] | None:
        """Those of the literals that contradict the failure, if some are found to."""
        fresh: list[Term] = []
        for step in range(depth):
            found = [each for universal in held for each in self._instances(universal, step)]
            self._wanted += [[]] * (step + 2 - len(self._wanted))
            self._wanted[step + 1] = [*self._wanted[step + 1], *accesses(found, self._searched)]
            fresh += found
        self._add(fresh)
        answer = self._query.check(literals, AXIS_BUDGET)
        self.gave_up = answer == "unknown"
        return self._query.core(literals) if answer == "unsat" else None

    def _instances(self, universal: Universal, step: int) -> list[Term]:
        axes = list(universal.axes_for(self._wanted[step]))
        if self._case and not step and (self._is_bare or self._axes.is_structural(universal.body)):
            axes.append(SOME_AXIS)
        found = []
        for axis in axes:
            if (universal, axis) not in self._seen and len(self._instantiated) < _MAX_INSTANCES:
                self._seen.add((universal, axis))
                instance = universal.within(self._axes, self._case, axis)
                if instance is not t.TRUE and instance not in self._instantiated:
                    self._instantiated.add(instance)
                    found.append(instance)
        return found

    def _add(self, formulas: Sequence[Term]) -> None:
        # Products are uninterpreted here, so equal factors give equal products only in one order.
        nonlinear = postorder(formulas, lambda term: not term.nonlinear)
        swaps = [
            t.eq(each, t.make(each.kind, None, each.args[::-1]))
            for each in nonlinear
            if each.kind is Kind.PRODUCT
        ]
        self._query.add([*formulas, *swaps, *self._axes.ranges(formulas, self._ranged)])
