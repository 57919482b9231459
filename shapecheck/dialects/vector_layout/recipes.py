"""For random programs: the vector ops that only move lanes."""

from __future__ import annotations

from math import prod

from shapecheck import ir
from shapecheck.dialects.arith.recipes import convert
from shapecheck.dialects.draft import Draft, recipe
from shapecheck.dialects.lanes.building import least, resized, vector_or_scalar
from shapecheck.dialects.transfers.drafting import make, new_lanes, new_vector, shape_of, stored
from shapecheck.dialects.vector_layout import op as ops
from shapecheck.ir import Lanes, Scalable, Value, VectorType


def _part(draft: Draft, lanes: Lanes) -> Value:
    return new_vector(draft, lanes) if lanes else draft.scalar(draft.element)


def _made(draft: Draft, kind: type[ir.Op], lanes: Lanes, **fields: object) -> Value:
    return stored(draft, make(draft, kind, VectorType.of(lanes, draft.element), **fields))


def _broadcast(draft: Draft) -> Value:
    lanes = new_lanes(draft, 0)
    kept = tuple(size if draft.chance(0.7) else 1 for size in lanes[draft.between(0, len(lanes)) :])
    return _made(draft, ops.VectorBroadcast, lanes, source=_part(draft, kept))


def _transpose(draft: Draft) -> Value:
    lanes = new_lanes(draft)
    order = draft.axes(len(lanes))
    moved = tuple(lanes[axis] for axis in order)
    return _made(draft, ops.VectorTranspose, moved, source=new_vector(draft, lanes), permutation=order)


def _shape_cast(draft: Draft) -> Value:
    lanes = new_lanes(draft)
    cut = draft.between(0, len(lanes) - 1)
    other: Lanes = (*lanes[:cut], resized(lanes[-1], prod(map(least, lanes[cut:]))))
    if draft.llvm >= 21 and draft.chance(0.4):
        other = (*(least(size) for size in lanes[:0:-1]), resized(lanes[-1], least(lanes[0])))
    old, new = (lanes, other) if draft.chance(0.5) else (other, lanes)
    return _made(draft, ops.ShapeCast, new, source=new_vector(draft, old))


@recipe()
def vector_reshape(draft: Draft) -> Value:
    return draft.pick((_broadcast, _transpose, _shape_cast))(draft)


@recipe()
def vector_extract_or_insert(draft: Draft) -> Value:
    lanes = new_lanes(draft)
    vector, depth = new_vector(draft, lanes), draft.between(1, len(lanes))
    if len(lanes) == 1 and draft.llvm < 22 and draft.chance(0.7):
        lane = (draft.known(draft.between(0, least(lanes[0]) - 1), ir.ScalarType("i32")),)
        if draft.chance(0.5):
            return draft.offer(make(draft, ops.ExtractElement, draft.element, source=vector, position=lane))
        return _made(draft, ops.InsertElement, lanes, value=_part(draft, ()), dest=vector, position=lane)
    position: list[ir.Mixed] = [draft.between(0, least(size) - 1) for size in lanes[:depth]]
    # MLIR lowers a run-time position only on the last axis.
    if depth == len(lanes) and draft.llvm >= 19 and draft.chance(0.5):
        position[-1] = draft.index(draft.between(0, shape_of(draft, lanes)[-1] - 1))
    if draft.chance(0.5):
        type = vector_or_scalar(lanes[depth:], draft.element)
        return stored(draft, make(draft, ops.VectorExtract, type, source=vector, position=tuple(position)))
    return _made(
        draft,
        ops.VectorInsert,
        lanes,
        value=_part(draft, lanes[depth:]),
        dest=vector,
        position=tuple(position),
    )


def _scalable_slice(draft: Draft) -> Value:
    whole: Lanes = (Scalable(4),)
    part: Lanes = (Scalable(2),) if draft.chance(0.3) else (2,)
    count = shape_of(draft, whole)[0] // shape_of(draft, part)[0]
    vector, position = new_vector(draft, whole), 2 * draft.between(0, count - 1)
    if draft.chance(0.5):
        return _made(draft, ops.ScalableExtract, part, source=vector, pos=position)
    return _made(draft, ops.ScalableInsert, whole, value=new_vector(draft, part), dest=vector, pos=position)


@recipe()
def vector_slice(draft: Draft) -> Value:
    if draft.chance(0.4):
        return _scalable_slice(draft)
    lanes = new_lanes(draft)
    vector, depth = new_vector(draft, lanes), draft.between(1, len(lanes))
    part = tuple(draft.between(1, size) if isinstance(size, int) else size for size in lanes)
    offsets = tuple(draft.between(0, least(whole) - least(size)) for whole, size in zip(lanes, part))
    if draft.chance(0.5):
        fields = {
            "offsets": offsets[:depth],
            "sizes": tuple(map(least, part[:depth])),
            "strides": (1,) * depth,
        }
        return _made(draft, ops.ExtractStridedSlice, part[:depth] + lanes[depth:], source=vector, **fields)
    value = new_vector(draft, part[-depth:])
    return _made(
        draft, ops.InsertStridedSlice, lanes, value=value, dest=vector, offsets=offsets, strides=(1,) * depth
    )


@recipe()
def vector_shuffle(draft: Draft) -> Value | tuple[Value, ...]:
    if draft.llvm < 19 or draft.chance(0.4):
        rest, heights = new_lanes(draft, 0, 1, may_scale=False), (draft.between(1, 4), draft.between(1, 4))
        first, second = (new_vector(draft, (height, *rest)) for height in heights)
        lowest = ops.POISON_INDEX if draft.llvm >= 22 and not rest else 0
        rows = tuple(draft.between(lowest, sum(heights) - 1) for _ in range(draft.between(1, 6)))
        return _made(draft, ops.Shuffle, (len(rows), *rest), first=first, second=second, rows=rows)
    half = new_lanes(draft, 1, 2)
    whole = (*half[:-1], resized(half[-1], 2 * least(half[-1])))
    if draft.chance(0.5):
        return _made(draft, ops.Interleave, whole, even=new_vector(draft, half), odd=new_vector(draft, half))
    halves = tuple(Value(VectorType.of(half, draft.element)) for _ in range(2))
    draft.scope.ops.append(ops.Deinterleave(source=new_vector(draft, whole), results=halves))
    return tuple(stored(draft, each) for each in halves)


@recipe(since=19)
def vector_of_scalars(draft: Draft) -> Value | tuple[Value, ...]:
    lanes = new_lanes(draft, 0, 2, may_scale=False)
    count = prod(shape_of(draft, lanes))
    if draft.chance(0.35):
        steps = make(draft, ops.Step, VectorType.of(new_lanes(draft, 1, 1), ir.INDEX))
        return stored(draft, convert(draft, steps, ir.ScalarType("i32")))
    if draft.llvm < 21 or draft.chance(0.5):
        return _made(
            draft, ops.VectorFromElements, lanes, elements=tuple(_part(draft, ()) for _ in range(count))
        )
    elements = tuple(Value(draft.element) for _ in range(count))
    draft.scope.ops.append(ops.ToElements(source=new_vector(draft, lanes), results=elements))
    return tuple(map(draft.offer, elements))
