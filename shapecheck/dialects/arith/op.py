"""Constants and elementwise ops."""

from __future__ import annotations

import re
from collections.abc import Mapping

from shapecheck import ir
from shapecheck.ir import Op, Role, Value
from shapecheck.ir.packed import Numbers
from shapecheck.ir.program import holding, op_class
from shapecheck.mlir.declaration import (
    ANY,
    declare,
    one,
)

_CUTTING = re.compile(r"arith\.(\w*div|rem|mul|min|max|cmp|and)")
_MAX_SHIFT = 32

NAN_BITS_UNREAD = "no bitcast or copysign reads the bits of a NaN that an op has computed"
"""A target chooses those bits, the sign among them, while a proof takes one choice."""


@declare("arith.constant", None, one(ANY))
class Constant(Op):
    """One number for a scalar or a splat, else a number per element in row-major order.

    An integer is its signed value, except that `i1` is 0 or 1. Anything else is its bit pattern,
    read as unsigned.
    """

    value: Numbers = holding(Role.DATA)

    @property
    def scalar_constant(self) -> int | None:
        is_scalar = isinstance(self.result.type, ir.ScalarType)
        return self.value if is_scalar and isinstance(self.value, int) else None


@declare("ub.poison", " : type($result)", one(ANY))
class Poison(Op):
    pass


@op_class
class Elementwise(Op):
    """An op of `SIGNATURES`, named by `spelling`, on scalars or on tensors."""

    operands: tuple[Value, ...]
    predicate: str | None = None
    """Of `arith.cmpi` and `arith.cmpf`, as in custom form: `slt`, `oeq`."""
    flags: tuple[str, ...] = ()
    """Sorted, as in custom form: `nsw`, `nuw`, `exact`, `nneg`, fast-math flags. Never `none`."""
    is_of_index_dialect: bool = holding(Role.REMARK, default=False)

    @property
    def choices(self) -> tuple[str, ...]:
        reads_bits = self.name in ("arith.bitcast", "math.copysign")
        return (NAN_BITS_UNREAD,) * (reads_bits and self.operands[-1].element_type.is_float)

    def periods(self, constants: Mapping[Value, int]) -> list[object]:
        if self.operands[-1].type != ir.INDEX:
            return []
        numbers = [constants.get(each) for each in self.operands]
        if self.name.startswith("arith.sh"):
            return [1 << amount for amount in range(_MAX_SHIFT) if amount == numbers[-1]]
        return [*numbers] if _CUTTING.match(self.name) else []
