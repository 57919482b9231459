"""Solvers that hold what is true of the arbitrary axis in one case, such as that it is tiled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from shapecheck.smt.axes import AxisCase, AxisFacts
from shapecheck.smt.solver import FULL_BUDGET, Answer, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind, postorder
from shapecheck.symbolic.terms import Term

AXIS_BUDGET = FULL_BUDGET // 10
_FAILURES_A_QUERY = 4
"""Neighbouring claims need much the same facts. With more, each is slowed by the facts of the others."""


class CaseQuery:
    """Every formula in it is true in the case, so it only ever grows. A failure is only assumed."""

    def __init__(self, solver: Solver, axes: AxisFacts, case: AxisCase, linearize: bool) -> None:
        self.axes, self.case = axes, case
        self.failures = 0
        self._query = solver.query((), linearize=linearize)
        self._ranged: set[Term] = set()
        self._multiplied: set[Term] = set()
        self.add(case)

    def expect(self, failure: Term) -> None:
        self.failures += 1
        self._query.add(self._hints([failure]))

    def add(self, formulas: Sequence[Term]) -> None:
        self._query.add([*formulas, *self._hints(formulas)])

    def check(self, assumptions: Sequence[Term], at_a_glance: bool) -> Answer:
        self._query.add(self.axes.frame.ranges(assumptions, self._ranged))
        return (self._query.glance if at_a_glance else self._query.check)(assumptions, AXIS_BUDGET)

    def core(self, assumptions: Sequence[Term]) -> list[Term]:
        return self._query.core(assumptions)

    def _hints(self, formulas: Sequence[Term]) -> list[Term]:
        nonlinear = self._newly_nonlinear(formulas)
        by_cases = list(self._products_by_cases(nonlinear))
        # Products are uninterpreted here, so equal factors give equal products only in one order.
        swaps = [
            t.eq(each, t.make(each.kind, None, each.args[::-1]))
            for each in (*nonlinear, *self._newly_nonlinear(by_cases))
            if each.kind is Kind.PRODUCT
        ]
        return [*by_cases, *swaps, *self.axes.frame.ranges([*formulas, *by_cases], self._ranged)]

    def _newly_nonlinear(self, formulas: Sequence[Term]) -> list[Term]:
        found = postorder(formulas, lambda term: not term.nonlinear or term in self._multiplied)
        self._multiplied.update(found)
        return found

    def _products_by_cases(self, nonlinear: Sequence[Term]) -> Iterator[Term]:
        """A factor that depends on the kind of axis, such as a tile or else 1, hides from the lemmas."""
        for each in nonlinear:
            product = each * each.args[1] if each.kind is Kind.DIV else each
            for factor in product.args if product.kind is Kind.PRODUCT else ():
                if factor.kind is Kind.ITE and self.axes.is_structural(factor.args[0]):
                    condition, then, otherwise = factor.args
                    rest = t.monomial_of(other for other in product.args if other is not factor)
                    if product.args.count(factor) == 1:
                        yield t.eq(product, t.ite(condition, rest * then, rest * otherwise))


class CaseQueries:
    def __init__(self) -> None:
        self._latest: dict[object, CaseQuery] = {}

    def shared(self, solver: Solver, axes: AxisFacts, case: AxisCase, failure: Term) -> CaseQuery:
        key = (axes, case, failure.nonlinear)
        if key not in self._latest or self._latest[key].failures == _FAILURES_A_QUERY:
            self._latest[key] = CaseQuery(solver, axes, case, linearize=True)
        return self._latest[key]
