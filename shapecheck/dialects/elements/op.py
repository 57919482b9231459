"""Tensors from scalars, and scalars from tensors."""

from __future__ import annotations

from shapecheck.ir import Block, Op, Value
from shapecheck.mlir.declaration import (
    INDEX,
    SCALAR,
    TENSOR,
    declare,
    element_of,
    one,
    operand,
    region,
    same_as,
    variadic,
)


@declare("tensor.empty", "($dynamic_sizes) attr-dict : type($result)", one(TENSOR))
class Empty(Op):
    dynamic_sizes: tuple[Value, ...] = variadic(INDEX)


@declare("tensor.splat", " $value{[$dynamic_sizes]}? attr-dict : type($result)", one(TENSOR))
class Splat(Op):
    value: Value = operand(SCALAR, element_of("result"))
    dynamic_sizes: tuple[Value, ...] = variadic(INDEX)


@declare("tensor.generate", " $dynamic_sizes $body attr-dict : type($result)", one(TENSOR))
class Generate(Op):
    dynamic_sizes: tuple[Value, ...] = variadic(INDEX)
    body: Block = region("tensor.yield")


@declare("tensor.from_elements", " $elements attr-dict : type($result)", one(TENSOR))
class FromElements(Op):
    elements: tuple[Value, ...] = variadic(SCALAR, element_of("result"))


@declare("tensor.dim", " attr-dict $source, $axis attr-dict : type($source)", one(INDEX))
class Dim(Op):
    source: Value = operand(TENSOR)
    axis: Value = operand(INDEX)


@declare("tensor.extract", " $source[$indices] attr-dict : type($source)", one(SCALAR, element_of("source")))
class Extract(Op):
    source: Value = operand(TENSOR)
    indices: tuple[Value, ...] = variadic(INDEX)


@declare(
    "tensor.insert", " $value into $dest[$indices] attr-dict : type($dest)", one(TENSOR, same_as("dest"))
)
class Insert(Op):
    value: Value = operand(SCALAR, element_of("dest"))
    dest: Value = operand(TENSOR)
    indices: tuple[Value, ...] = variadic(INDEX)
