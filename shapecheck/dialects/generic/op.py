"""A nest of loops over tensors, with a body on scalars."""

from __future__ import annotations

from collections.abc import Mapping

from shapecheck import ir
from shapecheck.ir import Block, Op, Value
from shapecheck.mlir.codecs import INTEGER_64
from shapecheck.mlir.declaration import (
    ANY,
    INDEX,
    TENSOR,
    attribute,
    declare,
    one,
    region,
    several,
    variadic,
)

YIELD = "linalg.yield"


@declare("linalg.generic", None, several(TENSOR))
class Generic(Op):
    """Also stands for the named ops whose maps and body are known: map, add, matmul, reduce.

    An input may be a scalar. `body` has an argument per input and per init.
    """

    inputs: tuple[Value, ...] = variadic(ANY)
    inits: tuple[Value, ...] = variadic(TENSOR)
    maps: tuple[ir.AffineMap, ...]
    iterators: tuple[str, ...]
    body: Block = region(YIELD)

    def periods(self, constants: Mapping[Value, int]) -> list[object]:
        return [factor for each in self.maps for factor in each.factors()]


@declare("linalg.index", " $loop attr-dict : type($result)", one(INDEX))
class LoopIndex(Op):
    """Refers to the innermost `Generic` around it."""

    loop: int = attribute(INTEGER_64, "dim")
