"""For replay: pack and unpack."""

from __future__ import annotations

from msgspec import Struct

from shapecheck.concrete.arrays import np
from shapecheck.concrete.legality import (
    Complaints,
    Context,
    expect_count,
    expect_permutation,
    expect_type,
    static,
    verifies,
)
from shapecheck.concrete.machine import Machine, require_same_elements, runs
from shapecheck.concrete.numbers import ceildiv
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import Array, ConcreteTensor, Ints, Lookup, filled, is_inside
from shapecheck.concrete.wording import list_text, shape_text, size_text
from shapecheck.dialects.pack.op import Pack, Unpack
from shapecheck.ir import TensorType


def _verify_layout(op: Pack | Unpack, plain: TensorType, packed: TensorType, context: Context) -> Complaints:
    yield from expect_type("its result", op.result.type, "its destination", op.dest.type)
    if 0 in map(static if context.llvm >= 24 else context.constant, op.tiles):
        yield "it has a tile size of 0"
    axes = op.inner_dims_pos
    if len(set(axes)) != len(axes) or not all(0 <= axis < plain.rank for axis in axes):
        yield f"inner_dims_pos {list_text(axes)} does not name distinct axes of {plain}"
    if op.outer_dims_perm:
        yield from expect_permutation("outer_dims_perm", op.outer_dims_perm, plain.rank)
    yield from expect_count(op.tiles, len(axes), "tile size", f"inner_dims_pos {list_text(axes)}")
    if packed.rank != plain.rank + len(axes):
        yield f"{packed} has rank {packed.rank}, but tiling {plain} gives rank {plain.rank + len(axes)}"
    yield from _tile_sizes(op, packed, context)
    yield from _outer_sizes(op, plain, packed, context.llvm)


def _tile_sizes(op: Pack | Unpack, packed: TensorType, context: Context) -> Complaints:
    for axis, tile in enumerate(op.tiles, start=packed.rank - len(op.tiles)):
        size = packed.shape[axis]
        if context.llvm >= 20:
            agrees = size == static(tile)
        else:
            agrees = size is None or size == context.constant(tile)
        if not agrees:
            given = tile if isinstance(tile, int) else "an SSA value"
            yield f"axis {axis} of {packed} has size {size_text(size)}, but its tile size is {given}"


def _outer_sizes(op: Pack | Unpack, plain: TensorType, packed: TensorType, llvm: int) -> Complaints:
    tiles = dict(zip(op.inner_dims_pos, map(static, op.tiles)))
    for outer, axis in enumerate(op.outer_dims_perm or range(plain.rank)):
        size, tile, actual = plain.shape[axis], tiles.get(axis, 1), packed.shape[outer]
        if size is None or tile is None or actual is None:
            continue
        expected = ceildiv(size, tile)
        if actual < expected or (actual > expected and llvm >= 22):
            tiled = f" in tiles of {tile}" if axis in tiles else ""
            yield (
                f"axis {outer} of {packed} has size {actual},"
                f" but axis {axis} of {plain}{tiled} gives {expected}"
            )


@verifies(Pack)
def verify_pack(op: Pack, context: Context) -> Complaints:
    source, packed = op.source.tensor_type, op.dest.tensor_type
    yield from _verify_layout(op, source, packed, context)
    if op.padding is not None:
        yield from expect_type(
            "its padding value", op.padding.type, "an element of its source", source.element
        )
        return
    outer_sizes = dict(zip(op.outer_dims_perm or range(source.rank), packed.shape))
    for axis, operand in zip(op.inner_dims_pos, op.tiles):
        size, tile, outer = source.shape[axis], context.constant(operand), outer_sizes[axis]
        if size is None:
            continue
        undivided = f"the size {size} of axis {axis}, and there is no padding value"
        # A tile or an outer size of 0 makes MLIR's verifier divide by zero.
        if tile is not None and (tile == 0 or size % tile):
            yield f"the tile size {tile} does not divide {undivided}"
        if tile is None and outer is not None and context.llvm >= 19 and (outer == 0 or size % outer):
            yield f"{outer} tiles do not divide {undivided}"


