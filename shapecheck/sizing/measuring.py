"""Makes a function that returns what shows the shape of each of its values."""

from __future__ import annotations

from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.elements.op import Empty
from shapecheck.dialects.expanding import Expander
from shapecheck.dialects.memory.op import BufferDim


def measuring(function: ir.Function) -> tuple[ir.Function, list[ir.Value]]:
    """Also gives the value that each result stands for. A buffer is measured before it can be freed."""
    shown = {each: each for each in function.arguments if isinstance(each.type, ir.TensorType)}
    ops: list[ir.Op] = []
    for op in function.body.ops:
        ops.append(op)
        for result in op.results:
            if isinstance(result.type, ir.TensorType):
                shown[result] = result
            elif isinstance(result.type, ir.MemRefType):
                block = _tensor_shaped_like(result)
                ops += block.ops
                (shown[result],) = block.yields
    body = ir.Block(function.arguments, tuple(ops), tuple(shown.values()))
    return replace(function, body=body, result_types=tuple(each.type for each in body.yields)), list(shown)


def _tensor_shaped_like(buffer: ir.Value) -> ir.Block:
    ops, type = Expander(None), buffer.memref_type

    def empty() -> list[ir.Value]:
        axes = [axis for axis, size in enumerate(type.shape) if size is None]
        sizes = tuple(ops.add(BufferDim, ir.INDEX, source=buffer, axis=ops.constant(axis)) for axis in axes)
        return [ops.add(Empty, type.tensor, dynamic_sizes=sizes)]

    return ops.block((), empty)
