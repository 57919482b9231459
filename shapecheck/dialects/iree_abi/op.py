"""Ops on buffer views. Each has a meaning once the calling convention has put tensors in their place."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.ir import Foreign, Value
from shapecheck.ir.program import op_class
from shapecheck.mlir.codecs import INDEX_INTEGER
from shapecheck.mlir.declaration import ANY, INDEX, attribute, declare, one, operand

BUFFER_VIEW = ir.OtherType("!hal.buffer_view")


@declare("hal.buffer_view.dim", "<$source : type($source)>[$axis] : type($result) attr-dict", one(INDEX))
class ViewDim(Foreign):
    source: Value = operand(ANY)
    axis: int = attribute(INDEX_INTEGER, "index")


@op_class
class Import(Foreign):
    mnemonic = "hal.tensor.import"

    source: Value
    dims: tuple[Value, ...]


@op_class
class Export(Foreign):
    mnemonic = "hal.tensor.export"

    source: Value
    dims: tuple[Value, ...]
