"""Shows that a claim cannot fail at an axis, from what holds on the axes that it touches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from shapecheck.smt.axes import SOME_AXIS, AxisCase, AxisFacts
from shapecheck.smt.instantiation import Access, Universal, accesses, searches_groups
from shapecheck.smt.solver import FULL_BUDGET, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind, postorder
from shapecheck.symbolic.terms import Term

AXIS_BUDGET = FULL_BUDGET // 10
_INSTANCES_A_STEP = 120


class AxisQuery:
    """Every formula in it is the failure or true outright, so it only ever grows."""

    def __init__(
        self, solver: Solver, axes: AxisFacts, case: AxisCase, failure: Term, linearize: bool
    ) -> None:
        self._axes = axes
        self._case = case
        self.gave_up = False
        self.searches_groups = searches_groups(failure)
        self._is_bare = failure is t.TRUE
        self._query = solver.query((), linearize=linearize)
        self._ranged: set[Term] = set()
        self._searched: set[Term] = set()
        self._seen: set[tuple[Universal, Term]] = set()
        self._instantiated: set[Term] = set()
        self._add([failure, *case])
        self._wanted: list[list[Access]] = [list(accesses([failure], self._searched))]
        """By the number of steps from the failure."""

    def conflict(self, held: Sequence[Universal], literals: Sequence[Term], depth: int) -> list[Term] | None:
        """Those of the literals that contradict the failure, if some are found to."""
        fresh = list(self._axes.ranges(literals, self._ranged))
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
        self._add(fresh)
        answer = self._query.check(literals, AXIS_BUDGET)
        self.gave_up = answer == "unknown"
        return self._query.core(literals) if answer == "unsat" else None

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

    def _add(self, formulas: Sequence[Term]) -> None:
        formulas = [*formulas, *self._products_by_cases(formulas)]
        # Products are uninterpreted here, so equal factors give equal products only in one order.
        swaps = [
            t.eq(each, t.make(each.kind, None, each.args[::-1]))
            for each in _nonlinear(formulas)
            if each.kind is Kind.PRODUCT
        ]
        self._query.add([*formulas, *swaps, *self._axes.ranges(formulas, self._ranged)])

    def _products_by_cases(self, formulas: Sequence[Term]) -> Iterator[Term]:
        """A factor that depends on the kind of axis, such as a tile or else 1, hides from the lemmas."""
        for each in _nonlinear(formulas):
            product = each * each.args[1] if each.kind is Kind.DIV else each
            for factor in product.args if product.kind is Kind.PRODUCT else ():
                if factor.kind is Kind.ITE and self._axes.is_structural(factor.args[0]):
                    condition, then, otherwise = factor.args
                    rest = t.monomial_of(other for other in product.args if other is not factor)
                    if product.args.count(factor) == 1:
                        yield t.eq(product, t.ite(condition, rest * then, rest * otherwise))


def _nonlinear(formulas: Sequence[Term]) -> list[Term]:
    return postorder(formulas, lambda term: not term.nonlinear)
