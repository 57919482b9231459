"""Defines an op that `vector.mask` may hold, both with and without a mask.

@maskable(Negate)
def negate(op: Negate, ops: Expander, masking: Masking) -> list[ir.Value]:
    mask = masking.of(ops, op.result.vector_type.lanes)
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from shapecheck import ir
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.lanes.building import require_type
from shapecheck.ir.registry import Part

_Op = TypeVar("_Op", bound=ir.Op)


@dataclass(frozen=True)
class Masking:
    """The operands of the `vector.mask` around an op, if there is one."""

    mask: ir.Value | None = None
    passthru: ir.Value | None = None

    def of(self, ops: Expander, lanes: ir.Lanes, *, allows_passthru: bool = False) -> ir.Value | None:
        """The mask, which must have these lanes."""
        if self.mask:
            require_type(ops, "its mask", self.mask, ir.VectorType.of(lanes, ir.I1))
        ops.require(allows_passthru or not self.passthru, "the op that it holds takes no passthru value")
        return self.mask


ExpandMasked = Callable[[_Op, Expander, Masking], Sequence[ir.Value]]

under_mask: Part[ExpandMasked[Any]] = Part("an expansion under a mask", "expansion")


def maskable(*kinds: type[_Op]) -> Callable[[ExpandMasked[_Op]], ExpandMasked[_Op]]:
    def register(expand: ExpandMasked[_Op]) -> ExpandMasked[_Op]:
        under_mask(*kinds)(expand)

        @expansion(*kinds)
        def unmasked(op: _Op, ops: Expander) -> Sequence[ir.Value]:
            return expand(op, ops, Masking())

        return expand

    return register


def selected(ops: Expander, mask: ir.Value | None, on: ir.Value, off: ir.Value | None) -> ir.Value:
    return ops.arith("arith.select", mask, on, off) if mask and off else on
