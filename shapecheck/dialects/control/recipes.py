"""For random programs: branches and loops."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from shapecheck.dialects.affine.op import Affine
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.arith.recipes import apply, expression
from shapecheck.dialects.control.op import For, Forall, If
from shapecheck.dialects.draft import Draft, recipe, result
from shapecheck.dialects.moves.op import Transpose
from shapecheck.dialects.moves.recipes import transpose
from shapecheck.dialects.padding.recipes import pad
from shapecheck.dialects.reshapes.op import Cast
from shapecheck.dialects.reshapes.recipes import cast
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice, ParallelInsertSlice
from shapecheck.dialects.slices.recipes import insert_slice
from shapecheck.ir import (
    I1,
    INDEX,
    AffineBinary,
    AffineDim,
    AffineMap,
    AffineSymbol,
    Mixed,
    TensorType,
    Value,
)

_TILE_SIZE = AffineMap(
    1, 2, (AffineSymbol(0), AffineBinary("+", AffineSymbol(1), AffineBinary("*", AffineDim(0), -1)))
)
"""Of the offset, the full tile and the size of the axis."""

_OFFSET = AffineMap(1, 1, (AffineBinary("*", AffineDim(0), AffineSymbol(0)),))

_TILE_COUNT = AffineMap(0, 2, (AffineBinary("ceildiv", AffineSymbol(0), AffineSymbol(1)),))


@recipe()
def if_(draft: Draft) -> Value:
    fallback = draft.tensor()
    type = TensorType((None,) * fallback.tensor_type.rank, fallback.element_type)
    shapes = []

    def branch() -> list[Value]:
        value = draft.pick((pad, insert_slice, transpose, cast))(draft)
        if (value.tensor_type.rank, value.element_type) != (type.rank, type.element):
            value = fallback
        shapes.append(draft.shape(value))
        return [value if value.type == type else draft.emit(Cast(source=value, results=result(type)))]

    if draft.chance(0.5):
        is_taken = draft.chance(0.5)
        condition = draft.known(int(is_taken), I1)
    else:
        left, right = draft.between(0, 4), draft.between(0, 4)
        operands, is_taken = (draft.index(left), draft.index(right)), left < right
        condition = draft.emit(
            Elementwise(spelling="arith.cmpi", predicate="slt", operands=operands, results=result(I1))
        )
    then, otherwise = draft.block((), branch), draft.block((), branch)
    op = If(condition=condition, then=then, otherwise=otherwise, results=result(type))
    return draft.add(op, shapes[0 if is_taken else 1])


@dataclass(frozen=True)
class _Tiling:
    """Of an op that permutes the axes of `source` into `dest`."""

    source: Value
    dest: Value
    permutation: tuple[int, ...]
    extents: list[Value]
    tiles: dict[int, Value]
    """By axis of the source, in the order of the loops."""

    def permuted(self, items: Sequence[Mixed]) -> tuple[Mixed, ...]:
        return tuple(items[axis] for axis in self.permutation)


def _tiling(draft: Draft) -> _Tiling:
    source = draft.tensor(min_rank=1, max_rank=3)
    rank = source.tensor_type.rank
    permutation = draft.axes(rank) if draft.chance(0.6) else tuple(range(rank))
    shape = tuple(draft.shape(source)[axis] for axis in permutation)
    dest = draft.offer(draft.dest(shape, source.element_type), shape)
    tiles = {
        axis: draft.known(draft.between(1, 4), INDEX)
        for axis in draft.axes(rank, draft.between(1, min(rank, 2)))
    }
    return _Tiling(source, dest, permutation, [draft.dim(source, axis) for axis in range(rank)], tiles)


def _tile_of(draft: Draft, tensor: Value, offsets: tuple[Mixed, ...], sizes: tuple[Mixed, ...]) -> Value:
    type = TensorType((None,) * len(sizes), tensor.element_type)
    strides = (1,) * len(sizes)
    return draft.emit(
        ExtractSlice(source=tensor, offsets=offsets, sizes=sizes, strides=strides, results=result(type))
    )


def _write_tile(
    draft: Draft,
    tiling: _Tiling,
    starts: Sequence[Value],
    carried: Value,
    insert: type[InsertSlice | ParallelInsertSlice],
) -> tuple[Value, ...]:
    # The verifier rejects a static offset into an empty axis.
    offsets: list[Mixed] = [0 if size else draft.constant(0) for size in draft.shape(tiling.source)]
    sizes: list[Mixed] = list(tiling.extents)
    for (axis, tile), start in zip(tiling.tiles.items(), starts):
        operands = (start, tile, tiling.extents[axis])
        offsets[axis] = start
        sizes[axis] = draft.emit(Affine(kind="min", map=_TILE_SIZE, operands=operands, results=result(INDEX)))
    piece = _tile_of(draft, tiling.source, tuple(offsets), tuple(sizes))
    place = tiling.permuted(offsets), tiling.permuted(sizes)
    old = _tile_of(draft, carried, *place)
    new = draft.emit(
        Transpose(source=piece, init=old, permutation=tiling.permutation, results=result(old.type))
    )
    if draft.chance(0.25):
        new = apply(draft, "arith.addf" if new.element_type.is_float else "arith.addi", new, old)
    results = result(carried.type) if insert is InsertSlice else ()
    draft.scope.ops.append(
        insert(
            source=new,
            dest=carried,
            offsets=place[0],
            sizes=place[1],
            strides=(1,) * len(sizes),
            results=results,
        )
    )
    return results


@recipe()
def tiled_for(draft: Draft) -> Value:
    tiling = _tiling(draft)
    axes = list(tiling.tiles)

    def nest(starts: list[Value], carried: Value) -> Value:
        if len(starts) == len(axes):
            return _write_tile(draft, tiling, starts, carried, InsertSlice)[0]
        op = For(
            lower=draft.constant(0),
            upper=tiling.extents[axes[len(starts)]],
            step=tiling.tiles[axes[len(starts)]],
            inits=(carried,),
            body=draft.block([INDEX, carried.type], lambda start, inner: [nest([*starts, start], inner)]),
            results=result(carried.type),
        )
        return draft.emit(op)

    return draft.offer(nest([], tiling.dest), draft.shape(tiling.dest))


@recipe()
def tiled_forall(draft: Draft) -> Value:
    tiling = _tiling(draft)
    tiles = tuple(tiling.tiles.values())
    uppers = tuple(tiling.extents[axis] for axis in tiling.tiles)
    counts_tiles = draft.llvm < 17 or draft.chance(0.5)

    def applied(map_: AffineMap, lefts: Sequence[Value]) -> tuple[Value, ...]:
        return tuple(
            draft.emit(Affine(kind="apply", map=map_, operands=operands, results=result(INDEX)))
            for operands in zip(lefts, tiles)
        )

    def body(*arguments: Value) -> list[Value]:
        *counters, shared = arguments
        starts = applied(_OFFSET, counters) if counts_tiles else counters
        _write_tile(draft, tiling, starts, shared, ParallelInsertSlice)
        return []

    op = Forall(
        lowers=(0,) * len(tiles),
        uppers=applied(_TILE_COUNT, uppers) if counts_tiles else uppers,
        steps=(1,) * len(tiles) if counts_tiles else tiles,
        inits=(tiling.dest,),
        body=draft.block([*[INDEX] * len(tiles), tiling.dest.type], body),
        results=result(tiling.dest.type),
    )
    return draft.add(op, draft.shape(tiling.dest))


@recipe()
def counted_for(draft: Draft) -> Value:
    """A loop that carries a scalar."""
    element = draft.element
    op = For(
        lower=draft.index(draft.between(-2, 2)),
        upper=draft.index(draft.between(-1, 6)),
        step=draft.index(draft.between(1, 3)),
        inits=(draft.scalar(element),),
        body=draft.block([INDEX, element], lambda *leaves: [expression(draft, leaves, element)]),
        results=result(element),
    )
    return draft.add(op)
