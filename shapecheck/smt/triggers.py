"""A query that also holds formulas on all integers."""

from __future__ import annotations

from collections.abc import Sequence

import z3

from shapecheck.smt.solver import Query, Solver, new_backend
from shapecheck.smt.translation import as_array
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

_BY_RELEVANCE = 3


class TriggeredQuery(Query):
    """Z3 uses such a formula only where a *trigger* matches a term, so it never seeks a model."""

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver, linearize=True, hints=False, backend=new_backend(solver.context))
        self._z3.set(mbqi=False, auto_config=False, case_split=_BY_RELEVANCE)

    def add_for_all(
        self, variables: Sequence[Term], triggers: Sequence[Sequence[Term]], claim: Term, guard: Term = t.TRUE
    ) -> None:
        """Each trigger is some terms that together have all the variables."""
        c, context, translate = self._c, self._solver.context, self._translate
        terms = (as_array(list(map(translate, each))) for each in triggers)
        patterns = [z3.PatternRef(z3.Z3_mk_pattern(c, *each), context) for each in terms]
        listed = (z3.Pattern * len(patterns))(*(each.ast for each in patterns))
        bound, body, condition = as_array(list(map(translate, variables))), translate(claim), translate(guard)
        formula = z3.QuantifierRef(z3.Z3_mk_forall_const(c, 1, *bound, len(patterns), listed, body), context)
        z3.Z3_solver_assert(c, self._z3.solver, z3.Z3_mk_implies(c, condition, formula.ast))

    def conflict(
        self, formula: Term, assumptions: Sequence[Term], depth: int, budget: int
    ) -> list[Term] | None:
        """Assumptions that contradict the formula, by instances that are at most `depth` steps away."""
        self._z3.set("qi.eager_threshold", float(depth), "qi.lazy_threshold", float(depth))
        self._introduce([formula, *assumptions])
        for each in assumptions:
            self._selector(each)
        self._z3.push()
        z3.Z3_solver_assert(self._c, self._z3.solver, self._translate(formula))
        core = self.core(assumptions) if self._solve(assumptions, budget) == "unsat" else None
        self._z3.pop()
        return core
