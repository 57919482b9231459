"""A proof for any rank must never outlive a fault that some rank has."""

import pytest

from shapecheck import Layout, build, identity, rule, where
from shapecheck.core.verdict import Ledger
from shapecheck.rules.any_rank import obstacle_at_any_rank
from shapecheck.rules.derivation import Deriver
from shapecheck.smt.prover import Prover
from tests.rules.mutants import both_modes, contradict, mutants
from tests.rules.support import decided, table


def merge_pads(m, fault):
    inner = m.pad()
    outer = m.pad(inner, inner.value)
    low, high = inner.low + outer.low, inner.high + outer.high
    is_swapped = fault(inner.rank)
    low, high = where(is_swapped, high, low), where(is_swapped, low, high)
    m.replace(outer, build.cast(build.pad(inner.source, low, high, inner.value), outer.shape))


@rule("sound")
def sound(m):
    merge_pads(m, lambda rank: False)


@rule("wrong-on-the-fifth-axis")
def wrong_on_the_fifth_axis(m):
    merge_pads(m, lambda rank: identity(rank) >= 4)


@rule("wrong-from-rank-6")
def wrong_from_rank_6(m):
    merge_pads(m, lambda rank: m.case(rank >= 6))


@rule("wrong-from-rank-5-in-python")
def wrong_from_rank_5_in_python(m):
    merge_pads(m, lambda rank: bool(rank >= 5))


@rule("hides-that-it-needs-a-rank")
def hides_that_it_needs_a_rank(m):
    def fault(rank):
        try:
            return int(rank) >= 5
        except Exception:
            return False

    merge_pads(m, fault)


@rule("wrong-unless-its-own-inverse")
def wrong_unless_its_own_inverse(m):
    first = m.transpose()
    second = m.transpose(first)
    m.require("the permutations are equal", (first.permutation == second.permutation).all())
    m.replace(second, build.cast(first.source, second.shape))


@rule("wrong-for-tiled-axes-out-of-order")
def wrong_for_tiled_axes_out_of_order(m):
    pack = m.pack(padding=False)
    layout = Layout(pack.layout.tiled_axes.sorted(), pack.layout.tiles, pack.layout.permutation)
    m.replace(pack, build.pack(pack.source, pack.dest, layout))


@rule("wrong-where-an-axis-is-out-of-range")
def wrong_where_an_axis_is_out_of_range(m):
    """At a symbolic rank nothing is raised, so the faulty case seems not to fire."""

    def fault(rank):
        if not m.case(rank >= 5):
            return False
        try:
            identity(rank)[rank]
        except Exception:
            return True
        m.require("never", False)

    merge_pads(m, fault)


@rule("wrong-for-the-wider-of-two-types")
def wrong_for_the_wider_of_two_types(m):
    """Both cases name their scalars alike. With the bounds of the first, no three could differ."""
    element = m.choice(["i1", "i32"])
    a, b, c = (m.scalar(name, element=element) for name in "abc")
    differ = ~a.same_value(b) & ~b.same_value(c) & (~a.same_value(c) | (element == "i1"))
    m.require("the constants differ", a.is_constant & b.is_constant & c.is_constant & differ)
    moved = m.transpose(m.tensor("x", element=element))
    m.require("each size is 2", ((moved.source.shape == 2) & (moved.shape == 2)).all())
    m.require("the type stays", moved.has_type_of(moved.source))
    m.replace(moved, build.transpose(moved.source, moved.permutation) if element == "i1" else moved.source)


def test_the_rule_that_faults_are_planted_in_is_proved_for_any_rank():
    result = decided(sound)
    assert (result.verdict, result.ranks) == ("proved", "any")


@pytest.mark.parametrize(
    ("planted", "lowest_rank"),
    [
        (wrong_on_the_fifth_axis, 5),
        (wrong_from_rank_6, 6),
        (wrong_from_rank_5_in_python, 5),
        (hides_that_it_needs_a_rank, 5),
        (wrong_where_an_axis_is_out_of_range, 5),
        (wrong_unless_its_own_inverse, 3),
        (wrong_for_tiled_axes_out_of_order, 2),
        (wrong_for_the_wider_of_two_types, 2),
    ],
    ids=lambda each: getattr(each, "name", each),
)
def test_a_planted_fault_bounds_the_proof_until_a_higher_rank_refutes_it(planted, lowest_rank):
    below = decided(planted, max_rank=lowest_rank - 1)
    assert (below.verdict, below.ranks) == ("proved", lowest_rank - 1)
    assert f"stops at rank {lowest_rank - 1}" in below.detail
    assert decided(planted, max_rank=lowest_rank).verdict == "refuted"


