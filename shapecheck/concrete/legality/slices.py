"""Slices, pads and concatenation."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.concrete.legality.basics import (
    Check,
    Complaints,
    Context,
    are_compatible,
    expect_body,
    expect_count,
    expect_same_elements,
    expect_type,
    static,
)
from shapecheck.concrete.wording import shape_text, size_text
from shapecheck.ir import (
    INDEX,
    Concat,
    ExtractSlice,
    Forall,
    InsertSlice,
    Op,
    Pad,
    ParallelInsertSlice,
    Value,
)

_SliceOp = ExtractSlice | InsertSlice | ParallelInsertSlice


def _drops_only_ones(sizes: Sequence[int | None], reduced: Sequence[int | None]) -> bool:
    kept = 0
    for size in sizes:
        if kept < len(reduced) and size == reduced[kept]:
            kept += 1
        elif size != 1:
            return False
    return kept == len(reduced)


def _slice(op: _SliceOp, small: Value, large: Value, context: Context) -> Complaints:
    type = large.tensor_type
    for noun, operands in (("offset", op.offsets), ("size", op.sizes), ("stride", op.strides)):
        yield from expect_count(operands, type.rank, noun, str(type))
    offsets, sizes, strides = ([static(each) for each in part] for part in (op.offsets, op.sizes, op.strides))
    for axis, (offset, size) in enumerate(zip(offsets, sizes)):
        if size is not None and size < 0:
            yield f"its size {size} on axis {axis} is negative"
        if offset is not None and offset < 0 and context.llvm >= 19:
            yield f"its offset {offset} on axis {axis} is negative"
    if not _drops_only_ones(sizes, small.tensor_type.shape):
        yield f"its sizes give the shape {shape_text(sizes)}, but the slice has the type {small.type}"
    yield from expect_same_elements(small, large)
    for axis, (offset, size, stride, extent) in enumerate(zip(offsets, sizes, strides, type.shape)):
        if context.llvm < 21 or extent is None or offset is None:
            continue
        if offset >= extent:
            yield f"its offset {offset} is outside axis {axis}, which has size {extent}"
        if size is not None and stride is not None and (last := offset + (size - 1) * stride) >= extent:
            yield f"it reaches position {last} of axis {axis}, which has size {extent}"


def extract_slice(op: ExtractSlice, context: Context) -> Complaints:
    yield from _slice(op, op.result, op.source, context)


def insert_slice(op: InsertSlice, context: Context) -> Complaints:
    yield from expect_type("its result", op.result.type, "its destination", op.dest.type)
    yield from _slice(op, op.source, op.dest, context)


def parallel_insert_slice(op: ParallelInsertSlice, context: Context) -> Complaints:
    loop = context.parent
    if not isinstance(loop, Forall):
        yield "it is not in the terminator of an scf.forall"
    elif op.dest not in loop.body.arguments[len(loop.uppers) :]:
        yield "its destination is not a shared output of the scf.forall"
    yield from _slice(op, op.source, op.dest, context)


def pad(op: Pad, context: Context) -> Complaints:
    source, result = op.source.tensor_type, op.result.tensor_type
    yield from expect_count(op.low, source.rank, "low pad", str(source))
    yield from expect_count(op.high, source.rank, "high pad", str(source))
    if result.rank != source.rank:
        yield f"its source {source} and its result {result} have different ranks"
    for axis, (low, size, high, padded) in enumerate(zip(op.low, source.shape, op.high, result.shape)):
        if (
            isinstance(low, int)
            and size is not None
            and isinstance(high, int)
            and padded != low + size + high
        ):
            yield (
                f"axis {axis} of its result {result} has size {size_text(padded)},"
                f" but {low} + {size} + {high} is {low + size + high}"
            )
    yield from expect_body(op.body, [INDEX] * result.rank, [result.element])


def concat(op: Concat, context: Context) -> Complaints:
    result = op.result.tensor_type
    if not op.inputs:
        yield "it has no input"
    for part in op.inputs:
        if part.tensor_type.rank != result.rank:
            yield f"its input {part.type} and its result {result} have different ranks"
        yield from expect_same_elements(part, op.result)
    if not 0 <= op.axis < result.rank:
        yield f"{result} has no axis {op.axis}"
    inferred: list[int | None] = []
    for axis, sizes in enumerate(zip(*(part.tensor_type.shape for part in op.inputs))):
        known = [size for size in sizes if size is not None]
        if axis == op.axis:
            inferred.append(sum(known) if len(known) == len(sizes) else None)
        elif len(set(known)) > 1:
            yield f"its inputs have the sizes {min(known)} and {max(known)} on axis {axis}"
        else:
            inferred.append(known[0] if known else None)
    if not are_compatible(inferred, result.shape):
        yield f"its inputs give the shape {shape_text(inferred)}, but its result has the type {result}"


CHECKS: dict[type[Op], Check] = {
    ExtractSlice: extract_slice,
    InsertSlice: insert_slice,
    ParallelInsertSlice: parallel_insert_slice,
    Pad: pad,
    Concat: concat,
}
