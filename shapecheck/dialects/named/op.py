"""The one named op that is more than a `linalg.generic`."""

from __future__ import annotations

from shapecheck.ir import Op, Role, Value
from shapecheck.ir.program import holding
from shapecheck.mlir.codecs import INTEGER_64
from shapecheck.mlir.declaration import TENSOR, attribute, declare, one, operand
from shapecheck.options import DEFAULT_LLVM


@declare(
    "linalg.softmax",
    " attr-dict dimension($axis) ins($source : type($source)) outs($init : type($init)){ -> type($result)}?",
    one(TENSOR),
)
class Softmax(Op):
    source: Value = operand(TENSOR)
    init: Value = operand(TENSOR)
    axis: int = attribute(INTEGER_64, "dimension")
    llvm: int = holding(Role.REMARK, default=DEFAULT_LLVM)
    """The release whose decomposition to follow. They differ in how they find a maximum, but end alike."""
