"""What is decided without Z3 is what Z3 decides."""

import operator
from collections import Counter

import pytest
from hypothesis import given, settings

from shapecheck.smt.easy import EasySolver
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function
from tests.strategies import RANDOMS

i, j, n = NUMBERS = [t.variable(name) for name in "ijn"]
FLAG = t.variable("flag", boolean=True)
F, G, HOLDS = Function("f"), Function("g"), Function("holds", boolean=True)
BIT, ADD = Function("bit", bounds=(0, 1)), Function("add", commutative=True)
IS_N_ZERO = Function("is n 0", meaning=lambda x: t.ite(t.eq(n, 0), t.ONE, t.ZERO) if x is t.ONE else None)


def number(random, depth):
    def smaller():
        return number(random, depth - 1)

    leaves = [lambda: random.choice(NUMBERS)] * 3 + [lambda: t.integer(random.randint(-4, 6))]
    others = [
        lambda: smaller() + smaller(),
        lambda: smaller() * random.randint(-3, 5) - smaller(),
        lambda: random.choice([operator.floordiv, operator.mod])(smaller(), random.randint(-2, 4)),
        lambda: random.choice([t.minimum, t.maximum])(smaller(), smaller()),
        lambda: t.ite(formula(random, depth - 1), smaller(), smaller()),
        lambda: t.call(random.choice([F, F, G, BIT]), smaller()),
        lambda: t.call(random.choice([F, ADD]), smaller(), smaller()),
    ]
    return random.choice(leaves + others if depth > 0 else leaves)()


def formula(random, depth):
    kind = random.randrange(12)
    if kind < 3 and depth > 0:
        join = random.choice([operator.and_, operator.or_, t.eq, t.implies])
        return join(formula(random, depth - 1), ~formula(random, depth - 1))
    if kind == 3:
        return random.choice([FLAG, t.call(HOLDS, number(random, depth - 1))])
    relation = random.choice([operator.lt, operator.ge, t.eq, t.within, lambda a, b: ~t.eq(a, b)])
    return relation(number(random, depth), number(random, depth - 1))


def compare_with_z3(random, solver):
    formulas = [formula(random, random.randint(1, 2)) for _ in range(random.randint(2, 5))]
    answer = EasySolver().answer(formulas)
    assert answer == "unknown" or solver.on_stack(formulas, (), 10**7)[0] == answer, formulas
    return answer


def test_an_answer_is_that_of_z3():
    solver, answers = Solver(300), Counter()

    @settings(max_examples=600)
    @given(RANDOMS)
    def check(random):
        answers[compare_with_z3(random, solver)] += 1

    check()
    assert min(answers["sat"], answers["unsat"]) > 80, answers


QUERIES = {
    "a-chain": ([i < j, j < n, n < i + 2], "unsat"),
    "a-chain-with-room": ([i < j, j < n, n < i + 3], "sat"),
    "weights": ([2 * i >= 3 * j + 1, 3 * i <= 4 * j + 2, j >= 2], "unsat"),
    "weights-with-room": ([i >= 2 * j, 3 * i <= 7 * j, j >= 1], "sat"),
    "room-but-no-integer": (
        [t.within(11 * i + 13 * j - 27, 19), t.within(7 * i - 9 * j + 10, 15)],
        "unknown",
    ),
    "the-exact-unknown-first": ([t.within(4 * i - n, 4), ~t.eq(n, 4 * i), i >= 0, n >= 0], "sat"),
    "the-second-case": ([(i < 0) | (i > 5), (i > 0) | (i > 7)], "sat"),
    "only-where-it-holds": ([FLAG | (i > n), FLAG | (i < n), ~FLAG | (j > n)], "sat"),
    "only-where-it-fails": ([~FLAG | (i > n), ~FLAG | (i < n), FLAG | (j > n)], "sat"),
    "both-cases": ([(i < 0) | (i > 5), t.within(i, 5)], "unsat"),
    "a-remainder": ([i % 4 > 3], "unsat"),
    "the-greatest-remainder": ([i % 4 > 2], "sat"),
    "the-least-remainder": ([i % 4 < 1], "sat"),
    "a-minimum": ([t.minimum(i, n) > i], "unsat"),
    "equal-arguments": ([i <= j, j <= i, t.call(F, i) > t.call(F, j)], "unsat"),
    "one-equal-argument": ([t.eq(i, j), t.call(F, i, n) > t.call(F, j, j)], "sat"),
    "two-functions": ([t.eq(i, j), t.call(F, i) > t.call(G, j)], "sat"),
    "one-name": ([t.eq(i, j), t.call(F, i) > t.call(Function("f", bounds=(0, 1)), j)], "unknown"),
    "two-arities": ([t.eq(i, j), t.call(F, i) > t.call(F, j, n)], "sat"),
    "a-predicate": ([t.eq(i, j), t.call(HOLDS, i), ~t.call(HOLDS, j)], "unsat"),
    "a-predicate-is-no-bound": ([t.call(HOLDS, i), i < 0], "sat"),
    "a-definition": ([t.call(BIT, i) > 1], "unsat"),
    "a-definition-that-is-met": ([t.call(BIT, i) > 0], "unknown"),
    "a-call-that-folds": ([FLAG, t.call(IS_N_ZERO, t.ite(FLAG, t.ONE, i)) > 0], "sat"),
    "a-product": ([i * i < 0], "unknown"),
    "a-bound-variable": ([t.AXIS < 0, t.forall(n, t.AXIS >= 0), n > 0], "unknown"),
}


@pytest.mark.parametrize("name", QUERIES)
def test_answer(name):
    formulas, expected = QUERIES[name]
    assert EasySolver().answer(formulas) == expected


def test_the_budget_is_for_all_queries_together():
    solver = EasySolver()
    answers = [solver.answer([i < j, j < n, n < i]) for _ in range(200)]
    assert (answers[0], answers[-1], set(answers)) == ("unsat", "unknown", {"unsat", "unknown"})
