"""An assertion."""

from __future__ import annotations

from shapecheck.ir import I1, Op, Value
from shapecheck.mlir.codecs import STRING
from shapecheck.mlir.declaration import NO_RESULT, SCALAR, attribute, declare, operand


@declare("cf.assert", " $condition, $message attr-dict", NO_RESULT)
class Assert(Op):
    condition: Value = operand(SCALAR, lambda _: I1)
    message: str = attribute(STRING, "msg")
