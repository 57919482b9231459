"""The `flow.tensor` ops. Like all of IREE's, they are printed as they were read."""

from __future__ import annotations

from shapecheck.ir import Foreign, Value
from shapecheck.mlir.declaration import (
    INDEX,
    SCALAR,
    TENSOR,
    declare,
    element_of,
    one,
    operand,
    same_as,
    variadic,
)

SOURCE = "type($source){{$source_dims}}?"
RESULT = "type($result){{$result_dims}}?"


@declare("flow.tensor.empty", f" : {RESULT} attr-dict", one(TENSOR))
class FlowEmpty(Foreign):
    result_dims: tuple[Value, ...] = variadic(INDEX)


@declare("flow.tensor.splat", f" $value : {RESULT} attr-dict", one(TENSOR))
class FlowSplat(Foreign):
    value: Value = operand(SCALAR, element_of("result"))
    result_dims: tuple[Value, ...] = variadic(INDEX)


@declare("flow.tensor.clone", f" $source : {SOURCE} attr-dict", one(TENSOR, same_as("source")))
class Clone(Foreign):
    source: Value = operand(TENSOR)
    source_dims: tuple[Value, ...] = variadic(INDEX)


@declare("flow.tensor.tie_shape", f" $source attr-dict : {SOURCE}", one(TENSOR, same_as("source")))
class TieShape(Clone):
    pass


@declare("flow.tensor.reshape", f" $source : {SOURCE} -> {RESULT} attr-dict", one(TENSOR))
class Reshape(Foreign):
    source: Value = operand(TENSOR)
    source_dims: tuple[Value, ...] = variadic(INDEX)
    result_dims: tuple[Value, ...] = variadic(INDEX)


@declare("flow.tensor.slice", f" $source[$starts for $lengths] : {SOURCE} -> {RESULT} attr-dict", one(TENSOR))
class FlowSlice(Foreign):
    source: Value = operand(TENSOR)
    source_dims: tuple[Value, ...] = variadic(INDEX)
    starts: tuple[Value, ...] = variadic(INDEX)
    lengths: tuple[Value, ...] = variadic(INDEX)
    result_dims: tuple[Value, ...] = variadic(INDEX)


@declare("flow.tensor.update", None, one(TENSOR))
class Update(Foreign):
    dest: Value = operand(TENSOR)
    dest_dims: tuple[Value, ...] = variadic(INDEX)
    starts: tuple[Value, ...] = variadic(INDEX)
    source: Value = operand(TENSOR)
    source_dims: tuple[Value, ...] = variadic(INDEX)


@declare(
    "flow.tensor.load", f" $source{{[$indices]}}? : {SOURCE} attr-dict", one(SCALAR, element_of("source"))
)
class FlowLoad(Foreign):
    source: Value = operand(TENSOR)
    source_dims: tuple[Value, ...] = variadic(INDEX)
    indices: tuple[Value, ...] = variadic(INDEX)


@declare(
    "flow.tensor.store",
    f" $value, $source{{[$indices]}}? : {SOURCE} attr-dict",
    one(TENSOR, same_as("source")),
)
class FlowStore(Foreign):
    value: Value = operand(SCALAR, element_of("source"))
    source: Value = operand(TENSOR)
    source_dims: tuple[Value, ...] = variadic(INDEX)
    indices: tuple[Value, ...] = variadic(INDEX)
