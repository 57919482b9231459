"""Index arithmetic."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from shapecheck import ir
from shapecheck.ir import Mixed, Op, Value
from shapecheck.ir.program import op_class
from shapecheck.mlir.declaration import (
    INDEX,
    declare,
    flag,
    mixed,
    one,
    operand,
    several,
    variadic,
)


@op_class
class Affine(Op):
    kind: Literal["apply", "min", "max"]
    map: ir.AffineMap
    operands: tuple[Value, ...]

    @property
    def name(self) -> str:
        return f"affine.{self.kind}"

    def periods(self, constants: Mapping[Value, int]) -> list[object]:
        return [*self.map.factors(), *self.map.results]


@declare(
    "affine.linearize_index", "{ $disjoint}? [$indices] by ($basis) attr-dict : type($result)", one(INDEX)
)
class Linearize(Op):
    """The basis may leave out its outermost size."""

    indices: tuple[Value, ...] = variadic(INDEX)
    basis: tuple[Mixed, ...] = mixed("static_basis")
    disjoint: bool = flag(default=False, is_property=True)


@declare("affine.delinearize_index", " $index into ($basis) attr-dict : type($result)", several(INDEX))
class Delinearize(Op):
    """The basis may leave out its outermost size."""

    index: Value = operand(INDEX)
    basis: tuple[Mixed, ...] = mixed("static_basis")
