"""For random programs: pack and unpack."""

from __future__ import annotations

from dataclasses import dataclass

from shapecheck.concrete.numbers import ceildiv
from shapecheck.concrete.tensors import Ints
from shapecheck.dialects.draft import Draft, StaticShape, recipe, result
from shapecheck.dialects.pack.op import Pack, Unpack
from shapecheck.ir import Mixed, Value


def _outer_dims_perm(draft: Draft, rank: int) -> tuple[int, ...]:
    return draft.axes(rank) if draft.chance(0.6) else ()


@dataclass(frozen=True)
class _Layout:
    inner_dims_pos: tuple[int, ...]
    outer_dims_perm: tuple[int, ...]
    tiles: tuple[Mixed, ...]
    packed: Ints
    static: StaticShape
    """Of the packed type."""


def _layout(draft: Draft, plain: Ints, is_padded: bool) -> _Layout:
    rank = len(plain)
    axes = draft.axes(rank, draft.between(int(draft.chance(0.95)), min(rank, 3)))
    sizes = [draft.pick([n for n in range(1, 6) if is_padded or plain[axis] % n == 0]) for axis in axes]
    tiles, permutation = dict(zip(axes, sizes)), _outer_dims_perm(draft, rank)
    has_spare_room = is_padded and draft.llvm <= 21
    outer = [
        ceildiv(plain[axis], tiles.get(axis, 1)) + (has_spare_room and draft.chance(0.15))
        for axis in permutation or range(rank)
    ]
    # Without a padding value, the verifier divides by a static outer size.
    static_outer = [size if size or is_padded else None for size in draft.hide(outer)]
    static_tiles = draft.hide(sizes)
    return _Layout(
        axes, permutation, draft.mixed(sizes, static_tiles), (*outer, *sizes), (*static_outer, *static_tiles)
    )


@recipe(weight=3)
def pack(draft: Draft) -> Value:
    source = draft.tensor(min_rank=1)
    padding = draft.scalar(source.element_type) if draft.chance(0.6) else None
    layout = _layout(draft, draft.shape(source), padding is not None)
    dest = draft.dest(layout.packed, source.element_type, layout.static)
    op = Pack(
        source=source,
        dest=dest,
        padding=padding,
        inner_dims_pos=layout.inner_dims_pos,
        tiles=layout.tiles,
        outer_dims_perm=layout.outer_dims_perm,
        results=result(dest.type),
    )
    return draft.add(op, layout.packed)


def _layout_of(draft: Draft, source: Value) -> tuple[_Layout, Ints]:
    """Reads an existing tensor as a packed one, and gives a shape that it unpacks to."""
    packed, static = draft.shape(source), source.tensor_type.shape
    count = draft.between(1, len(packed) // 2)
    rank = len(packed) - count
    axes, permutation = draft.axes(rank, count), _outer_dims_perm(draft, rank)
    outer, tiles = dict(zip(permutation or range(rank), packed)), dict(zip(axes, packed[rank:]))
    plain = tuple(
        outer[axis] * tiles[axis] - draft.between(0, tiles[axis] - 1) if axis in tiles else outer[axis]
        for axis in range(rank)
    )
    return _Layout(axes, permutation, draft.mixed(packed[rank:], static[rank:]), packed, static), plain


@recipe(weight=3)
def unpack(draft: Draft) -> Value:
    if draft.chance(0.6):
        source = draft.tensor(min_rank=2, max_rank=6, has_elements=True)
        layout, shape = _layout_of(draft, source)
    else:
        shape = draft.new_shape(min_rank=1)
        layout = _layout(draft, shape, is_padded=True)
        source = draft.shaped(layout.packed, draft.element, layout.static)
    dest = draft.dest(shape, source.element_type)
    op = Unpack(
        source=source,
        dest=dest,
        inner_dims_pos=layout.inner_dims_pos,
        tiles=layout.tiles,
        outer_dims_perm=layout.outer_dims_perm,
        results=result(dest.type),
    )
    return draft.add(op, shape)
