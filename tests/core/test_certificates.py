"""The core is handed right and wrong guesses, and takes only the right ones."""

from functools import reduce
from types import SimpleNamespace

import pytest
from msgspec import structs

from shapecheck.core import certificates
from shapecheck.core.conditions import Counter, Log
from shapecheck.core.recurrences.equations import _sole_writer
from shapecheck.core.rerolling import Choice, first_that_holds
from shapecheck.core.scope import Scope
from shapecheck.search.guesses import new_run
from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.vectors import Vec

k, x, n, m = map(t.variable, "kxnm")


def guessing(known=t.TRUE, **guesses):
    guesser = SimpleNamespace(**{name: lambda *_, guess=guess: guess for name, guess in guesses.items()})
    return Scope(
        structs.replace(new_run(Prover(60), 22), guesser=guesser), Log(), path=known, counts_digits=True
    )


@pytest.mark.parametrize(("guess", "is_taken"), [(x // 4, True), (x // 4 + 1, False), (k, False)], ids=repr)
def test_sole_writer(guess, is_taken):
    found = certificates.sole_writer(guessing(writer=[guess]), [k], t.within(x - 4 * k, 4))
    assert found == ([guess] if is_taken else None)


@pytest.mark.parametrize(("outer", "is_taken"), [(x, True), (x + n - m, False)], ids=repr)
def test_the_writer_of_a_nest_is_free_of_its_inner_counters(outer, is_taken):
    scope = guessing(t.eq(n, m))
    scope.run.guesser.writer = lambda _, counters, writes: [outer if counters[0] is k else m]
    body = SimpleNamespace(
        counters=Vec.of([k, n]),
        running=t.TRUE,
        writes=[SimpleNamespace(happens=t.eq(k, x))],
        depends_on_carried=lambda _: False,
        inside=lambda _: scope,
    )
    assert _sole_writer(body, 0) == ({k: x, n: m} if is_taken else None)


@pytest.mark.parametrize(
    ("guess", "is_taken"), [(x, True), (x - 1, False), (x + 1, False), (k, False)], ids=repr
)
def test_last_writer(guess, is_taken):
    found = certificates.last_writer(guessing(last_writer=guess), k, t.within(x - k, 2))
    assert found is (guess if is_taken else None)


NESTS = {
    "right": (n * m, (n >= 0) & (m >= 0), [n, m], True),
    "two-negative-counts": (n * m, t.TRUE, [n, m], False),
    "another-product": (n * m, (n > 0) & (m > 0), [n, m + 1], False),
    "runs-where-the-loop-does-not": (n, t.TRUE, [t.maximum(n, t.ONE), t.ONE], False),
    "depends-on-the-counter": (n, t.eq(k, 1), [n, k], False),
}


@pytest.mark.parametrize("name", NESTS)
def test_nest(name):
    trips, known, guess, is_taken = NESTS[name]
    found = certificates.nest_of(guessing(known, nest=guess), Counter(k, trips), [])
    assert found == (guess if is_taken else None)


@pytest.mark.parametrize(("known", "is_taken"), [(t.within(x, 4), True), (x >= 0, False)], ids=repr)
def test_a_simpler_term(known, is_taken):
    scope = guessing(known, simpler=t.ZERO, undivided=t.ZERO)
    assert certificates.undivided(scope, x // 4) is (t.ZERO if is_taken else x // 4)
    assert certificates.simplest(scope, x // 4) is (t.ZERO if is_taken else x // 4)


def test_a_simpler_term_is_specified_where_the_first_is():
    value = t.ite(x > 0, x, t.UNSPECIFIED)
    scope = structs.replace(guessing(t.eq(t.UNSPECIFIED, x), simpler=x), counts_digits=False)
    assert certificates.simplest(scope, value) is value


def row(number, element=None):
    return Choice(
        t.within(x - number, 1), t.call(Function("a"), t.integer(number)) if element is None else element
    )


def test_rows_are_joined_only_as_far_as_they_follow_the_pattern():
    scope = Scope(new_run(Prover(60), 22), Log())
    joined = first_that_holds(scope, [row(0), row(1), row(2), row(3, n)], lambda: m, t.TRUE)
    assert joined is t.ite(t.within(x, 3), t.call(Function("a"), x), t.ite(row(3).condition, n, m))


@pytest.mark.parametrize(("size", "is_covered"), [(3, True), (4, False)])
def test_what_lies_under_the_rows_is_dropped_only_if_they_cover_it(size, is_covered):
    scope, element = Scope(new_run(Prover(60), 22), Log()), t.call(Function("a"), x)
    joined = first_that_holds(scope, [row(0), row(1), row(2)], lambda: m, t.within(x, size))
    assert joined is (element if is_covered else t.ite(t.within(x, 3), element, m))


@pytest.mark.parametrize(
    "guess",
    [
        lambda at: (row(at), x + 1),
        lambda at: (row(at), at),
        lambda at: (row(at, n), x),
    ],
    ids=["another-position", "unsolved", "another-element"],
)
def test_a_wrong_pattern_joins_no_rows(guess):
    scope = guessing()
    scope.run.guesser.pattern = lambda first, second, position: guess(position)
    rows = [row(0), row(1), row(2)]
    chain = reduce(lambda rest, each: t.ite(*each, rest), reversed(rows), m)
    assert first_that_holds(scope, rows, lambda: m, t.TRUE) is chain
