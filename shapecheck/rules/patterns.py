"""Matches each op in its most general form: whatever its verifier leaves open is an unknown."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.dialects.moves import op as moves_op
from shapecheck.dialects.padding import op as padding_op
from shapecheck.dialects.padding.symbolic import padded_sizes
from shapecheck.dialects.reshapes import op as reshapes_op
from shapecheck.dialects.reshapes.symbolic import collapsed_sizes
from shapecheck.rules import build
from shapecheck.rules import values as v
from shapecheck.rules.applying import as_sizes
from shapecheck.rules.conditions import Condition
from shapecheck.rules.inputs import operands, with_rank
from shapecheck.rules.layouts import Layout, MatchedLayout, as_layout
from shapecheck.rules.numbers import Dim
from shapecheck.rules.trace import Trace
from shapecheck.rules.unknowns import (
    concrete_rank,
    count_up_to,
    free_rank,
    permutation_of,
    reassociation,
    selection_of,
    unknown_sizes,
    unknown_terms,
    with_unknown_flags,
)
from shapecheck.rules.values import Scalar, Tensor, is_open, meaning_of, name_of, rank_of, shaped
from shapecheck.rules.vectors import Axes, OrderedAxes, Vector, terms_of, vec_of
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Size, Sizes, values
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose


def _indices(trace: Trace, name: str, rank: Term) -> Vector:
    return Vector(operands(trace, name, unknown_sizes(name, rank)))


def _any_type(name: str, shape: Vec[Term]) -> Vector:
    return Vector(with_unknown_flags(f"{name}.result", shape).map(Dim))


def _put(whole: Vec[Size], axes: Vec[Term], some: Vec[Size]) -> Sizes:
    return Vec(
        whole.length,
        lambda axis: choose(axes.contains(axis), lambda: some.at(axes.slot(axis)), lambda: whole.at(axis)),
    )


def cast(trace: Trace, source: Tensor) -> v.Unary:
    return build.cast(source, _any_type(trace.unique("cast."), meaning_of(source).shape))


def pad(trace: Trace, source: Tensor, value: Scalar) -> v.Pad:
    name, rank = trace.unique("pad."), rank_of(source)
    low, high = _indices(trace, f"{name}.low", rank), _indices(trace, f"{name}.high", rank)
    shape = _any_type(name, values(padded_sizes(meaning_of(source).sizes, as_sizes(low), as_sizes(high))))
    nofold = Condition(t.variable(f"%{name}.nofold", boolean=True))
    return build.pad(source, low, high, value, shape=shape, nofold=nofold)


def _layout(trace: Trace, name: str, rank: Term, count: Term, inner: Sizes | None = None) -> Layout:
    tiled, untiled = selection_of(trace, f"{name}.tiled", rank, count)
    tiles = unknown_sizes(f"{name}.tile", rank).take(tiled)
    if inner is not None:
        # Before LLVM 20, a tile and its inner size need not both be static.
        tiles = inner.zip(
            tiles, lambda size, tile: size if trace.run.llvm >= 20 else Size(size.value, tile.static)
        )
    order = permutation_of(trace, f"{name}.order", rank)
    given = Vector(operands(trace, f"{name}.tile", tiles, tiled, rank))
    return MatchedLayout(Axes(tiled), given, Axes(order), Axes(untiled))


def _other_side(trace: Trace, name: str, sizes: Vec[Term], layout: Layout) -> Sizes:
    """By axis, the outer sizes that go with unpacked ones, or the reverse. Only untiled ones are known."""
    free = unknown_terms(name, sizes.length)
    if trace.run.llvm < 22:
        return with_unknown_flags(name, free)
    is_tiled = terms_of(layout.tiled_axes).contains
    return with_unknown_flags(
        name, Vec(sizes.length, lambda at: t.ite(is_tiled(at), free.at(at), sizes.at(at)))
    )


def _packed_sizes(trace: Trace, packed: Tensor, plain: Tensor, layout: Layout) -> Sizes:
    outer = _other_side(trace, f"{name_of(packed)}.size", meaning_of(plain).shape, layout)
    inner = as_sizes(layout.tiles)
    if trace.run.llvm < 20:
        inner = with_unknown_flags(f"{name_of(packed)}.inner", values(inner))
    return outer.take(terms_of(layout.permutation)).concat(inner)


def _fit(trace: Trace, plain: Tensor, packed: Tensor, layout: Layout | None, name: str) -> Layout:
    """Finds a layout unless there is one, and gives their sizes to the tensors that are open."""
    if layout is None and is_open(plain) and not is_open(packed):
        total = rank_of(packed)
        count = count_up_to(trace, total, times=2)
        layout = _layout(
            trace, name, total - count, count, meaning_of(packed).sizes.window(total - count, count)
        )
    elif layout is None:
        rank = rank_of(plain)
        count = count_up_to(trace, rank) if is_open(packed) else rank_of(packed) - rank
        trace.given((count >= 0) & (count <= rank))
        layout = _layout(trace, name, rank, count)
    layout = as_layout(layout)
    rank, count = terms_of(layout.permutation).length, terms_of(layout.tiled_axes).length
    trace.given(t.eq(vec_of(layout.tiles).length, count))
    if is_open(plain) and not is_open(packed):
        trace.given(t.eq(rank_of(packed), rank + count))
        outer = values(as_sizes(layout.outer(packed.shape)))
        shaped(plain, lambda: _other_side(trace, f"{name_of(plain)}.size", outer, layout))
    trace.given(t.eq(meaning_of(with_rank(plain, rank)).rank, rank))
    shaped(packed, lambda: _packed_sizes(trace, packed, plain, layout))
    return layout


def pack(trace: Trace, source: Tensor, dest: Tensor, layout: Layout | None, padding: Scalar | None) -> v.Pack:
    return build.pack(source, dest, _fit(trace, source, dest, layout, trace.unique("pack.")), padding)


def unpack(trace: Trace, source: Tensor, dest: Tensor, layout: Layout | None) -> v.Unpack:
    return build.unpack(source, dest, _fit(trace, dest, source, layout, trace.unique("unpack.")))


def _kept(trace: Trace, name: str, rank: Term, count: Term) -> Axes | None:
    trace.given(count <= rank)
    if count is rank:
        return None
    return OrderedAxes(selection_of(trace, f"{name}.kept", rank, count, in_order=True)[0])


def extract_slice(trace: Trace, source: Tensor, rank_reducing: bool) -> v.Slice:
    name, rank = trace.unique("slice."), rank_of(source)
    kept = _kept(trace, name, rank, count_up_to(trace, rank) if rank_reducing else rank)
    offsets, sizes, strides = (
        _indices(trace, f"{name}.{part}", rank) for part in ("offset", "size", "stride")
    )
    return build.extract_slice(source, offsets, sizes, strides, kept=kept)


def insert_slice(trace: Trace, source: Tensor, dest: Tensor, rank_reducing: bool) -> v.InsertSlice:
    name = trace.unique("insert.")
    if is_open(dest) and not is_open(source):
        with_rank(dest, free_rank(trace, rank_of(source)) if rank_reducing else rank_of(source))
    rank = rank_of(dest)
    if not rank_reducing:
        trace.given(t.eq(meaning_of(with_rank(source, rank)).rank, rank))
    elif is_open(source):
        with_rank(source, count_up_to(trace, rank))
    kept = _kept(trace, name, rank, rank_of(source)) if rank_reducing else None
    given = meaning_of(source).sizes
    given = given if kept is None else _put(Vec.repeat(Size.fixed(1), rank), terms_of(kept), given)
    offsets, strides = (_indices(trace, f"{name}.{part}", rank) for part in ("offset", "stride"))
    sizes = Vector(operands(trace, f"{name}.size", given))
    return build.insert_slice(source, dest, offsets, sizes, strides, kept=kept)


def transpose(trace: Trace, source: Tensor, init: Tensor) -> v.Transpose:
    if not is_open(init):
        with_rank(source, rank_of(init))
    order = permutation_of(trace, "transpose", rank_of(source))
    return build.transpose(source, Axes(order), shaped(init, lambda: meaning_of(source).sizes.take(order)))


def copy(trace: Trace, source: Tensor, init: Tensor) -> v.Copy:
    if not (is_open(source) and trace.chooser.choose((False, True))):
        known, other = (init, source) if is_open(source) else (source, init)
        shape = meaning_of(known).shape
        if is_open(source) or not trace.fork(t.eq(shape.length, 0)):
            shaped(other, lambda: with_unknown_flags(f"{name_of(other)}.size", shape))
    # A source of rank 0 is spread over an init of any rank.
    with_rank(source, t.ZERO)
    return build.copy(
        source, init, unsigned=source.element != init.element and trace.chooser.choose((False, True))
    )


def broadcast(trace: Trace, source: Tensor, init: Tensor) -> v.Broadcast:
    small = rank_of(source)
    concrete_rank(small, moves_op.Broadcast.mnemonic)
    rank = free_rank(trace, small) if is_open(init) else rank_of(init)
    trace.given(small <= rank)
    kept, added = selection_of(trace, "broadcast", rank, small, in_order=True)
    shaped(init, lambda: _put(unknown_sizes(f"{name_of(init)}.size", rank), kept, meaning_of(source).sizes))
    return build.broadcast(source, Axes(added.take(permutation_of(trace, "added", added.length))), init)


def collapse_shape(trace: Trace, source: Tensor) -> v.Reshape:
    rank = concrete_rank(rank_of(source), reshapes_op.CollapseShape.mnemonic)
    return build.collapse_shape(source, reassociation(trace, rank, trace.chooser.choose(range(rank + 1))))


def expand_shape(trace: Trace, source: Tensor) -> v.ExpandShape:
    name, op = trace.unique("expand."), reshapes_op.ExpandShape.mnemonic
    least = None if is_open(source) else concrete_rank(rank_of(source), op)
    rank = concrete_rank(free_rank(trace, t.integer(least or 0)), op)
    groups = reassociation(trace, rank, trace.chooser.choose(range(rank + 1)) if least is None else least)
    sizes = _indices(trace, f"{name}.size", t.integer(rank))
    return build.expand_shape(shaped(source, lambda: collapsed_sizes(as_sizes(sizes), groups)), groups, sizes)


def concat(trace: Trace, inputs: Sequence[Tensor]) -> v.Concat:
    first = next((each for each in inputs if not is_open(each)), inputs[0])
    axis = trace.chooser.choose(range(concrete_rank(rank_of(first), padding_op.Concat.mnemonic)))
    for each in inputs:
        trace.given(t.eq(meaning_of(with_rank(each, rank_of(first))).rank, rank_of(first)))
    shape = list(meaning_of(first).shape)
    shape[axis] = t.total(meaning_of(each).shape.at(axis) for each in inputs)
    return build.concat(inputs, axis, shape=_any_type(trace.unique("concat."), Vec.of(shape)))


def extract(trace: Trace, source: Tensor) -> Scalar:
    name = f"{trace.unique('extract.')}.i"
    positions = unknown_terms(name, rank_of(source)).map(lambda position: Size(position, t.FALSE))
    return build.extract(source, Vector(operands(trace, name, positions)))
