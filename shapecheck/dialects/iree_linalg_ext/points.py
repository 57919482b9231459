"""Builds ops that work element by element, on tensors and on buffers alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce

from shapecheck import ir
from shapecheck.dialects.control.op import If
from shapecheck.dialects.elements.op import Extract, Generate
from shapecheck.dialects.expanding import Expander
from shapecheck.dialects.iree_flow.shapes import sizes_of
from shapecheck.dialects.lanes.building import Lanes
from shapecheck.dialects.memory.op import Load, Store
from shapecheck.dialects.parallel.op import BufferForall


def element_of(ops: Expander, source: ir.Value, index: Sequence[ir.Value]) -> ir.Value:
    """Undefined out of bounds. For a vector, the caller must rule that out."""
    if isinstance(source.type, ir.MemRefType):
        return ops.add(Load, source.element_type, buffer=source, indices=tuple(index))
    if isinstance(source.type, ir.VectorType):
        lane = Lanes(ops, source.element_type)
        return lane.read(source, [lane.of(each) for each in index])
    return ops.add(Extract, source.element_type, source=source, indices=tuple(index))


def element_or(ops: Expander, source: ir.Value, index: Sequence[ir.Value], padding: ir.Value) -> ir.Value:
    bounds = [ops.compare("sge", each, 0) for each in index]
    bounds += [ops.compare("slt", *each) for each in zip(index, sizes_of(ops, source))]
    return ops.add(
        If,
        source.element_type,
        condition=reduce(partial(ops.arith, "arith.andi"), bounds, ops.constant(1, ir.I1)),
        then=ops.block((), lambda: [element_of(ops, source, index)]),
        otherwise=ir.Block((), (), (padding,)),
    )


def at_each_point(ops: Expander, sizes: Sequence[ir.Mixed], visit: Callable[..., Sequence[ir.Value]]) -> None:
    """In no order, so two points that write one element make it undefined."""
    rank = len(sizes)
    body = ops.block([ir.INDEX] * rank, visit)
    ops.add_many(
        BufferForall, (), lowers=(0,) * rank, uppers=tuple(sizes), steps=(1,) * rank, inits=(), body=body
    )


def tabulated(ops: Expander, output: ir.Value, element: Callable[..., ir.Value]) -> Sequence[ir.Value]:
    """The results of an op that sets each element of its output from that element's index."""
    sizes = sizes_of(ops, output)
    if isinstance(output.type, ir.MemRefType):
        at_each_point(
            ops, sizes, lambda *at: ops.add_many(Store, (), value=element(*at), buffer=output, indices=at)
        )
        return ()
    body = ops.block([ir.INDEX] * len(sizes), lambda *index: [element(*index)])
    dynamic = tuple(size for size in sizes if isinstance(size, ir.Value))
    return [ops.add(Generate, output.type, dynamic_sizes=dynamic, body=body)]
