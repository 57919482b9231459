"""A program whose assertion fails is undefined."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.assertions.op import Assert
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.ir.effects import Demand


@expansion(Assert)
def assertion(op: Assert, ops: Expander) -> Sequence[ir.Value]:
    ops.require(op.condition.type == ir.I1, f"its condition has the type {op.condition.type}, not i1")
    return ops.add_many(Demand, (), condition=op.condition, reason="its condition holds")
