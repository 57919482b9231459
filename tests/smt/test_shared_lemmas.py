"""The cases of a rule share lemmas. One that was learnt under other facts must not carry over."""

import pytest

from shapecheck.smt.quantified import Memory, QuantifiedProver
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function

n, m = t.variable("n"), t.variable("m")
size = Function("size")
permuted, by_another = (t.call(Function(name, inverse=f"{name}inverse"), t.AXIS) for name in "pq")
BOTH = {"p": n, "q": n}


def positive(length, axis=t.AXIS):
    return t.forall(length, t.call(size, axis) > 0)


def stays(length, by=None):
    sides = (t.call(by, each) if by else each for each in (permuted, t.AXIS))
    return t.forall(length, t.eq(*sides))


def verdicts(goal, *cases):
    solver, memory, found = Solver(60), Memory(), []
    for bijections, facts in cases:
        prover = QuantifiedProver(solver, bijections, [n, m], memory)
        prover.assume(facts)
        found.append(prover.prove(goal))
    return found


@pytest.mark.parametrize(
    ("goal", "first", "second"),
    [
        (positive(n), ({}, [n <= m, positive(m)]), ({}, [positive(m)])),
        (positive(n), ({}, [n <= m, positive(m)]), ({}, [n <= m])),
        (positive(n, permuted), ({"p": n}, [positive(n)]), ({"p": m}, [positive(n)])),
        (stays(n, by=size), ({"p": n}, [stays(n)]), ({"p": n}, [])),
        (stays(n, by=size), ({"p": n}, [stays(n)]), ({"p": n}, [stays(m)])),
        (stays(n, by=size), ({"p": n}, [stays(n)]), ({"p": n}, [t.forall(n, permuted <= t.AXIS + 1)])),
        (stays(n, by=size), (BOTH, [stays(n)]), (BOTH, [t.forall(n, t.eq(by_another, t.AXIS))])),
    ],
    ids=[
        "a-fact-on-counts",
        "a-claim",
        "the-rank-of-a-permutation",
        "an-identity",
        "its-length",
        "its-form",
        "its-name",
    ],
)
def test_a_later_case_that_lacks(goal, first, second):
    assert verdicts(goal, first, second) == [True, False]


def test_a_later_case_in_which_the_same_name_has_wider_bounds():
    bit, byte = (t.call(Function("value", bounds=(0, most))) for most in (1, 255))
    cases = [({}, [t.forall(n, t.call(size, t.AXIS) <= each)]) for each in (bit, byte)]
    assert verdicts(t.forall(n, t.call(size, t.AXIS) <= 1), *cases) == [True, False]


def test_a_claim_on_pairs_does_not_follow_from_another_that_shares_its_second_axis():
    here, there = t.call(size, t.AXIS), t.call(size, t.OTHER_AXIS)
    rises = t.forall(n, t.implies(t.within(t.OTHER_AXIS, t.AXIS), there <= here))
    is_level = t.forall(n, t.implies(t.within(t.OTHER_AXIS, t.AXIS), t.eq(there, here)))
    assert verdicts(is_level, ({}, [rises])) == [False]


def test_a_claim_that_failed_is_not_assumed_for_the_next():
    prover = QuantifiedProver(Solver(60), {}, [n])
    item = t.call(size, t.AXIS)
    assert [prover.prove(t.forall(n, each)) for each in (item > 0, item <= 0, item < 5)] == [False] * 3


def test_what_holds_of_some_axes_is_not_assumed_of_others():
    prover = QuantifiedProver(Solver(60), {}, [n, m])
    prover.assume([positive(n)])
    assert prover.prove(t.forall(n, t.call(size, t.AXIS) >= 0))
    assert not prover.prove(t.forall(m, t.call(size, t.AXIS) >= 0))


@pytest.mark.parametrize("length", [n, m], ids=str)
def test_claims_in_one_goal_that_would_fail_alike_keep_their_own_axes(length):
    prover = QuantifiedProver(Solver(60), {}, [n, m])
    prover.assume([t.forall(length, t.call(size, t.AXIS) > 1)])
    assert not prover.prove(t.implies(t.variable("wanted", boolean=True), positive(n) & positive(m)))
