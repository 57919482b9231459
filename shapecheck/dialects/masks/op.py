"""The ops that make a mask, and the one that puts another op under it."""

from __future__ import annotations

from shapecheck.ir import Block, Op, Value
from shapecheck.mlir.codecs import INTEGERS_64
from shapecheck.mlir.declaration import (
    ANY,
    INDEX,
    VECTOR,
    attribute,
    declare,
    one,
    operand,
    optional,
    region,
    several,
    variadic,
)

YIELD = "vector.yield"


@declare("vector.create_mask", " $sizes attr-dict : type($result)", one(VECTOR))
class CreateMask(Op):
    sizes: tuple[Value, ...] = variadic(INDEX)


@declare("vector.constant_mask", " $sizes attr-dict : type($result)", one(VECTOR))
class ConstantMask(Op):
    sizes: tuple[int, ...] = attribute(INTEGERS_64, "mask_dim_sizes")


@declare("vector.mask", None, several(ANY))
class Mask(Op):
    mask: Value = operand(VECTOR)
    passthru: Value | None = optional(ANY, default=None)
    body: Block = region(YIELD)
