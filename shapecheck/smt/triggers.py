"""A query that also holds formulas on all integers."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.smt.backend import Backend
from shapecheck.smt.library import as_array, z3
from shapecheck.smt.solver import Query, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

_BY_RELEVANCE = 3


class TriggeredQuery(Query):
    """Z3 uses such a formula only where a *trigger* matches a term, so it never seeks a model."""

    def __init__(self, solver: Solver) -> None:
        backend = Backend(solver.context, {"mbqi": False, "auto_config": False, "case_split": _BY_RELEVANCE})
        super().__init__(solver, linearize=True, hints=False, backend=backend)

    def add_for_all(
        self, variables: Sequence[Term], triggers: Sequence[Sequence[Term]], claim: Term, guard: Term = t.TRUE
    ) -> None:
        """Each trigger is some terms that together have all the variables."""
        c, translate = self._solver.context.pointer, self._translate
        patterns = as_array([z3.mk_pattern(c, *as_array(list(map(translate, each)))) for each in triggers])
        bound = as_array(list(map(translate, variables)))
        formula = z3.mk_forall_const(c, 1, *bound, *patterns, translate(claim))
        self._backend.add(z3.mk_implies(c, translate(guard), formula))

    def conflict(
        self, formula: Term, assumptions: Sequence[Term], depth: int, budget: int
    ) -> list[Term] | None:
        """Assumptions that contradict the formula, by instances that are at most `depth` steps away."""
        self._backend.configure({"qi.eager_threshold": float(depth), "qi.lazy_threshold": float(depth)})
        self._introduce([formula, *assumptions])
        for each in assumptions:
            self._selector(each)
        self._backend.push()
        self._backend.add(self._translate(formula))
        core = self.core(assumptions) if self._solve(assumptions, budget) == "unsat" else None
        self._backend.pop()
        return core
