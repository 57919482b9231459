"""A buffer view stands for the tensor that it holds."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.iree_abi.op import Export, Import, ViewDim
from shapecheck.dialects.iree_flow.shapes import tied
from shapecheck.mlir.reading.statement import NotModelled


def _held(value: ir.Value) -> ir.TensorType:
    if not isinstance(value.type, ir.TensorType):
        raise NotModelled("its buffer view is neither an argument nor a result of the function")
    return value.type


@expansion(ViewDim)
def dim(op: ViewDim, ops: Expander) -> Sequence[ir.Value]:
    rank = _held(op.source).rank
    if not 0 <= op.axis < rank:
        raise NotModelled(f"before does not show that the buffer view has an axis {op.axis}")
    return [ops.operand(ops.size(op.source, op.axis))]


@expansion(Import, Export)
def passed(op: Import | Export, ops: Expander) -> Sequence[ir.Value]:
    if _held(op.source) != _held(op.result):
        raise NotModelled(f"the same buffer view is also taken as {op.source.type}")
    return [tied(ops, op.source, op.dims)]
