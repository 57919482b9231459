"""`proved` is given only for problems that were entered, and that all hold without limits."""

import pytest

from shapecheck.core.conditions import Condition, Log
from shapecheck.core.problem import Problem
from shapecheck.core.verdict import Ledger, NotProved
from shapecheck.ir import INDEX
from shapecheck.smt.prover import Prover
from shapecheck.smt.quantified import QuantifiedProver
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Scalar

n = t.variable("n")


def problem(before=n, after=n, premises=None, **obligations):
    return Problem(premises or Log(), Log(**obligations), [Scalar(before, INDEX)], [Scalar(after, INDEX)])


FLAWED = {
    "invalid": problem(legal=[Condition(n > 0, "")]),
    "undefined": problem(defined=[Condition(n > 0, "")]),
    "another-value": problem(after=n + 1),
    "unspecified": problem(
        after=t.ite(n > 0, n, t.UNSPECIFIED), premises=Log(defined=[Condition(t.eq(t.UNSPECIFIED, n), "")])
    ),
    "before-is-limited": problem(premises=Log(limits=[n <= 3])),
    "after-is-limited": problem(limits=[n <= 3]),
}
WAYS = {
    "one-rank": lambda ledger, problem: ledger.check(problem, Prover(60)),
    "any-rank": lambda ledger, problem: ledger.check_at_any_rank(
        problem, QuantifiedProver(Solver(60), {}, [])
    ),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("flaw", FLAWED)
def test_one_flawed_problem_spoils_it_for_good(flaw, way):
    ledger = Ledger()
    WAYS[way](ledger, problem())
    assert ledger.proved().verdict == "proved"
    WAYS[way](ledger, FLAWED[flaw])
    WAYS[way](ledger, problem())
    with pytest.raises(NotProved):
        ledger.proved()


def test_nothing_entered_is_nothing_proved():
    with pytest.raises(NotProved):
        Ledger().proved()


def test_a_log_takes_over_all_that_another_asks():
    log, other = Log(), Log([Condition(n > 0, "")], [Condition(n > 1, "")], [n > 2])
    log.extend(other)
    assert log == other


def test_the_goal_of_a_check_is_its_conditions():
    assert FLAWED["undefined"].goal("undefined-behavior") is (n > 0)


def test_a_problem_does_not_hold_until_its_checks_have_been_read():
    ledger = Ledger()
    ledger.check(problem(), Prover(60))
    unproved = ledger.check_in_turn(problem(), Prover(60))
    with pytest.raises(NotProved):
        ledger.proved()
    assert not list(unproved)
    assert ledger.proved().verdict == "proved"
