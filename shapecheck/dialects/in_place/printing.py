"""Prints an op on buffers that has given up the text that it was read from."""

from __future__ import annotations

from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.in_place.op import OnBuffers
from shapecheck.ir.cloning import with_parts
from shapecheck.mlir.writing.forms import respells


@respells(OnBuffers)
def _with_buffers_as_operands(op: OnBuffers, llvm: int) -> list[ir.Op]:
    if op.text:
        return [op]
    (inner,), buffers = op.body.ops, dict(zip(op.body.arguments, op.buffers))
    inner = with_parts(inner, lambda value: buffers.get(value, value), lambda block: block)
    return [replace(inner, results=op.results)]