@pytest.mark.parametrize(
    "misstep",
    [
        lambda m, cast: m.case(cast.rank >= 5) and cast.shape[cast.rank] is None,
        lambda m, cast: m.case(cast.rank >= 5) and (cast.shape == [1, 2, 3, 4, 5]) is None,
        lambda m, cast: m.case(cast.rank >= 5) and identity(cast.rank).concat([0]).mask(cast.rank) is None,
    ],
    ids=["axis out of range", "lengths differ", "axes repeat"],
)
def test_code_that_would_fail_at_a_high_rank_has_no_proof_for_any_rank(misstep):
    @rule("careless")
    def careless(m):
        cast = m.cast()
        misstep(m, cast)
        m.replace(cast, build.cast(cast.source, cast.shape))

    assert decided(careless).ranks == 4


def test_a_case_that_returns_early_must_still_keep_its_axes_in_range():
    @rule("careless")
    def careless(m):
        cast = m.cast()
        if m.case(cast.rank >= 5):
            cast.shape[cast.rank]
            return
        m.replace(cast, build.cast(cast.source, cast.shape))

    assert decided(careless).ranks == 4


@pytest.mark.parametrize(
    "guard",
    [
        lambda pad: (pad.low.attribute < 0).any(),
        lambda pad: (pad.shape == 1).all() & (pad.shape == 2).all(),
        lambda pad: pad.rank >= 9,
    ],
    ids=["never defined", "contradictory on each axis", "beyond the ranks tried"],
)
def test_a_rule_that_was_never_seen_to_fire_is_not_proved(guard):
    @rule("idle")
    def idle(m):
        pad = m.pad()
        m.require("something odd", guard(pad))
        m.replace(pad, build.pad(pad.source, pad.low, pad.high, pad.value, shape=pad.shape))

    assert decided(idle).verdict == "vacuous"


def test_contradictory_guards_give_no_proof_even_before_a_witness_is_asked_for():
    @rule("contradictory")
    def contradictory(m):
        cast = m.cast()
        m.require("both", (cast.shape == 1).all() & (cast.shape == 2).all())
        m.replace(cast, cast.source)

    assert obstacle_at_any_rank(Deriver(contradictory, Prover(60), 22), Ledger(), {}) is not None


def test_a_rule_that_fires_only_from_rank_3_still_gets_its_proof_for_any_rank():
    @rule("late")
    def late(m):
        cast = m.cast()
        m.require("it has three axes or more", cast.rank >= 3)
        m.replace(cast, build.cast(cast.source, cast.shape))

    assert decided(late).ranks == "any"


@pytest.mark.parametrize(
    ("name", "max_rank"), [("push-unpack-through-pad", 2), ("unpack-of-pack", 2), ("infer-unpack-shape", 3)]
)
def test_the_two_modes_agree_on_every_mutant(name, max_rank):
    outcomes = {site: both_modes(mutant, max_rank) for site, mutant in mutants(table()[name]).items()}
    assert not [site for site, found in outcomes.items() if contradict(*found)]
    assert (False, "refuted") in outcomes.values()


def test_cases_beyond_the_limit_are_not_taken_to_have_fixed_ranks(monkeypatch):
    monkeypatch.setattr("shapecheck.rules.any_rank._MAX_CASES", 1)

    @rule("free-only-at-last")
    def free_only_at_last(m):
        rank = m.choice((3, 3, None))
        cast = m.cast(m.tensor(rank=rank))
        is_wrong = rank is None and m.case(cast.rank >= 2)
        m.replace(cast, cast.source if is_wrong else build.cast(cast.source, cast.shape))

    assert decided(free_only_at_last).verdict == "refuted"
