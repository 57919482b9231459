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
    splat_or_all,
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


def _scattered(draft: Draft, max_rank: int) -> tuple[Value, dict[str, Any]]:
    """A vector, and the fields that gathers and scatters share. An offset may leave its row."""
    lanes = new_lanes(draft, 1, max_rank, may_scale=False)
    shape = tuple(draft.between(1, 4) for _ in range(draft.between(1, 3)))
    # MLIR lowers them only on a buffer that is known to be contiguous, which an argument is not.
    numbers = tuple(draft.number(draft.element) for _ in range(prod(shape)))
    base = draft.offer(
        make(draft, Constant, ir.TensorType(shape, draft.element), value=splat_or_all(numbers)), shape
    )
    starts = [draft.between(0, size - 1) for size in shape]
    offsets = [
        draft.between(0, prod(shape) - 1) - ravel(starts, shape) for _ in range(prod(shape_of(draft, lanes)))
    ]
    type = VectorType.of(lanes, draft.pick((ir.INDEX, ir.ScalarType("i32"))))
    return new_vector(draft, lanes), {
        "base": base,
        "indices": tuple(map(draft.index, starts)),
        "offsets": make(draft, Constant, type, value=splat_or_all(offsets)),
        "mask": new_mask(draft, lanes),
    }


@recipe(since=19)
def gather_or_scatter(draft: Draft) -> Value:
    is_scatter = draft.llvm >= 22 and draft.chance(0.5)
    vector, fields = _scattered(draft, max_rank=1 if is_scatter else 2)
    base = fields["base"]
    if is_scatter:
        return draft.offer(make(draft, Scatter, base.type, vector=vector, **fields), draft.shape(base))
    mask = new_mask(draft, vector.vector_type.lanes) if draft.llvm < 24 and draft.chance(0.3) else None
    return stored(
        draft, under_mask(draft, mask, Gather(passthru=vector, results=result(vector.type), **fields))
    )


@recipe()
def vscale(draft: Draft) -> Value:
    number = make(draft, Vscale, ir.INDEX)
    draft.scope.numbers[number] = draft.vscale
    return number
