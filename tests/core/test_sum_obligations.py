"""Each obligation, by a pair that is proved and a like one that only that obligation keeps from a proof."""

from itertools import product
from types import SimpleNamespace

import pytest

from shapecheck.core.sums.liberties import ALL, NONE, Liberty
from shapecheck.core.sums.refinement import Refiner
from shapecheck.search.guesses import Guesses
from shapecheck.symbolic import terms as t
from tests.core.folds import INIT, OTHER, PROVER, a, fold, j, k, liberties, loop, loops, m, n, op

NSW = ("nsw",)
NEGATIVE_ZERO, ONE = 0x80000000, 0x3F800000


def whole(name, **more):
    return fold(name, {k: n}, a(k), **more)


def backwards(name, **more):
    return fold(name, {k: n}, a(n - 1 - k), **more)


def padded(name, value, **more):
    return fold(name, {k: n + m}, t.ite(k < n, a(k), t.integer(value)), **more)


def tiled(step, init=INIT, around=lambda outer, tile: tile):
    """`step` is given what the outer loop holds, what the inner one holds, and the element."""

    def tile(outer):
        return around(outer, loop({k: 4}, lambda held: step(outer, held, a(4 * j + k)), outer, 4 * j + k < n))

    return loop({j: t.ceildiv(n, t.integer(4))}, tile, init)


def rem(_, held, element):
    """A step that is no sum."""
    return op("remsi", held, element)


def maybe(element, condition=m > 0):
    return t.ite(condition, element, t.UNSPECIFIED)


def pair(position=k, inits=(INIT, OTHER), extent=n):
    """Two accumulators that depend on each other."""
    return loops({k: extent}, lambda x, y: [op("remsi", y, a(position)), op("divsi", x, y)], inits)


