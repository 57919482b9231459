"""Ops that make a tensor from scalars, or take a scalar from one."""

from __future__ import annotations

import math

from shapecheck.concrete.legality.basics import (
    Check,
    Complaints,
    Context,
    expect_body,
    expect_count,
    expect_type,
)
from shapecheck.ir import INDEX, Dim, Empty, Extract, FromElements, Generate, Insert, Op, Splat, Value


def _dynamic_sizes(op: Empty | Splat | Generate, context: Context) -> Complaints:
    type = op.result.tensor_type
    yield from expect_count(op.dynamic_sizes, type.shape.count(None), "size operand", str(type))


def _element_of(scalar: Value, tensor: Value) -> Complaints:
    yield from expect_type("the scalar", scalar.type, f"an element of {tensor.type}", tensor.element_type)


def splat(op: Splat, context: Context) -> Complaints:
    yield from _dynamic_sizes(op, context)
    yield from _element_of(op.value, op.result)
    if op.dynamic_sizes and context.llvm < 19:
        yield f"its type {op.result.type} is not static, which it must be before LLVM 19"


def generate(op: Generate, context: Context) -> Complaints:
    yield from _dynamic_sizes(op, context)
    yield from expect_body(op.body, [INDEX] * op.result.tensor_type.rank, [op.result.element_type])


def from_elements(op: FromElements, context: Context) -> Complaints:
    type = op.result.tensor_type
    if None in type.shape:
        yield f"its type {type} is not static"
    yield from expect_count(op.elements, math.prod(size or 0 for size in type.shape), "element", str(type))
    for element in op.elements:
        yield from _element_of(element, op.result)


def dim(op: Dim, context: Context) -> Complaints:
    type, axis = op.source.tensor_type, context.constant(op.axis)
    if context.llvm >= 17 and type.rank == 0:
        yield f"{type} has no axis"
    if context.llvm < 17 and axis is not None and axis >= type.rank:
        yield f"{type} has no axis {axis}"


def extract(op: Extract, context: Context) -> Complaints:
    yield from expect_count(op.indices, op.source.tensor_type.rank, "index operand", str(op.source.type))
    yield from _element_of(op.result, op.source)


def insert(op: Insert, context: Context) -> Complaints:
    yield from expect_count(op.indices, op.dest.tensor_type.rank, "index operand", str(op.dest.type))
    yield from _element_of(op.value, op.dest)
    yield from expect_type("its result", op.result.type, "its destination", op.dest.type)


CHECKS: dict[type[Op], Check] = {
    Empty: _dynamic_sizes,
    Splat: splat,
    Generate: generate,
    FromElements: from_elements,
    Dim: dim,
    Extract: extract,
    Insert: insert,
}
