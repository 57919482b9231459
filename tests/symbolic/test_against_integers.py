"""Terms keep their value under every constructor, rewrite and lemma, also at zero and below."""

import operator
from itertools import product
from math import prod
from random import Random

import pytest

from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.lemmas import definition, monotonicity
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.polynomials import divide, factor_pairs
from shapecheck.symbolic.rewriting import substitute, subterms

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
    if depth == 0 or random.random() < 0.1:
        constant, position = random.randint(-4, 6), random.randrange(len(VARIABLES))
        is_constant = random.random() < 0.35
        return (
            (t.integer(constant), lambda _: constant)
            if is_constant
            else (VARIABLES[position], lambda at: at[position])
        )
    operands = number(random, depth - 1), number(random, depth - 1)
    if random.random() < 0.1:
        return combined((t.ite, lambda c, a, b: a if c else b), formula(random, depth - 1), *operands)
    return combined(random.choice(ARITHMETIC), *operands)


def formula(random, depth):
    if depth > 1 and random.random() < 0.4:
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


def some_points(random, count=30):
    return [[random.choice((-7, -3, -2, -1, 0, 0, 1, 2, 3, 8)) for _ in VARIABLES] for _ in range(count)]


@pytest.mark.parametrize("make", [number, formula])
def test_constructors(make):
    for seed in range(250):
        random = Random(seed)
        (term, value), points = make(random, 3), some_points(random)
        assert values(term, points) == list(map(value, points)), seed
        assert substitute(term, dict(zip(VARIABLES, map(t.integer, points[0])))).data == value(points[0]), (
            seed
        )


def test_repeated_squaring_stays_small_and_right():
    term, expected = A + B + 1, -2 + 3 + 1
    for _ in range(10):
        term, expected = term * term - A, expected * expected + 2
    assert len(subterms([term])) < 1000
    assert values(term, [[-2, 3, 0, 0]]) == [expected]


def test_division_and_factoring_of_polynomials():
    for seed in range(40):
        random = Random(seed)
        left, right, rest = (number(random, depth)[0] for depth in (1, 1, 2))
        points, whole = some_points(random), left * right + rest
        if right is not t.ZERO:
            quotient, remainder = divide(whole, right)
            assert values(quotient * right + remainder, points) == values(whole, points), seed
        for first, second in factor_pairs(left * right):
            assert values(first * second, points) == values(left * right, points), seed


def test_lemmas_hold_everywhere():
    count = 0
    for seed in range(60):
        random = Random(seed)
        parts, points = subterms([formula(random, 3)[0]]), some_points(random)
        lemmas = [each for each in map(definition, parts) if each is not t.TRUE]
        lemmas += monotonicity(subterms([*parts, *lemmas]))[:40]
        count += len(lemmas)
        assert all(values(t.all_of(lemmas), points)), seed
    assert count > 300


GRID = list(product(range(-2, 5), repeat=len(VARIABLES)))
FACTS = [B > 0, B >= 0, B < 0, ~t.eq(B, 0), D > 0, D >= 0, A >= 0, t.within(C, B), t.within(C, B + 1)]
FACTS += [t.within(-C, B), t.within(A, D), t.within(C, B * D), C < B, t.eq(C, A * D), t.eq(D, B + 1)]
DIVIDENDS = [A * B + C, A * B - C, A * B + C - 1, (A * D + A) * B + C, A * B * D + C, A // D + C]
DIVIDENDS += [t.minimum(C, B) + A * B, t.ite(C >= 0, C, C + B) + A * B, C % B + A * B, C // B * B + A]
DIVISORS = [B, B, B, B * D, -B, B * 2, B * D + B, t.maximum(B, t.ONE)]


def test_the_simplifier_keeps_values_wherever_the_facts_hold():
    prover, changed = Prover(300), 0
    for seed in range(80):
        random = Random(seed)
        facts = random.sample(FACTS, 4)
        points = [at for at, holds in zip(GRID, values(t.all_of(facts), GRID)) if holds]
        divided = random.choice([operator.floordiv, operator.mod, t.ceildiv])
        term = divided(random.choice(DIVIDENDS) + random.choice((0, 0, 1, -1)), random.choice(DIVISORS))
        known = prover.given(facts)
        simplified = known.simplified(known.substitute(term))
        changed += simplified is not known.substitute(term)
        assert values(simplified, points) == values(term, points), (facts, term)
    assert changed > 25


def test_a_division_goes_only_when_its_side_condition_is_known():
    term = (A * B + C) // B
    assert Prover(300).given([t.within(C, B)]).simplified(term) is A
    assert Prover(300).given([t.within(C, B + 1)]).simplified(term) is not A


def test_what_is_proved_is_true():
    prover, proved = Prover(300), 0
    for seed in range(150):
        random = Random(seed)
        facts, goal = random.sample(FACTS, 3), formula(random, 1)[0]
        known = prover.given(facts)
        if known.quickly_prove(known.substitute(goal)):
            proved += 1
            assert all(values(t.implies(t.all_of(facts), goal), GRID)), (facts, goal)
    assert proved > 10
