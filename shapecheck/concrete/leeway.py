"""What MLIR leaves open about the result of an op on floats."""

from __future__ import annotations

from collections.abc import Callable
from enum import Flag, auto
from typing import Any

from shapecheck.ir import Op
from shapecheck.ir.registry import Part


class Leeway(Flag):
    NONE = 0
    ROUNDS = auto()
    """Its result moves if a compiler reorders or fuses the ops around it."""
    APPROXIMATES = auto()
    """Its last bits depend on the math library."""
    REORDERS = auto()
    """It lets a compiler do so."""
    REDUCES = auto()
    """It lets a compiler do so unless floats are taken exactly."""
    EITHER_ZERO = auto()
    """Of +0 and -0 it may give either."""
    KEEPS_NAN = auto()
    """It keeps the bits of a NaN. Any other op may give any NaN."""
    SHOWS_NAN = auto()
    """It turns the bits of a NaN into a number."""


has_leeway: Part[Callable[[Any], Leeway]] = Part("a leeway", "reference")


def leeway_of(op: Op) -> Leeway:
    leeway = has_leeway.of(type(op))
    return leeway(op) if leeway else Leeway.NONE
