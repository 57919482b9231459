"""Each `flow.tensor` op is an op of the tensor dialect, with its sizes spelled out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce

from shapecheck import ir
from shapecheck.dialects.elements.op import Empty, Extract, Insert, Splat
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.iree_flow.op import (
    Clone,
    FlowEmpty,
    FlowLoad,
    FlowSlice,
    FlowSplat,
    FlowStore,
    Reshape,
    TieShape,
    Update,
)
from shapecheck.dialects.iree_flow.shapes import reshaped, retyped, sizes_from, tied, typed_by
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice
from shapecheck.mlir.reading.statement import NotModelled


@expansion(FlowEmpty)
def empty(op: FlowEmpty, ops: Expander) -> Sequence[ir.Value]:
    return [ops.add(Empty, op.result.type, dynamic_sizes=op.result_dims)]


@expansion(FlowSplat)
def splat(op: FlowSplat, ops: Expander) -> Sequence[ir.Value]:
    return [ops.add(Splat, op.result.type, value=op.value, dynamic_sizes=op.result_dims)]


@expansion(Clone, TieShape)
def clone(op: Clone, ops: Expander) -> Sequence[ir.Value]:
    return [tied(ops, op.source, op.source_dims)]


@expansion(Reshape)
def reshape(op: Reshape, ops: Expander) -> Sequence[ir.Value]:
    source, result = op.source.tensor_type, op.result.tensor_type
    if source.encoding or result.encoding or source.element != result.element:
        raise NotModelled("it reinterprets the bytes of a tensor")
    return [reshaped(ops, tied(ops, op.source, op.source_dims), sizes_from(ops, result, op.result_dims))]


def _contiguous(ops: Expander, whole: ir.Value, sizes: Sequence[ir.Mixed]) -> None:
    """IREE copies one run of bytes. So once an axis has several elements, the later ones must be whole."""
    ops.require(len(sizes) == whole.tensor_type.rank, "it has a size for each axis")
    either = partial(ops.arith, "arith.ori")
    is_run = ops.constant(1, ir.I1)
    is_empty = reduce(either, [ops.compare("eq", size, 0) for size in sizes], ops.constant(0, ir.I1))
    for axis, size in enumerate(sizes):
        is_whole = ops.compare("eq", size, ops.size(whole, axis))
        ops.demand(either(is_empty, either(is_run, is_whole)), "its window is contiguous")
        is_run = ops.arith("arith.andi", is_run, ops.compare("eq", size, 1))


@expansion(FlowSlice)
def slice_(op: FlowSlice, ops: Expander) -> Sequence[ir.Value]:
    source, type = tied(ops, op.source, op.source_dims), op.result.tensor_type
    if source.tensor_type.encoding or type.encoding or type.rank != len(op.lengths):
        raise NotModelled("it changes the rank, or works on an encoding")
    _contiguous(ops, source, op.lengths)
    window = {"offsets": op.starts, "sizes": op.lengths, "strides": (1,) * type.rank}
    part = ops.add(ExtractSlice, typed_by(op.lengths, type.element), source=source, **window)
    return [tied(ops, retyped(ops, part, type), op.result_dims)]


@expansion(Update)
def update(op: Update, ops: Expander) -> Sequence[ir.Value]:
    source, dest = tied(ops, op.source, op.source_dims), tied(ops, op.dest, op.dest_dims)
    if source.tensor_type.encoding or dest.tensor_type.encoding or source.tensor_type.rank != len(op.starts):
        raise NotModelled("it changes the rank, or works on an encoding")
    sizes = tuple(ops.sizes(source))
    _contiguous(ops, dest, sizes)
    window = {"offsets": op.starts, "sizes": sizes, "strides": (1,) * len(sizes)}
    return [ops.add(InsertSlice, dest.type, source=source, dest=dest, **window)]


@expansion(FlowLoad)
def load(op: FlowLoad, ops: Expander) -> Sequence[ir.Value]:
    return [ops.add(Extract, op.result.type, source=tied(ops, op.source, op.source_dims), indices=op.indices)]


@expansion(FlowStore)
def store(op: FlowStore, ops: Expander) -> Sequence[ir.Value]:
    dest = tied(ops, op.source, op.source_dims)
    return [ops.add(Insert, dest.type, value=op.value, dest=dest, indices=op.indices)]
