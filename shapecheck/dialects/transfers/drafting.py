"""For random programs: vectors come from tensors and go back into them, so other ops can follow."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from shapecheck import ir
from shapecheck.concrete.tensors import points
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.draft import Draft, result
from shapecheck.dialects.masks.op import ConstantMask, CreateMask, Mask
from shapecheck.dialects.transfers.op import TransferRead, TransferWrite
from shapecheck.ir import I1, Lanes, ScalarType, Value, VectorType

_MAX_LANES = 36


def make(draft: Draft, kind: type[ir.Op], type: ir.Type, /, **fields: Any) -> Value:
    return draft.emit(kind(results=result(type), **fields))


def splat_or_all(numbers: Sequence[int]) -> int | tuple[int, ...]:
    return tuple(numbers) if len(set(numbers)) > 1 else numbers[0]


def new_lanes(draft: Draft, min_rank: int = 1, max_rank: int = 3, *, may_scale: bool = True) -> Lanes:
    """Only the last axis is ever scalable, as on hardware."""
    while True:
        sizes = [draft.pick((1, 2, 2, 3, 4, 4)) for _ in range(draft.between(min_rank, max_rank))]
        if prod(sizes) <= _MAX_LANES:
            break
    if sizes and may_scale and draft.llvm >= 19 and draft.chance(0.25):
        return (*sizes[:-1], ir.Scalable(min(sizes[-1], 2)))
    return tuple(sizes)


def shape_of(draft: Draft, lanes: Lanes) -> tuple[int, ...]:
    return VectorType.of(lanes, I1).shape_at(draft.vscale)


def _whole(draft: Draft, rank: int) -> dict[str, Any]:
    """The fields of a transfer of all of a tensor."""
    map = ir.AffineMap.projection(rank, range(rank))
    return {"indices": (draft.constant(0),) * rank, "permutation_map": map, "in_bounds": (True,) * rank}


def loaded(draft: Draft, base: Value, lanes: Lanes) -> Value:
    type, padding = VectorType.of(lanes, base.element_type), draft.constant(0, base.element_type)
    return make(draft, TransferRead, type, base=base, padding=padding, **_whole(draft, len(lanes)))


def new_vector(draft: Draft, lanes: Lanes, element: ScalarType | None = None) -> Value:
    return loaded(draft, draft.shaped(shape_of(draft, lanes), element or draft.element), lanes)


def stored(draft: Draft, value: Value) -> Value:
    """A tensor with the lanes of a vector. A scalar stays as it is."""
    if not isinstance(value.type, VectorType):
        return draft.offer(value)
    shape = value.type.shape_at(draft.vscale)
    base = draft.empty(shape, value.element_type)
    return draft.offer(
        make(draft, TransferWrite, base.type, vector=value, base=base, **_whole(draft, len(shape))), shape
    )


def new_mask(draft: Draft, lanes: Lanes, room: Sequence[int] | None = None) -> Value:
    """No lane is on that lies past `room`."""
    type, shape = VectorType.of(lanes, I1), shape_of(draft, lanes)
    room = list(map(min, shape, room or shape))
    if type.is_scalable or draft.chance(0.5):
        sizes = (draft.pick((most, most, most - 1, draft.between(-1, most))) for most in room)
        beyond = (size + 2 * (size == whole and draft.chance(0.2)) for size, whole in zip(sizes, shape))
        return make(draft, CreateMask, type, sizes=tuple(map(draft.index, beyond)))
    if draft.chance(0.4):
        fixed = tuple(draft.between(1, most) if min(room) > 0 else 0 for most in room)
        return make(draft, ConstantMask, type, sizes=fixed)
    bits = [int(draft.chance(0.6) and all(map(int.__lt__, lane, room))) for lane in points(shape)]
    return make(draft, Constant, type, value=splat_or_all(bits))


def under_mask(draft: Draft, mask: Value | None, op: ir.Op) -> Value:
    if mask is None:
        return draft.emit(op)
    return make(draft, Mask, op.result.type, mask=mask, body=ir.Block((), (op,), op.results))
