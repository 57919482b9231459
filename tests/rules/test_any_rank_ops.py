"""Concat, broadcast and extract at a symbolic rank: sound rules are proved, and planted faults are not."""

import numpy as np
import pytest

from shapecheck import InputError, build, identity, repeat, rule, where
from tests.rules.support import decided


def swap_inputs(is_swapped):
    def function(m):
        concat = m.concat(m.tensor(), m.tensor())
        inputs = concat.inputs[::-1] if m.case(is_swapped(concat)) else concat.inputs
        m.replace(concat, build.concat(inputs, concat.axis, shape=concat.shape))

    return function


def slice_of_concat(offset):
    def function(m):
        concat = m.concat(m.tensor(), m.tensor())
        first, second = concat.inputs
        window = m.extract_slice(concat, rank_reducing=False)
        m.require("no size is static", (concat.shape.is_static | second.shape.is_static).none())
        m.require("each stride is 1", (window.strides.constant == 1).all())
        m.assume("it starts in the second input", window.offsets[concat.axis] >= first.sizes[concat.axis])
        offsets = window.offsets - repeat(0, concat.rank).put([concat.axis], offset(concat))
        m.replace(window, build.extract_slice(second, offsets, window.slice_sizes))

    return function


def concat_along(axis):
    def function(m):
        concat = m.concat(m.tensor(), m.tensor())
        m.replace(concat, build.concat(concat.inputs, axis(m, concat), shape=concat.shape))

    return function


def extract_first(is_wrong):
    def function(m):
        source = m.tensor()
        element = m.extract(source)
        m.require("all axes have one element", ((source.shape == 1) | is_wrong(source.rank)).all())
        m.replace(element, build.extract(source, repeat(0, source.rank)))

    return function


def extract_last(is_past_the_end):
    def function(m):
        fill = m.fill()
        element = m.extract(fill)
        m.replace(element, build.extract(fill, fill.sizes - where(is_past_the_end(fill.rank), 0, 1)))

    return function


def merge_broadcasts(is_forgotten):
    def function(m):
        first = m.broadcast()
        second = m.broadcast(first)
        added = second.dimensions.concat(second.kept[first.dimensions])
        merged = build.broadcast(first.source, added, second.init, kept=second.kept[first.kept])
        m.replace(second, second.init if m.case(is_forgotten(second)) else merged)

    return function


def broadcast_again(dimensions, guard=lambda broadcast: True):
    def function(m):
        broadcast = m.broadcast()
        m.require("the guard", guard(broadcast))
        m.replace(broadcast, build.broadcast(broadcast.source, dimensions(m, broadcast), broadcast.init))

    return function


def broadcast_of_fill(axes):
    """Builds a broadcast whose added axes are a list, into an init of any rank."""

    def function(m):
        fill = m.fill()
        m.require("it has two axes", fill.rank >= 2)
        small = build.fill(fill.value, build.empty(fill.init.sizes[1 : fill.rank - 1]))
        m.replace(fill, build.broadcast(small, axes(m, fill.rank), fill.init))

    return function


def cast_up_to_first(slack):
    def function(m):
        cast = m.cast()
        is_early = identity(cast.rank) < (~cast.shape.is_static).first() + slack(cast.rank)
        claimed = where(is_early, cast.shape.or_else(1).attribute, cast.shape)
        m.replace(cast, build.cast(build.cast(cast.source, claimed), cast.shape))

    return function


def zero_some_pads(is_skipped):
    """Drops the low pads of two selected axes, which is right where the guard has seen both."""

    def function(m):
        pad = m.pad()
        axes = m.selection(2, pad.rank)
        m.require("they are 0", ((pad.low[axes].constant == 0) | is_skipped(axes)).all())
        new = build.pad(pad.source, pad.low.put(axes, 0), pad.high, pad.value)
        m.replace(pad, build.cast(new, pad.shape))

    return function


def only_from_rank_5(m, rank, wrong, right):
    return wrong if m.case(rank >= 5) else right


def is_listed(concat):
    try:
        return {2: True}[concat.axis]
    except Exception:
        return False


def is_square(broadcast):
    return (broadcast.dimensions.length == 1) & (broadcast.shape == 2).all()


SOUND = {
    "concat again": swap_inputs(lambda concat: False),
    "slice of concat": slice_of_concat(lambda concat: concat.inputs[0].sizes[concat.axis]),
    "extract the only element": extract_first(lambda rank: False),
    "extract the last element": extract_last(lambda rank: False),
    "merge broadcasts": merge_broadcasts(lambda broadcast: False),
    "broadcast again": broadcast_again(lambda m, broadcast: broadcast.dimensions),
    "broadcast again in order": broadcast_again(lambda m, broadcast: broadcast.dimensions.sorted()),
    "broadcast at both ends": broadcast_of_fill(lambda m, rank: [rank - 1, 0]),
    "static up to the first ?": cast_up_to_first(lambda rank: 0),
    "selected axes": zero_some_pads(lambda axes: False),
}