@verifies(Unpack)
def verify_unpack(op: Unpack, context: Context) -> Complaints:
    yield from _verify_layout(op, op.dest.tensor_type, op.source.tensor_type, context)


class _Layout(Struct, frozen=True):
    tiles: dict[int, int]
    """By axis of the plain tensor."""
    split: Ints
    """The padded shape, with each tiled axis split in two where it stands."""
    order: Ints
    """The axis of `split` that each packed axis is."""
    padded: Ints


def _layout(op: Pack | Unpack, plain: Ints, packed: Ints, machine: Machine) -> _Layout:
    rank = len(plain)
    sizes = machine.integers(op.tiles, "a tile size")
    if min(sizes, default=1) <= 0:
        raise Undefined(f"the tile sizes {list_text(sizes)} include one that is not positive")
    tiles = dict(zip(op.inner_dims_pos, sizes))
    outer_axes = op.outer_dims_perm or range(rank)
    expected = (*(ceildiv(plain[axis], tiles.get(axis, 1)) for axis in outer_axes), *sizes)
    is_roomy = packed[rank:] == sizes and all(have >= need for have, need in zip(packed, expected))
    if packed != expected and not (machine.llvm <= 21 and is_roomy):
        role = "destination" if isinstance(op, Pack) else "source"
        raise Undefined(
            f"the shape {shape_text(plain)} packs to {shape_text(expected)},"
            f" but the {role} has the shape {shape_text(packed)}"
        )
    parts = [(axis, "outer") for axis in outer_axes] + [(axis, "tile") for axis in op.inner_dims_pos]
    extents = dict(zip(parts, packed))
    in_place = sorted(parts)
    return _Layout(
        tiles,
        split=tuple(extents[part] for part in in_place),
        order=tuple(map(in_place.index, parts)),
        padded=tuple(extents[axis, "outer"] * tiles.get(axis, 1) for axis in range(rank)),
    )


def _leading(array: Array, shape: Ints) -> Array:
    """A view of the first elements of each axis."""
    return array[tuple(slice(size) for size in shape) or ...]


@runs(Pack)
def pack(op: Pack, machine: Machine) -> ConcreteTensor:
    source, shape = machine.tensor(op.source), machine.tensor(op.dest).shape
    layout = _layout(op, source.shape, shape, machine)
    for axis, tile in layout.tiles.items():
        if op.padding is None and source.shape[axis] % tile:
            raise Undefined(
                f"the tile size {tile} does not divide the size {source.shape[axis]} of axis {axis},"
                " and there is no padding value"
            )
    require_same_elements(op, op.source)
    padding = None if op.padding is None else machine.scalar(op.padding)

    def whole() -> Array:
        if not all(shape):
            return filled(shape, None)
        padded = filled(layout.padded, padding)
        _leading(padded, source.shape)[...] = source.data
        return padded.reshape(layout.split).transpose(layout.order)

    def element(index: Ints) -> Lookup:
        split = iter([place for _, place in sorted(zip(layout.order, index))])
        plain = tuple(
            next(split) * layout.tiles[axis] + next(split) if axis in layout.tiles else next(split)
            for axis in range(len(source.shape))
        )
        return (yield source, plain) if is_inside(plain, source.shape) else padding

    return machine.build(op.result, shape, [source], whole, element)


@runs(Unpack)
def unpack(op: Unpack, machine: Machine) -> ConcreteTensor:
    source, shape = machine.tensor(op.source), machine.tensor(op.dest).shape
    layout = _layout(op, shape, source.shape, machine)
    require_same_elements(op, op.source)

    def whole() -> Array:
        padded = source.data.transpose(np.argsort(layout.order).tolist()).reshape(layout.padded)
        return _leading(padded, shape)

    def element(index: Ints) -> Lookup:
        split: list[int] = []
        for axis, place in enumerate(index):
            split += divmod(place, layout.tiles[axis]) if axis in layout.tiles else (place,)
        return (yield source, tuple(split[axis] for axis in layout.order))

    return machine.build(op.result, shape, [source], whole, element)
