"""Terms keep their value under every constructor, rewrite and lemma, also at zero and below."""

import operator
from itertools import product
from math import prod

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.lemmas import definition
from shapecheck.symbolic.monotonicity import Monotonicity
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.polynomials import divide, factor_pairs
from shapecheck.symbolic.rewriting import substitute, subterms
from tests.strategies import RANDOMS

VARIABLES = [t.variable(name) for name in "abcd"]
A, B, C, D = VARIABLES


def floordiv(a, b):
    return a // b if b else 0


# Each op as it builds a term, and as it acts on Python's integers.
ARITHMETIC = [
    *[(each, each) for each in (operator.add, operator.sub, operator.mul, operator.mul)],
    (operator.floordiv, floordiv),
    (operator.mod, lambda a, b: a % b if b else a),
    (t.ceildiv, lambda a, b: -(-a // b) if b > 0 else floordiv(a - 1, b) + 1),
    (t.minimum, min),
    (t.maximum, max),
]
RELATIONS = [
    *[(each, each) for each in (operator.lt, operator.le, operator.gt, operator.ge)],
    (t.eq, operator.eq),
    (t.within, lambda a, b: 0 <= a < b),
]
LOGIC = [
    *[(each, each) for each in (operator.and_, operator.or_)],
    (t.eq, operator.eq),
    (t.implies, lambda a, b: b or not a),
    (lambda a, b: ~a & b, lambda a, b: b and not a),
]


def combined(op, *operands):
    build, compute = op
    return build(*(term for term, _ in operands)), lambda at: compute(*(value(at) for _, value in operands))


def number(random, depth):
    """A term, and a function that gives its value without it."""
    if depth == 0 or not random.randrange(10):
        constant, position = random.randint(-4, 6), random.randrange(len(VARIABLES))
        is_constant = not random.randrange(3)
        return (
            (t.integer(constant), lambda _: constant)
            if is_constant
            else (VARIABLES[position], lambda at: at[position])
        )
    operands = number(random, depth - 1), number(random, depth - 1)
    if random.randrange(10) == 9:
        return combined((t.ite, lambda c, a, b: a if c else b), formula(random, depth - 1), *operands)
    return combined(random.choice(ARITHMETIC), *operands)


def formula(random, depth):
    if depth > 1 and random.randrange(5) > 2:
        return combined(random.choice(LOGIC), formula(random, depth - 1), formula(random, depth - 1))
    return combined(random.choice(RELATIONS), number(random, depth), number(random, max(depth - 1, 0)))


MEANINGS = {
    Kind.PRODUCT: lambda *factors: prod(factors),
    Kind.GROUP: lambda inner: inner,
    Kind.DIV: floordiv,
    Kind.MIN: min,
    Kind.ITE: lambda condition, then, otherwise: then if condition else otherwise,
    Kind.NONNEGATIVE: lambda inner: inner >= 0,
    Kind.ZERO: lambda inner: inner == 0,
    Kind.NOT: operator.not_,
    Kind.AND: lambda *parts: all(parts),
    Kind.OR: lambda *parts: any(parts),
}


def values(term, points):
    """Uses none of the constructors."""
    found = {each: [at[position] for at in points] for position, each in enumerate(VARIABLES)}
    for node in subterms([term]):
        rows = zip(*(found[arg] for arg in node.args))
        if node.kind in (Kind.NUMBER, Kind.TRUTH):
            found[node] = [node.data] * len(points)
        elif node.kind is Kind.SUM:
            found[node] = [sum(map(operator.mul, node.data[0], row)) + node.data[1] for row in rows]
        elif node.args:
            found[node] = [MEANINGS[node.kind](*row) for row in rows]
    return found[term]


POINTS = st.lists(
    st.sampled_from(list(product((0, 1, -1, 2, -2, 3, -3, -7, 8), repeat=4))), min_size=20, max_size=30
)


@pytest.mark.parametrize("make", [number, formula])
@settings(max_examples=250)
@given(random=RANDOMS, points=POINTS)
def test_constructors(make, random, points):
    term, value = make(random, 3)
    note(repr(term))
    assert values(term, points) == list(map(value, points))
    assert substitute(term, dict(zip(VARIABLES, map(t.integer, points[0])))).data == value(points[0])


def test_repeated_squaring_stays_small_and_right():
    term, expected = A + B + 1, -2 + 3 + 1
    for _ in range(10):
        term, expected = term * term - A, expected * expected + 2
    assert len(subterms([term])) < 1000
    assert values(term, [[-2, 3, 0, 0]]) == [expected]


@settings(max_examples=60)
@given(RANDOMS, POINTS)
def test_division_and_factoring_of_polynomials(random, points):
    left, right, rest = (number(random, depth)[0] for depth in (1, 1, 2))
    whole = left * right + rest
    if right is not t.ZERO:
        quotient, remainder = divide(whole, right)
        assert values(quotient * right + remainder, points) == values(whole, points)
    for first, second in factor_pairs(left * right):
        assert values(first * second, points) == values(left * right, points)


def test_lemmas_hold_everywhere():
    seen = set()

    @settings(max_examples=200)
    @given(RANDOMS, POINTS)
    def check(random, points):
        parts = subterms([formula(random, 3)[0]])
        lemmas = [each for each in map(definition, parts) if each is not t.TRUE]
        monotonicity = Monotonicity()
        monotonicity.meet(subterms([*parts, *lemmas]))
        lemmas += monotonicity.lemmas()[:40] + monotonicity.broken(lambda term: term.digest % 7 - 3, 8)
        seen.update(lemmas)
        assert all(values(t.all_of(lemmas), points))

    check()
    assert len(seen) > 100


GRID = list(product(range(-2, 5), repeat=len(VARIABLES)))
FACTS = [B > 0, B >= 0, B < 0, ~t.eq(B, 0), D > 0, D >= 0, A >= 0, t.within(C, B), t.within(C, B + 1)]
FACTS += [t.within(-C, B), t.within(A, D), t.within(C, B * D), C < B, t.eq(C, A * D), t.eq(D, B + 1)]
DIVIDENDS = [A * B + C, A * B - C, A * B + C - 1, (A * D + A) * B + C, A * B * D + C, A // D + C]
DIVIDENDS += [t.minimum(C, B) + A * B, t.ite(C >= 0, C, C + B) + A * B, C % B + A * B, C // B * B + A]
DIVISORS = [B, B, B, B * D, -B, B * 2, B * D + B, t.maximum(B, t.ONE)]


def some_facts(count):
    return st.lists(st.sampled_from(FACTS), min_size=count, max_size=count, unique_by=id)


def test_the_simplifier_keeps_values_wherever_the_facts_hold():
    prover, changed = Prover(300), []

    @settings(max_examples=120)
    @given(
        some_facts(4),
        st.sampled_from([operator.floordiv, operator.mod, t.ceildiv]),
        st.sampled_from(DIVIDENDS),
        st.sampled_from((0, 0, 1, -1)),
        st.sampled_from(DIVISORS),
    )
    def check(facts, divided, dividend, shift, divisor):
        points = [at for at, holds in zip(GRID, values(t.all_of(facts), GRID)) if holds]
        term, known = divided(dividend + shift, divisor), prover.given(facts)
        simplified = known.simplified(known.substitute(term))
        changed.append(simplified is not known.substitute(term))
        assert values(simplified, points) == values(term, points)

    check()
    assert sum(changed) > 20


def test_a_division_goes_only_when_its_side_condition_is_known():
    term = (A * B + C) // B
    assert Prover(300).given([t.within(C, B)]).simplified(term) is A
    assert Prover(300).given([t.within(C, B + 1)]).simplified(term) is not A


def test_what_is_proved_is_true():
    prover, proved = Prover(300), []

    @settings(max_examples=150)
    @given(some_facts(3), RANDOMS)
    def check(facts, random):
        known, goal = prover.given(facts), formula(random, 1)[0]
        if known.quickly_prove(known.substitute(goal)):
            proved.append(goal)
            assert all(values(t.implies(t.all_of(facts), goal), GRID)), goal

    check()
    assert len(proved) > 10