FAULTY = {
    "inputs swapped from rank 5": (swap_inputs(lambda concat: concat.rank >= 5), 5),
    "inputs swapped on the third axis": (swap_inputs(lambda concat: concat.axis == 2), 3),
    "inputs swapped on an inner axis": (
        swap_inputs(lambda concat: (concat.axis > 0) & (concat.rank - 1 > concat.axis)),
        3,
    ),
    "inputs swapped by Python's in": (swap_inputs(lambda concat: concat.axis in (2, 3)), 3),
    "inputs swapped if an int": (swap_inputs(lambda each: isinstance(each.axis, int) and each.axis == 2), 3),
    "inputs swapped by the axis as text": (swap_inputs(lambda concat: f"{concat.axis}" == "2"), 3),
    "inputs swapped by the axis as a key": (swap_inputs(is_listed), 3),
    "offset of the first axis": (slice_of_concat(lambda concat: concat.inputs[0].sizes[0]), 2),
    "joined along the first axis": (concat_along(lambda m, concat: 0), 2),
    "joined past the last axis": (
        concat_along(lambda m, concat: only_from_rank_5(m, concat.rank, concat.rank, concat.axis)),
        5,
    ),
    "another element on the fifth axis": (extract_first(lambda rank: identity(rank) == 4), 5),
    "out of bounds on the fifth axis": (extract_last(lambda rank: identity(rank) == 4), 5),
    "broadcast lost from rank 3": (merge_broadcasts(lambda broadcast: broadcast.rank >= 3), 3),
    "another axis added from rank 3": (
        broadcast_again(lambda m, each: [0] if m.case(each.rank >= 3) else each.dimensions, is_square),
        3,
    ),
    "axes mirrored": (
        broadcast_again(
            lambda m, each: identity(each.dimensions.length), lambda each: (each.shape == 2).all()
        ),
        2,
    ),
    "an inner axis added from rank 5": (
        broadcast_of_fill(lambda m, rank: [only_from_rank_5(m, rank, rank - 2, rank - 1), 0]),
        5,
    ),
    "the first ? made static from rank 5": (cast_up_to_first(lambda rank: where(rank >= 5, 1, 0)), 5),
    "the fourth axis selected": (zero_some_pads(lambda axes: axes == 3), 4),
    "an inner pair selected": (zero_some_pads(lambda axes: axes[0] > 0), 3),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_rule_is_proved_for_any_rank(name):
    result = decided(rule("sound")(SOUND[name]))
    assert (result.verdict, result.ranks) == ("proved", "any"), result.detail


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_bounds_the_proof_until_its_rank_refutes_it(name):
    function, lowest_rank = FAULTY[name]
    below = decided(rule("faulty")(function), max_rank=lowest_rank - 1)
    assert (below.verdict, below.ranks) == ("proved", lowest_rank - 1)
    assert decided(rule("faulty")(function), max_rank=lowest_rank, any_rank=False).verdict == "refuted"


@pytest.mark.parametrize(
    "misstated",
    [
        lambda each: each.kept[1:],
        lambda each: each.kept.shifted(each.rank),
        lambda each: identity(each.kept.length),
        lambda each: each.kept[1:].concat(each.kept[:1]),
    ],
    ids=["too few", "out of range", "among the added", "out of order"],
)
def test_the_kept_axes_of_a_new_broadcast_are_checked_even_where_the_rule_gives_up(misstated):
    @rule("careless")
    def careless(m):
        old = m.broadcast()
        if m.case((old.rank >= 3) & (old.source.rank >= 2)):
            build.broadcast(old.source, old.dimensions, old.init, kept=misstated(old))
            return
        m.replace(old, build.broadcast(old.source, old.dimensions, old.init))

    assert decided(careless, max_rank=2).ranks == 2
    with pytest.raises(InputError, match=r"a broadcast that adds the axes .* does not keep"):
        decided(careless, max_rank=3)


def test_the_kept_axes_of_an_invalid_broadcast_are_not_taken_on_trust():
    @rule("careless")
    def careless(m):
        old = m.broadcast()
        if m.case(old.rank >= 3):
            new = build.broadcast(old.source, old.dimensions.shifted(old.rank), old.init)
            m.require("it keeps other axes", new.kept.length != old.kept.length)
            m.replace(old, new)
        else:
            m.replace(old, build.broadcast(old.source, old.dimensions, old.init))

    assert decided(careless, max_rank=3).kind == "invalid-ir"


def test_a_slice_keeps_each_axis_in_its_place_only_if_it_drops_none():
    @rule("first-axes")
    def first_axes(m):
        window = m.extract_slice(m.empty())
        m.require("it drops one axis at most", window.rank + 1 >= window.source.rank)
        m.replace(window, build.empty(window.slice_sizes[: window.rank]))

    assert decided(first_axes).verdict == "refuted"


def test_at_a_concrete_rank_the_axes_of_a_concat_and_a_broadcast_are_python_numbers():
    seen = set()

    @rule("looks")
    def looks(m):
        broadcast = m.broadcast(m.tensor(rank=1), m.tensor("init", rank=2))
        concat = m.concat(broadcast)
        seen.add((concat.axis, *broadcast.dimensions, *broadcast.kept))
        m.replace(concat, build.concat(concat.inputs, np.int64(concat.axis), shape=concat.shape))

    assert decided(looks).verdict == "proved"
    assert seen == {(0, 0, 1), (0, 1, 0), (1, 0, 1), (1, 1, 0)}
    assert {type(axis) for axes in seen for axis in axes} == {int}
