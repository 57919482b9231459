"""The core is handed sums and guesses that no honest search would make."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shapecheck.core.sums.liberties import NONE
from shapecheck.core.sums.theorems import Theorem
from shapecheck.search.guesses import Guesses
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.rewriting import substitute
from shapecheck.symbolic.unrolling import Unroller
from tests.core.folds import INIT, PROVER, a, fold, j, k, liberties, m, n, op


def proves(before, after, guess=None):
    guesser = Guesses()
    if guess:
        guesser = SimpleNamespace(
            counterparts=Guesses.counterparts,
            reindexings=lambda old, new: (
                [guess(*old.counters, *new.counters)]
                if old.counters and new.counters
                else Guesses.reindexings(old, new)
            ),
        )
    return liberties(before, after, guesser=guesser) is not None


WHOLE = fold("addi", {k: n}, a(k))
BACKWARDS = fold("addi", {k: n}, a(n - 1 - k))
GUESSES = {
    "right": (BACKWARDS, lambda p, q: ([n - 1 - q], [n - 1 - p]), True),
    "terms-differ": (BACKWARDS, lambda p, q: ([q], [p]), False),
    "not-onto": (fold("addi", {k: n + 1}, a(k)), lambda p, q: ([q], [p]), False),
    "not-one-to-one": (fold("addi", {k: 2 * n}, a(k // 2)), lambda p, q: ([q // 2], [2 * p]), False),
    "links-nothing": (fold("addi", {k: n}, a(k + 1)), lambda p, q: ([-t.ONE], [-t.ONE]), False),
    "defined-by-itself": (
        BACKWARDS,
        lambda p, q: ([n - 1 - q], [n - 1 - p + t.minimum(q * q, t.ZERO)]),
        False,
    ),
}


@pytest.mark.parametrize("name", GUESSES)
def test_a_guess_is_checked(name):
    after, guess, holds = GUESSES[name]
    assert proves(WHOLE, after, guess) == holds


def test_a_theorem_applies_only_where_its_premises_hold():
    theorem = Theorem([k < n], (a(k), a(t.minimum(k, n))), NONE)

    def applies(fact, after):
        return theorem.applies(PROVER.given([fact]), (a(j), after), {j, k}.__contains__)

    assert applies(j < n, a(t.minimum(j, n)))
    assert not applies(j < n + 2, a(t.minimum(j, n)))
    assert not applies(j < n, a(t.minimum(j, m)))


def test_a_substitution_never_captures_a_counter():
    outer = substitute(fold("addi", {k: 2}, a(k + j)), {j: t.variable("fold.k0")})
    written_out = op("addi", op("addi", INIT, a(5)), a(6))
    assert substitute(Unroller(2)(outer), {t.variable("fold.k0"): t.integer(5)}) is written_out


@st.composite
def tilings(draw):
    """A nest of two loops over `a`, which is a tiling of one loop or nearly so."""
    tile, slip = draw(st.integers(1, 4)), st.sampled_from([0, 0, 0, 0, 1, -1])
    position = j * (tile + draw(slip)) + k + draw(slip)
    read = n - 1 - position if draw(st.booleans()) else position
    extents = [(j, t.ceildiv(n + draw(slip), t.integer(tile))), (k, tile + draw(slip))]
    return dict(draw(st.permutations(extents))), a(read), position < n + draw(slip)


@given(st.sampled_from(["addi", "maxsi", "remsi"]), tilings())
def test_a_tiling_is_proved_just_if_it_agrees_when_written_out(name, tiling):
    extents, term, where = tiling
    before, after = fold(name, {k: n}, a(k)), fold(name, extents, term, where=where)

    def terms_of(element, size):
        """For the two ops that commute, in no order."""
        element, found = Unroller(1000)(substitute(element, {n: t.integer(size)})), []
        while element is not INIT:
            total, added = sorted(element.args, key=lambda each: each.data.name == "a")
            element, found = total, [added.args[0].data, *found]
        return found if name == "remsi" else sorted(found)

    is_same = all(terms_of(before, size) == terms_of(after, size) for size in range(10))
    assert proves(before, after) == is_same
