"""Each of these ops says where one element comes from, or where it goes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from shapecheck import ir
from shapecheck.dialects.affine.op import Delinearize
from shapecheck.dialects.control.op import If
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.iree_flow.shapes import copied_to_buffer, sizes_of
from shapecheck.dialects.iree_linalg_ext.op import GatherSlices, Im2col, MapLoad, MapStore
from shapecheck.dialects.iree_linalg_ext.points import at_each_point, element_of, element_or, tabulated
from shapecheck.dialects.memory.op import Store
from shapecheck.ir.cloning import cloned_block
from shapecheck.ir.effects import Leave
from shapecheck.ir.storage import Storage
from shapecheck.mlir.reading.statement import NotModelled


def _ranks(op: MapLoad | GatherSlices | Im2col, ops: Expander) -> tuple[int, int]:
    """Of the source and the output."""
    source, output = op.source.type, op.output.type
    if not isinstance(source, ir.TensorType | ir.MemRefType) or not isinstance(
        output, ir.TensorType | ir.MemRefType
    ):
        raise NotModelled(f"it works on {source}")
    if isinstance(source, ir.VectorType) and source.is_scalable:
        raise NotModelled(f"it works on {source}")
    ops.require(source.element == output.element, "its source and its output have one element type")
    ops.require(
        len(op.results) == isinstance(output, ir.TensorType), "it has a result if its output is a tensor"
    )
    return source.rank, output.rank


def _require_map(op: MapLoad, ops: Expander, takes: int, gives: int, last: ir.Type) -> None:
    types = [[each.type for each in values] for values in (op.body.arguments, op.body.yields)]
    ops.require(
        types == [[ir.INDEX] * takes, [*[ir.INDEX] * gives, last]], "its body maps an index to an index"
    )


def _mapped(op: MapLoad, ops: Expander, index: Sequence[ir.Value]) -> tuple[ir.Value, ...]:
    return ops.include(cloned_block(replace(op.body, arguments=()), dict(zip(op.body.arguments, index))))


@expansion(MapLoad)
def map_load(op: MapLoad, ops: Expander) -> Sequence[ir.Value]:
    source_rank, output_rank = _ranks(op, ops)
    _require_map(op, ops, output_rank, source_rank, op.source.element_type)

    def element(*index: ir.Value) -> ir.Value:
        *place, padding = _mapped(op, ops, index)
        return element_or(ops, op.source, place, padding)

    return tabulated(ops, op.output, element)


@expansion(MapStore)
def map_store(op: MapStore, ops: Expander) -> Sequence[ir.Value]:
    _require_map(op, ops, *_ranks(op, ops), ir.I1)
    buffer = op.output
    if isinstance(type := op.output.type, ir.TensorType):
        if type.encoding:
            raise NotModelled("its output has an encoding")
        buffer = copied_to_buffer(ops, op.output, ir.MemRefType(type.shape, type.element), Storage.HEAP)

    def visit(*index: ir.Value) -> Sequence[ir.Value]:
        *place, is_stored = _mapped(op, ops, index)
        value = element_of(ops, op.source, index)
        store = ops.block(
            (), lambda: ops.add_many(Store, (), value=value, buffer=buffer, indices=tuple(place))
        )
        return ops.add_many(If, (), condition=is_stored, then=store, otherwise=ir.Block((), (), ()))

    at_each_point(ops, sizes_of(ops, op.source), visit)
    return [ops.add(Leave, type, source=buffer, subject="", spelling=op.name) for _ in op.results]


@expansion(GatherSlices)
def gather(op: GatherSlices, ops: Expander) -> Sequence[ir.Value]:
    source_rank, output_rank = _ranks(op, ops)
    depth, listed = len(op.axes), sizes_of(ops, op.indices)
    batch = output_rank - source_rank + depth
    has_depth_axis = listed[batch:] == [depth]
    is_usual = sorted(op.axes) == list(range(depth)) and 0 <= batch <= output_rank
    if not is_usual or not (has_depth_axis or (len(listed), depth) == (batch, 1)):
        raise NotModelled("its indices do not name the first axes of its source")

    def element(*index: ir.Value) -> ir.Value:
        starts = {}
        for number, axis in enumerate(op.axes):
            start = element_of(ops, op.indices, [*index[:batch], *[ops.constant(number)] * has_depth_axis])
            starts[axis] = (
                start if start.type == ir.INDEX else ops.arith("arith.index_cast", start, type=ir.INDEX)
            )
        return element_of(ops, op.source, [*map(starts.__getitem__, range(depth)), *index[batch:]])

    return tabulated(ops, op.output, element)


def _require_usual(op: Im2col, source_rank: int, output_rank: int) -> None:
    images, windows = len(op.image_axes), len(op.image_axes) + len(op.channel_axes)
    axes = (*op.batch_axes, *op.image_axes, *op.channel_axes)
    orders = [(axes, source_rank), (op.window_order, windows), (op.output_order, output_rank)]
    is_usual = (
        all(sorted(order) == list(range(count)) for order, count in orders)
        and all(list(each) == sorted(each) for each in (op.image_axes, op.channel_axes))
        and len(op.strides) == len(op.dilations) == images
        and len(op.offsets) == len(op.digit_counts) == output_rank
        and len(op.bases) == len(op.batch_axes) + images + windows
        and all(op.digit_counts)
        and len(op.low_padding) in (0, source_rank * bool(op.padding))
    )
    if not is_usual:
        raise NotModelled("its lists of axes are out of order, or do not fit its operands")


@expansion(Im2col)
def im2col(op: Im2col, ops: Expander) -> Sequence[ir.Value]:
    _require_usual(op, *_ranks(op, ops))

    def plus(one: ir.Mixed, other: ir.Mixed) -> ir.Value:
        return ops.arith("arith.addi", ops.operand(one), ops.operand(other))

    def times(value: ir.Value, factor: int) -> ir.Value:
        return ops.arith("arith.muli", value, ops.constant(factor))

    def element(*index: ir.Value) -> ir.Value:
        bases, listed = iter(op.bases), list[ir.Value]()
        for axis, (offset, count) in enumerate(zip(op.offsets, op.digit_counts)):
            position, (_, *basis) = plus(index[op.output_order.index(axis)], offset), islice(bases, count)
            listed += (
                ops.add_many(Delinearize, [ir.INDEX] * count, index=position, basis=tuple(basis))
                if basis
                else [position]
            )
        digits = iter(listed)
        place = {axis: next(digits) for axis in op.batch_axes}
        corner = [times(next(digits), stride) for stride in op.strides]
        windowed = sorted((*op.image_axes, *op.channel_axes))
        place |= {windowed[at]: next(digits) for at in op.window_order}
        for axis, start, dilation in zip(op.image_axes, corner, op.dilations):
            place[axis] = plus(start, times(place[axis], dilation))
        for axis, low in enumerate(op.low_padding):
            place[axis] = ops.arith("arith.subi", place[axis], ops.operand(low))
        at = [place[axis] for axis in sorted(place)]
        return element_or(ops, op.source, at, op.padding) if op.padding else element_of(ops, op.source, at)

    return tabulated(ops, op.output, element)
