"""Pad and concat."""

from __future__ import annotations

from shapecheck.ir import Block, Mixed, Op, Value
from shapecheck.mlir.codecs import INTEGER_64
from shapecheck.mlir.declaration import (
    TENSOR,
    attribute,
    declare,
    flag,
    mixed,
    one,
    operand,
    region,
    variadic,
)


@declare(
    "tensor.pad",
    " $source{ $nofold}? low[$low] high[$high] $body attr-dict : type($source) to type($result)",
    one(TENSOR),
)
class Pad(Op):
    """The arguments of `body` are indices of the result."""

    source: Value = operand(TENSOR)
    low: tuple[Mixed, ...] = mixed("static_low")
    high: tuple[Mixed, ...] = mixed("static_high")
    body: Block = region("tensor.yield")
    nofold: bool = flag(default=False)


@declare("tensor.concat", " dim($axis) $inputs attr-dict : signature", one(TENSOR))
class Concat(Op):
    inputs: tuple[Value, ...] = variadic(TENSOR)
    axis: int = attribute(INTEGER_64, "dim")
