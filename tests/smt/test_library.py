"""Z3 is called through plain pointers, where a slip would crash or be silent."""

import pytest

from shapecheck.smt.backend import Backend
from shapecheck.smt.library import SolverError, z3
from shapecheck.smt.solver import QUICK_BUDGET, OutOfTime, Solver, _scratch
from shapecheck.symbolic import terms as t

x = t.variable("x")


def refuse_a_call(solver):
    z3.mk_not(solver.context.pointer, solver.translators[True](x))


def test_no_answer_is_believed_after_z3_has_refused_a_call():
    solver = Solver(60)
    backend = Backend(solver.context)
    backend.add(solver.translators[True](t.FALSE))
    assert backend.check([], QUICK_BUDGET, 0) == "unsat"
    refuse_a_call(solver)
    with pytest.raises(SolverError, match="Sort mismatch"):
        backend.check([], QUICK_BUDGET, 0)


@pytest.mark.parametrize(
    "use",
    [
        lambda query, model: query.add([x > 1]),
        lambda query, model: query.model(),
        lambda query, model: model.number(x),
    ],
    ids=["a-term", "a-model", "a-value"],
)
def test_nothing_is_taken_from_z3_after_it_has_refused_a_call(use):
    solver = Solver(60)
    query = solver.query([x > 0])
    assert query.check() == "sat"
    model = query.model()
    refuse_a_call(solver)
    with pytest.raises(SolverError):
        use(query, model)


def test_a_core_that_could_not_be_read_is_not_taken_for_a_smaller_one(monkeypatch):
    query, read = Solver(60).query([]), z3.ast_vector_get
    assert query.check([x > 0, x < 0]) == "unsat"
    monkeypatch.setattr(z3, "ast_vector_get", lambda context, core, at: read(context, core, at + 1))
    with pytest.raises(SolverError):
        query.core([x > 0, x < 0])


def test_the_clock_stops_a_query_that_has_budget_left():
    cubes = sum(each * each * each for each in map(t.variable, "xyz"))
    with pytest.raises(OutOfTime):
        Solver(0.2).query([t.eq(cubes, 33)]).check(budget=0)  # To Z3, 0 is no limit.


def test_a_refused_call_does_not_spoil_the_checks_of_later_functions():
    refuse_a_call(_scratch())
    assert Solver(60).answer([x * x > 0, x * x < 0], QUICK_BUDGET) == "unsat"


def test_a_query_raises_once_its_solver_is_closed():
    solver = Solver(60)
    query = solver.query([x > 0])
    assert query.check() == "sat"
    model = query.model()
    solver.close()
    for use in (query.check, lambda: query.add([x > 1]), lambda: model.number(x)):
        with pytest.raises(AttributeError, match="pointer"):
            use()


@pytest.mark.parametrize("names", [("a\0b", "a\0c"), ("é", "\\xe9"), ("\udc80", "\udc81")])
def test_different_names_are_different_unknowns(names):
    assert Solver(60).query([~t.eq(*map(t.variable, names))]).check() == "sat"