SUM, CHAIN = whole("addi"), whole("remsi")
PAIRS = {
    "equal terms": (SUM, backwards("addi"), fold("addi", {k: n}, op("subi", 0, a(k)))),
    "equal inits": (SUM, backwards("addi"), backwards("addi", init=OTHER)),
    "before has no more": (padded("addi", 0), SUM, fold("addi", {k: n - 1}, a(k))),
    "after has no more": (SUM, padded("addi", 0), padded("addi", 1)),
    "no point in two links": (SUM, op("addi", whole("addi", init=0), INIT), op("addi", SUM, INIT)),
    "a repeated part counts twice": (
        SUM,
        op("addi", INIT, whole("addi", init=0)),
        whole("addi", init=op("addi", INIT, INIT)),
    ),
    "a maximum absorbs only its terms": (whole("maxsi"), padded("maxsi", INIT), padded("maxsi", OTHER)),
    "a maximum absorbs only where it has the term": (
        whole("maxsi", init=t.ite(m > 0, op("maxsi", INIT, OTHER), INIT)),
        t.ite(m > 0, padded("maxsi", OTHER, init=op("maxsi", INIT, OTHER)), whole("maxsi")),
        whole("maxsi", init=op("maxsi", INIT, OTHER)),
    ),
    "one combiner": (SUM, backwards("addi"), backwards("xori")),
    "specified terms": (fold("addi", {k: n}, maybe(a(k))), SUM, fold("addi", {k: n}, maybe(a(k), m > 1))),
    "specified padding": (SUM, padded("addi", 0), padded("addi", t.UNSPECIFIED)),
    "a promise keeps its order": (whole("addi", flags=NSW), backwards("addi"), backwards("addi", flags=NSW)),
    "no new promise": (SUM, backwards("addi"), whole("addi", flags=NSW)),
    "no new condition": (SUM, maybe(backwards("addi"), m >= 0), maybe(backwards("addi"))),
    "a bare call is no sum": (
        whole("addi", init=op("addi", maybe(INIT), OTHER).args[1]),
        backwards("addi", init=op("addi", maybe(INIT), OTHER).args[1]),
        backwards("addi", init=op("addi", maybe(INIT), OTHER)),
    ),
    "the total is kept": (
        SUM,
        loop({k: n}, lambda held: op("addi", t.ite(k < n, held, t.ZERO), a(k))),
        loop({k: n}, lambda held: op("addi", t.ite(k < 9, held, t.ZERO), a(k))),
    ),
    "the total is kept once": (
        SUM,
        backwards("addi"),
        loop({k: n}, lambda s: op("addi", op("addi", s, a(k)), s)),
    ),
    "the total is not repeated by an inner loop": (
        SUM,
        backwards("addi"),
        loop({k: n}, lambda held: fold("addi", {j: m + 1}, held, init=a(k))),
    ),
    "each branch is proved": (
        op("subi", 1, SUM),
        t.ite(m > 0, op("subi", 1, backwards("addi")), op("subi", 1, padded("addi", 1))),
        t.ite(m > 1, op("subi", 1, backwards("addi")), op("subi", 1, padded("addi", 1))),
    ),
    "a lemma holds only on its branch": (
        op("subi", t.ite(m > 0, OTHER, SUM), SUM),
        op("subi", t.ite(m > 0, OTHER, padded("addi", 1)), SUM),
        op("subi", t.ite(m > 0, op("subi", padded("addi", 1), 1), padded("addi", 1)), padded("addi", 1)),
    ),
    "what is around a sum": (
        op("subi", 1, SUM),
        op("subi", 1, backwards("addi")),
        op("subi", 2, backwards("addi")),
    ),
    "one fold on other arguments": (
        CHAIN,
        fold("remsi", {k: t.maximum(n, -m)}, a(k)),
        whole("remsi", init=OTHER),
    ),
    "one fold on other products": (
        whole("remsi", init=n * m),
        whole("remsi", init=n * t.maximum(m, -n)),
        whole("remsi", init=n * n),
    ),
    "run-time tiles cover everything": (
        SUM,
        *(
            fold("addi", {j: tiles, k: m + 1}, a(j * (m + 1) + k), where=j * (m + 1) + k < n)
            for tiles in (t.ceildiv(n, m + 1), n // (m + 1))
        ),
    ),
    "grouped steps are as specified": (
        fold("addf", {k: n}, op("addf", a(k), OTHER)),
        *(maybe(tiled(lambda _, s, x: op("addf", s, op("addf", x, OTHER))), m >= least) for least in (0, 1)),
    ),
    "two float sums added as they were": (
        op("addf", whole("addf"), fold("addf", {k: m}, OTHER, init=0)),
        *(
            op("addf", padded("addf", NEGATIVE_ZERO), fold("addf", {k: m + more}, OTHER, init=0))
            for more in (0, 1)
        ),
    ),
    "a sum with one more term is not its fold": (
        op("addi", whole("addi", flags=NSW), OTHER),
        backwards("addi", init=op("addi", INIT, OTHER)),
        whole("addi", flags=NSW),
    ),
    "written out": (fold("remsi", {k: 2}, a(k)), *(rem(0, rem(0, INIT, a(0)), a(last)) for last in (1, 2))),
    "steps keep their order": (CHAIN, tiled(rem), backwards("remsi")),
    "steps start alike": (CHAIN, tiled(rem), tiled(rem, OTHER)),
    "extra steps change nothing": (
        CHAIN,
        loop({k: n + m}, lambda held: t.ite(k < n, rem(0, held, a(k)), held)),
        fold("remsi", {k: n + m}, a(k)),
    ),
    "no step is lost": (CHAIN, tiled(rem), fold("remsi", {k: n - 1}, a(k))),
    "a step uses its own accumulator": (CHAIN, tiled(rem), tiled(lambda outer, _, x: rem(0, outer, x))),
    "a tile goes on from the last": (
        CHAIN,
        tiled(rem),
        loop({j: n}, lambda _: fold("remsi", {k: 1}, a(j), init=OTHER)),
    ),
    "a tile is not chosen by its accumulator": (
        loop({k: n}, lambda held: t.ite(held > 0, rem(0, held, a(k)), held)),
        tiled(lambda _, held, x: t.ite(held > 0, rem(0, held, x), held)),
        tiled(rem, around=lambda outer, tile: t.ite(outer > 0, tile, outer)),
    ),
    "both branches start alike": (
        CHAIN,
        fold(
            "remsi", {k: n - m}, a(m + k), init=t.ite(m > 0, fold("remsi", {k: t.minimum(m, n)}, a(k)), INIT)
        ),
        fold(
            "remsi", {k: n - m}, a(m + k), init=t.ite(m > 0, fold("remsi", {k: t.minimum(m, n)}, a(k)), OTHER)
        ),
    ),
    "a chained fold is as specified as it was": (
        CHAIN,
        fold("remsi", {k: n - 1}, a(1 + k), init=fold("remsi", {k: t.minimum(t.ONE, n)}, a(k))),
        fold("remsi", {k: n - 1}, a(1 + k), init=maybe(fold("remsi", {k: t.minimum(t.ONE, n)}, a(k)))),
    ),
    "the same accumulator": (pair()[0], *pair(extent=t.maximum(n, -m))),
    "accumulators are handed on in place": (
        pair(extent=n + m)[0],
        pair(n + k, pair(), m)[0],
        pair(n + k, pair()[::-1], m)[0],
    ),
    "every accumulator is handed on": (
        pair(extent=n + m)[0],
        pair(n + k, pair(), m)[0],
        pair(n + k, [pair()[0], OTHER], m)[0],
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_obligation(name):
    before, right, wrong = PAIRS[name]
    assert liberties(before, right, NONE) == NONE
    assert liberties(before, wrong) is None


def test_what_is_known_of_a_sum_carries_over_to_an_equal_one_and_no_further():
    refiner, facts = Refiner(Guesses(), NONE), PROVER.given([n >= 0, SUM > 0])
    assert refiner.proves_claim(facts, backwards("addi") > 0)
    assert not refiner.proves_claim(facts, backwards("addi") > 1)


FLOATS = whole("addf")
PRODUCTS = fold("addf", {k: n}, op("mulf", a(k), OTHER))
LIBERTIES = {
    "backwards": (FLOATS, backwards("addf"), {Liberty.REORDER}),
    "init last": (FLOATS, op("addf", whole("addf", init=NEGATIVE_ZERO), INIT), {Liberty.REORDER}),
    "grouped": (
        fold("addf", {k: 2 * n}, a(k)),
        fold("addf", {k: n}, op("addf", a(2 * k), a(2 * k + 1))),
        {Liberty.REORDER},
    ),
    "total last": (
        fold("addf", {k: 2 * n}, a(k)),
        loop({k: n}, lambda held: op("addf", fold("addf", {j: 2}, a(2 * k + j), NEGATIVE_ZERO), held)),
        {Liberty.REORDER},
    ),
    "zeros": (FLOATS, padded("addf", 0), {Liberty.PAD_WITH_ZERO}),
    "fused": (PRODUCTS, loop({k: n}, lambda held: op("fma", a(k), OTHER, held)), {Liberty.FUSE}),
}


@pytest.mark.parametrize("name", LIBERTIES)
def test_a_liberty_is_listed_and_can_be_withheld(name):
    before, after, needed = LIBERTIES[name]
    assert liberties(before, after) == liberties(after, before) == needed
    assert liberties(before, after, ALL - needed) is None


@pytest.mark.parametrize("allowed", [ALL, NONE])
@pytest.mark.parametrize("name", ["addf", "mulf"])
def test_no_liberty_covers_another_padding(name, allowed):
    assert liberties(whole(name), padded(name, ONE + 1), allowed) is None


def test_additions_outside_a_reduction_have_no_liberty():
    chains = (op("addf", op("addf", first, a(0)), last) for first, last in ((INIT, OTHER), (OTHER, INIT)))
    before, after = (op("divf", FLOATS, chain) for chain in chains)
    any_pair = SimpleNamespace(counterparts=product, reindexings=Guesses.reindexings)
    assert liberties(before, after, guesser=any_pair) is None
