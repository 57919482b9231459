"""What spares the solver work must not change what is proved."""

import pytest
from hypothesis import given, settings

from shapecheck.search.points import Points, SamplingProver
from shapecheck.smt.prover import Prover
from shapecheck.smt.solver import QUICK_BUDGET, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function
from tests.strategies import RANDOMS
from tests.symbolic.test_against_integers import formula

i, j, n, tile = map(t.variable, ("i", "j", "n", "tile"))
IN_A_TILE = [t.within(i, n), t.within(j, tile)]
IS_PAST_THE_END = i * tile + j >= n * tile


def test_a_conflict_is_remembered_only_with_all_the_facts_that_it_needs():
    solver = Solver(60).with_own_context()
    facts = [i >= 0, i < n, j >= 0, j < tile]
    assert solver.answer([*facts, IS_PAST_THE_END], QUICK_BUDGET) == "unsat"
    assert solver.answer([n > 7, *facts[::-1], IS_PAST_THE_END], QUICK_BUDGET) == "unsat"
    assert solver.answer([*facts, ~IS_PAST_THE_END], QUICK_BUDGET) == "sat"
    for needed in facts[1:]:
        others = [each for each in facts if each is not needed]
        for _ in range(2):
            assert solver.answer([*others, IS_PAST_THE_END], QUICK_BUDGET) == "sat"


@pytest.mark.parametrize("budget", [1, 50, QUICK_BUDGET])
def test_a_query_leaves_nothing_behind_for_the_next(budget):
    solver = Solver(60).with_own_context()
    assert solver.answer([*IN_A_TILE, IS_PAST_THE_END], budget) != "sat"
    assert solver.answer([i > n, i < n], budget) != "sat"
    assert solver.answer([i > n], QUICK_BUDGET) == "sat"


def test_an_assumption_holds_for_one_check():
    query = Solver(60).query(IN_A_TILE, linearize=True)
    assert query.check([n > 2, IS_PAST_THE_END]) == "unsat"
    assert query.core([IS_PAST_THE_END, n > 5]) == [IS_PAST_THE_END]
    assert query.check([n < 2]) == "sat"
    assert query.model().number(n) == 1


def test_points_satisfy_only_what_z3_finds_a_model_of():
    points, solver, found = Points(), Solver(300), []

    @settings(max_examples=120)
    @given(RANDOMS)
    def check(random):
        formulas = [formula(random, 2)[0] for _ in range(3)]
        found.append(points.satisfy(formulas))
        if found[-1]:
            assert solver.query(formulas, hints=False).check(budget=QUICK_BUDGET) != "unsat"

    check()
    assert 20 < sum(found) < len(found)


ADD = Function("add", commutative=True)
NO_MODEL = {
    "past-32-bits": [i > 0, t.minimum(i * 2**30, i * 2**30 + n) < 0, n >= 0],
    "a-huge-constant": [i > 0, i + 2**64 < 0],
    "by-zero": [t.eq(tile, 0), ~t.eq(i // tile, 0)],
    "rounding-down": [t.eq(i, -1), t.eq(tile, 2), t.eq(i // tile, 0)],
    "equal-arguments": [t.eq(i, j), t.call(Function("f"), i) > t.call(Function("f"), j)],
    "commutative": [t.eq(i, j), t.make(t.Kind.CALL, ADD, (i, n)) > t.make(t.Kind.CALL, ADD, (n, j))],
    "bounded": [t.call(Function("bit", bounds=(0, 1)), i) > 1],
    "far-from-zero": [t.call(Function("large", bounds=(100, 200)), i) < 100],
    "a-fact": [t.call(Function("negative", fact=lambda call: call < 0), i) >= 0],
}


@pytest.mark.parametrize("name", NO_MODEL)
def test_points_stand_in_the_way_of_no_proof(name):
    assert Prover(60).given(NO_MODEL[name]).are_contradictory()
    assert not Points().satisfy(NO_MODEL[name])


def test_a_claim_that_fails_at_a_point_needs_no_solver():
    prover = SamplingProver(60)
    prover.solver = None
    assert not prover.given(IN_A_TILE).prove(i * tile + j < n)
