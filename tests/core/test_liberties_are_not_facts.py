"""A claim that holds only by a liberty is false of the exact sums, so nothing may be derived from it."""

import pytest

from shapecheck.core.conditions import Condition, Log
from shapecheck.core.problem import Problem
from shapecheck.core.proof import unproved_checks
from shapecheck.core.sums.liberties import ALL
from shapecheck.core.sums.refinement import Refiner
from shapecheck.ir import ScalarType
from shapecheck.search.guesses import Guesses
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Scalar
from tests.core.folds import PROVER, a, fold, k, m, n

NEGATIVE_ZERO = 0x80000000


def is_not_zero(start):
    """From 0.0, this is false unless `m` is positive."""
    return ~t.eq(t.ite(m > 0, fold("addf", {k: n}, a(k), start), t.integer(start)), 0)


def unproved(claims, before=t.ONE, after=t.ONE):
    premises = Log(defined=[Condition(n >= 0, "a size"), Condition(is_not_zero(NEGATIVE_ZERO), "a divisor")])
    results = ([Scalar(each, ScalarType("index"))] for each in (before, after))
    problem = Problem(premises, Log(defined=claims), *results, Refiner(Guesses(), ALL))
    return [each.check for each in unproved_checks(problem, PROVER)]


@pytest.mark.parametrize(("may_take_liberties", "expected"), [(True, []), (False, ["undefined-behavior"])])
def test_only_a_claim_that_says_so_takes_a_liberty(may_take_liberties, expected):
    claim = Condition(is_not_zero(0), "a divisor", may_take_liberties=may_take_liberties)
    assert unproved([claim]) == expected


def test_the_value_check_does_not_assume_it():
    divisor = Condition(is_not_zero(0), "a divisor", may_take_liberties=True)
    nonlinear = Condition(n * n >= 0, "a square")
    assert unproved([divisor, nonlinear], before=t.ite(m > 0, t.ONE, t.ZERO)) == ["value"]
