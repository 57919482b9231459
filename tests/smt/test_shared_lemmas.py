"""The cases of a rule share lemmas. One that was learnt under other facts must not carry over."""

import pytest

from shapecheck.smt.quantified import Memory, QuantifiedProver
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function

n, m = t.variable("n"), t.variable("m")
size = Function("size")
permuted = t.call(Function("p", inverse="pinverse"), t.AXIS)


def positive(length, axis=t.AXIS):
    return t.forall(length, t.call(size, axis) > 0)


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
    ],
    ids=["a-fact-on-counts", "a-claim", "the-rank-of-a-permutation"],
)
def test_a_later_case_that_lacks(goal, first, second):
    assert verdicts(goal, first, second) == [True, False]


def test_a_claim_on_pairs_does_not_follow_from_another_that_shares_its_second_axis():
    here, there = t.call(size, t.AXIS), t.call(size, t.OTHER_AXIS)
    rises = t.forall(n, t.implies(t.within(t.OTHER_AXIS, t.AXIS), there <= here))
    is_level = t.forall(n, t.implies(t.within(t.OTHER_AXIS, t.AXIS), t.eq(there, here)))
    assert verdicts(is_level, ({}, [rises])) == [False]
