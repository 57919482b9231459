"""What the words of the rule language mean, judged by verdicts that the interpreter has replayed."""

import pytest

from shapecheck import build, ir, minimum, repeat, rule
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.padding.op import Pad
from tests.rules.support import decided


def verdict(function, **options):
    result = decided(rule("r", max_rank=2)(function), **options)
    return result.kind or result.verdict


def test_equal_types_do_not_make_equal_sizes_but_an_assumption_does():
    def refill(m, assumes=False):
        fill, other = m.fill(), m.tensor("other")
        m.require("the types are equal", other.has_type_of(fill))
        if assumes:
            m.assume("the sizes are equal", (other.sizes == fill.sizes).all())
        m.replace(fill, build.fill(fill.value, other))

    assert verdict(refill) == "shape"
    result = decided(rule("r")(lambda m: refill(m, assumes=True)))
    assert (result.ranks, result.assumptions) == ("any", ("the sizes are equal",))


@pytest.mark.parametrize(("same", "expected"), [("same_value", "proved"), ("attribute", "value")])
def test_the_same_ssa_value_is_equal_and_two_question_marks_need_not_be(same, expected):
    def reuse(m):
        first = m.extract_slice(rank_reducing=False)
        second = m.extract_slice(first.source, rank_reducing=False)
        for name in ("slice_sizes", "strides"):
            m.require(name, getattr(first, name).same_value(getattr(second, name)).all())
        m.require("the types are equal", first.has_type_of(second))
        if same == "same_value":
            m.require("offsets", first.offsets.same_value(second.offsets).all())
        else:
            m.require("offsets", (first.offsets.attribute == second.offsets.attribute).all())
        m.replace(second, first)

    assert verdict(reuse) == expected


def test_a_counterexample_uses_one_argument_twice_where_the_guard_asks_for_that():
    @rule("r")
    def drop(m):
        pad = m.pad()
        m.require(
            "both pads are one operand", (pad.low.same_value(pad.high) & ~pad.low.constant.is_static).all()
        )
        m.replace(pad, build.cast(pad.source, pad.shape))

    (pad,) = decided(drop).counterexample.before.body.ops
    assert isinstance(pad.low[0], ir.Value) and pad.low == pad.high


def test_a_counterexample_has_an_ssa_constant_where_the_fault_needs_one():
    @rule("r")
    def drop(m):
        pad = m.pad()
        is_operand_1 = (pad.low.constant == 1) & ~pad.low.is_static
        m.require("odd pads", (((pad.low.attribute == 0) | is_operand_1) & (pad.high.attribute == 0)).all())
        m.replace(pad, build.cast(pad.source, pad.shape))

    assert [type(op) for op in decided(drop).counterexample.before.body.ops] == [Constant, Pad]


@pytest.mark.parametrize(
    ("offset", "expected"),
    [
        (lambda size: size - size, "proved"),
        (lambda size: minimum(size, 0), "proved"),
        (lambda size: size % (size + 1) - size, "proved"),
        (lambda size: size // size * 0, "undefined-behavior"),
    ],
)
def test_index_arithmetic_is_checked_even_where_it_cancels(offset, expected):
    def whole(m):
        cast = m.cast()
        m.require("it is dynamic", cast.shape.is_static.none())
        sizes = build.dims(cast.source)
        m.replace(cast, build.extract_slice(cast.source, offset(sizes), sizes))

    assert verdict(whole) == expected


def test_an_op_that_is_built_and_not_used_must_still_be_valid():
    def wasteful(m):
        cast = m.cast()
        build.cast(cast.source, repeat(1, cast.rank + 1))
        m.replace(cast, build.cast(cast.source, cast.shape))

    assert verdict(wasteful) == "invalid-ir"


def test_each_replacement_is_checked():
    def both(m):
        first = m.pad()
        second = m.pad(first.source, first.value)
        m.replace(first, build.pad(first.source, first.low, first.high, first.value, shape=first.shape))
        m.replace(second, build.pad(second.source, second.high, second.low, second.value, shape=second.shape))

    assert verdict(both) == "value"


def test_dropped_axes_are_covered_unless_the_match_rules_them_out():
    def same_rank(m, rank_reducing):
        part = m.extract_slice(rank_reducing=rank_reducing)
        m.replace(part, build.extract_slice(part.source, part.offsets, part.slice_sizes, part.strides))

    assert verdict(lambda m: same_rank(m, True)) == "invalid-ir"
    assert verdict(lambda m: same_rank(m, False)) == "proved"


def test_older_releases_let_an_unpack_shrink_an_untiled_axis():
    def untiled(m):
        unpack = m.unpack()
        m.require("it has no tiles", unpack.layout.tiles.length == 0)
        m.require("it does not permute", unpack.layout.permutation.is_identity)
        m.require("the types are equal", unpack.has_type_of(unpack.source))
        m.replace(unpack, unpack.source)

    assert (verdict(untiled), verdict(untiled, llvm=21)) == ("proved", "shape")


def test_a_fault_that_needs_a_large_tile_is_found():
    def large(m):
        pack = m.pack(padding=True)
        m.require("some tile is large", (pack.layout.tiles.attribute > 100).any())
        m.replace(pack, build.pack(pack.source, pack.dest, pack.layout, build.zero()))

    assert verdict(large) == "value"


def test_a_static_size_of_the_replaced_op_is_an_attribute_and_no_use_of_it():
    def refill(m):
        pad = m.pad((fill := m.fill()), fill.value)
        m.require("the result is static", pad.shape.is_static.all())
        m.replace(pad, build.fill(fill.value, build.empty(pad.sizes)))

    assert verdict(refill) == "proved"


def test_a_guard_may_divide_by_a_negative_constant():
    def unit(m):
        part = m.extract_slice(rank_reducing=False)
        m.require("each stride divides 1", (1 % part.strides.constant == 0).all())
        m.require("the source is dynamic", part.source.shape.is_static.none())
        m.replace(part, build.extract_slice(part.source, part.offsets, part.slice_sizes, 1))

    assert verdict(unit) in ("undefined-behavior", "value")


def test_a_copy_may_spread_a_source_of_rank_0_and_may_be_unsigned():
    def spread(m):
        copy = m.copy()
        m.replace(copy, build.cast(copy.source, copy.shape))

    def signed(m):
        copy = m.copy(m.tensor(element="i8"), m.tensor("init", element="i32"))
        m.replace(copy, build.copy(copy.source, copy.init))

    assert (verdict(spread), verdict(signed)) == ("invalid-ir", "value")


def test_a_broadcast_may_list_its_axes_in_any_order():
    def ordered(m):
        broadcast = m.broadcast(m.tensor(rank=0), m.tensor("init", rank=2))
        m.replace(broadcast, build.broadcast(broadcast.source, [broadcast.dimensions[0], 1], broadcast.init))

    assert verdict(ordered) == "invalid-ir"


def test_a_rule_of_one_rank_is_not_said_to_hold_for_any():
    @rule("r")
    def fixed(m):
        cast = m.cast(m.tensor(rank=6))
        m.replace(cast, build.cast(cast.source, cast.shape))

    assert decided(fixed).ranks == 6
