"""For random programs: the ops that move lanes between a vector and a tensor."""

from __future__ import annotations

from math import prod
from typing import Any

from shapecheck import ir
from shapecheck.concrete.tensors import ravel
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.draft import Draft, recipe, result
from shapecheck.dialects.lanes.op import Vscale
from shapecheck.dialects.transfers.drafting import (
    make,
    new_lanes,
    new_mask,
    new_vector,
    shape_of,
    stored,
    under_mask,
)
from shapecheck.dialects.transfers.op import Gather, Scatter, TransferRead, TransferWrite
from shapecheck.ir import Value, VectorType


def _transfer(draft: Draft, may_repeat: bool) -> tuple[ir.Lanes, dict[str, Any], Value | None]:
    """The lanes, the fields that reads and writes share, and the mask of a `vector.mask`."""
    base = draft.tensor(has_elements=True)
    shape = draft.shape(base)
    axes = sorted(draft.axes(len(shape), draft.between(min(len(shape), 1), min(len(shape), 3))))
    window = new_lanes(draft, len(axes), len(axes))
    starts = [
        draft.between(0, size - 1 + (axis in axes and draft.chance(0.2))) for axis, size in enumerate(shape)
    ]
    room = [shape[axis] - starts[axis] for axis in axes]
    is_masked = bool(axes) and draft.chance(0.5)
    promises = [
        (is_masked or size <= most) and draft.chance(0.6) for size, most in zip(shape_of(draft, window), room)
    ]
    limits = [
        most if promise else size for size, most, promise in zip(shape_of(draft, window), room, promises)
    ]
    mask = new_mask(draft, window, limits) if is_masked else None
    entries: list[tuple[Any, ...]] = [*zip(window, map(ir.AffineDim, axes), promises)]
    entries += [(draft.between(1, 3), 0, True)] * (may_repeat and draft.chance(0.3))
    if draft.chance(0.5):
        draft.random.shuffle(entries)
    lanes, results, in_bounds = zip(*entries) if entries else ((), (), ())
    is_outside = draft.chance(0.5)
    fields = {
        "base": base,
        "indices": tuple(map(draft.index, starts)),
        "mask": None if is_outside else mask,
        "permutation_map": ir.AffineMap(len(shape), 0, results),
        "in_bounds": in_bounds,
    }
    return lanes, fields, mask if is_outside else None


@recipe()
def transfer_read(draft: Draft) -> Value:
    lanes, fields, mask = _transfer(draft, may_repeat=True)
    element = fields["base"].element_type
    op = TransferRead(padding=draft.scalar(element), results=result(VectorType.of(lanes, element)), **fields)
    return stored(draft, under_mask(draft, mask, op))


@recipe()
def transfer_write(draft: Draft) -> Value:
    lanes, fields, mask = _transfer(draft, may_repeat=False)
    base = fields["base"]
    op = TransferWrite(
        vector=new_vector(draft, lanes, base.element_type), results=result(base.type), **fields
    )
    return draft.offer(under_mask(draft, mask, op), draft.shape(base))


def _scattered(draft: Draft) -> tuple[Value, dict[str, Any]]:
    """A vector, and the fields that gathers and scatters share. An offset may leave its row."""
    lanes, shape = (
        new_lanes(draft, 1, 2, may_scale=False),
        tuple(draft.between(1, 4) for _ in range(draft.between(1, 3))),
    )
    base, starts = draft.shaped(shape, draft.element), [draft.between(0, size - 1) for size in shape]
    offsets = [
        draft.between(0, prod(shape) - 1) - ravel(starts, shape) for _ in range(prod(shape_of(draft, lanes)))
    ]
    type = VectorType.of(lanes, draft.pick((ir.INDEX, ir.ScalarType("i32"))))
    return new_vector(draft, lanes), {
        "base": base,
        "indices": tuple(map(draft.index, starts)),
        "offsets": make(draft, Constant, type, value=tuple(offsets) if len(set(offsets)) > 1 else offsets[0]),
        "mask": new_mask(draft, lanes),
    }


@recipe(since=19)
def gather_or_scatter(draft: Draft) -> Value:
    vector, fields = _scattered(draft)
    base = fields["base"]
    if draft.llvm >= 22 and draft.chance(0.4):
        return draft.offer(make(draft, Scatter, base.type, vector=vector, **fields), draft.shape(base))
    mask = new_mask(draft, vector.vector_type.lanes) if draft.chance(0.3) else None
    return stored(
        draft, under_mask(draft, mask, Gather(passthru=vector, results=result(vector.type), **fields))
    )


@recipe()
def vscale(draft: Draft) -> Value:
    number = make(draft, Vscale, ir.INDEX)
    draft.scope.numbers[number] = draft.vscale
    return number
