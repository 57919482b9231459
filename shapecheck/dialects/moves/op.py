"""The linalg ops that only move elements. Their text has a body, which they do not keep."""

from __future__ import annotations

from shapecheck.ir import Op, Value
from shapecheck.mlir.codecs import AXES
from shapecheck.mlir.declaration import (
    SCALAR,
    TENSOR,
    attribute,
    declare,
    one,
    operand,
)


@declare("linalg.fill", None, one(TENSOR))
class Fill(Op):
    value: Value = operand(SCALAR)
    init: Value = operand(TENSOR)


@declare("linalg.copy", None, one(TENSOR))
class Copy(Op):
    """Converts as `conversion` says, if the element types differ."""

    source: Value = operand(TENSOR)
    init: Value = operand(TENSOR)
    unsigned: bool = False


@declare("linalg.transpose", None, one(TENSOR))
class Transpose(Op):
    source: Value = operand(TENSOR)
    init: Value = operand(TENSOR)
    permutation: tuple[int, ...] = attribute(AXES)


@declare("linalg.broadcast", None, one(TENSOR))
class Broadcast(Op):
    source: Value = operand(TENSOR)
    init: Value = operand(TENSOR)
    dimensions: tuple[int, ...] = attribute(AXES)
