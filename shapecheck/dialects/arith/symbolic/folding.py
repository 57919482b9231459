"""Arithmetic on constants."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.dialects.arith.reference.operation import Operation
from shapecheck.dialects.arith.symbolic.integers import Arithmetic


def fold(arithmetic: Arithmetic, operands: Sequence[int]) -> int | None:
    """None if the result is unspecified."""
    try:
        return Operation(*vars(arithmetic).values())(*operands)
    except (Undefined, CannotRun):
        return None
