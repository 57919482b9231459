"""Pack and unpack."""

from __future__ import annotations

from shapecheck.concrete.integers import ceildiv
from shapecheck.concrete.legality.basics import (
    Check,
    Complaints,
    Context,
    expect_count,
    expect_permutation,
    expect_type,
    static,
)
from shapecheck.concrete.wording import list_text, size_text
from shapecheck.ir import Op, Pack, TensorType, Unpack


def _layout(op: Pack | Unpack, plain: TensorType, packed: TensorType, context: Context) -> Complaints:
    yield from expect_type("its result", op.result.type, "its destination", op.dest.type)
    if any(context.constant(tile) == 0 for tile in op.tiles):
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


def pack(op: Pack, context: Context) -> Complaints:
    source, packed = op.source.tensor_type, op.dest.tensor_type
    yield from _layout(op, source, packed, context)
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
        if tile is not None and size % tile:
            yield f"the tile size {tile} does not divide {undivided}"
        # An outer size of 0 makes MLIR's verifier divide by zero.
        if tile is None and outer is not None and context.llvm >= 19 and (outer == 0 or size % outer):
            yield f"{outer} tiles do not divide {undivided}"


def unpack(op: Unpack, context: Context) -> Complaints:
    yield from _layout(op, op.dest.tensor_type, op.source.tensor_type, context)


CHECKS: dict[type[Op], Check] = {Pack: pack, Unpack: unpack}
