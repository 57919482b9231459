"""Ops that set and unset an encoding. The `encoding_dims` only help to choose a layout."""

from __future__ import annotations

from shapecheck.dialects.iree_flow.op import RESULT, SOURCE
from shapecheck.ir import Foreign, Value
from shapecheck.mlir.declaration import INDEX, TENSOR, declare, one, operand, variadic

_HEAD = " $source{ encoding_dims{$encoding_dims}}? attr-dict : type($source) -> "


@declare("iree_encoding.set_encoding", _HEAD + "type($result)", one(TENSOR))
class SetEncoding(Foreign):
    source: Value = operand(TENSOR)
    encoding_dims: tuple[Value, ...] = variadic(INDEX)


@declare("iree_encoding.unset_encoding", _HEAD + RESULT, one(TENSOR))
class UnsetEncoding(Foreign):
    source: Value = operand(TENSOR)
    result_dims: tuple[Value, ...] = variadic(INDEX)
    encoding_dims: tuple[Value, ...] = variadic(INDEX)


@declare("flow.tensor.encode", f" $source : {SOURCE} -> {RESULT} attr-dict", one(TENSOR))
class Encode(Foreign):
    source: Value = operand(TENSOR)
    source_dims: tuple[Value, ...] = variadic(INDEX)
    result_dims: tuple[Value, ...] = variadic(INDEX)
