"""A scalable program at one vector length, which is how a machine without scalable vectors can run it."""

from __future__ import annotations

from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.lanes.op import Vscale
from shapecheck.dialects.masks.op import ConstantMask
from shapecheck.dialects.vector_layout.op import (
    ExtractStridedSlice,
    InsertStridedSlice,
    ScalableExtract,
    ScalableInsert,
)
from shapecheck.fuzz.editing import edited


def at_fixed_length(function: ir.Function, vscale: int) -> ir.Function:
    if not function.uses_vscale:
        return function
    for position in range(len(list(function.body.walk()))):
        op = list(function.body.walk())[position]
        if (fixed := _fixed(op, vscale)) is not op:
            function = edited(function, op, fixed, {})
    ops = list(function.body.walk())
    blocks = [function.body, *(block for op in ops for block in op.blocks())]
    values = [
        *(each for op in ops for each in op.results),
        *(each for block in blocks for each in block.arguments),
    ]
    retyped = {
        value: replace(value, type=ir.VectorType.of(value.type.shape_at(vscale), value.element_type))
        for value in values
        if isinstance(value.type, ir.VectorType)
    }
    return edited(function, ops[0], ops[0], retyped)


def _fixed(op: ir.Op, vscale: int) -> ir.Op:
    """With the numbers that count in units of vscale multiplied out."""

    def scaled(numbers: tuple[int, ...], vector: ir.Value) -> tuple[int, ...]:
        return tuple(each * (1 if size else vscale) for each, size in zip(numbers, vector.vector_type.shape))

    match op:
        case Vscale():
            return Constant(value=vscale, results=op.results)
        case ConstantMask() | ExtractStridedSlice() if op.uses_vscale:
            return replace(op, sizes=scaled(op.sizes, op.result))
        case ScalableExtract():
            offsets, sizes = scaled((op.pos,), op.result), op.result.vector_type.shape_at(vscale)
            return ExtractStridedSlice(
                source=op.source, offsets=offsets, sizes=sizes, strides=(1,), results=op.results
            )
        case ScalableInsert():
            offsets = scaled((op.pos,), op.value)
            return InsertStridedSlice(
                value=op.value, dest=op.dest, offsets=offsets, strides=(1,), results=op.results
            )
    return op
