"""What `shapes` finds, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from shapecheck.ir import Location

if TYPE_CHECKING:
    from sympy import Expr, Symbol
    from sympy.logic.boolalg import Boolean


@dataclass(frozen=True, kw_only=True)
class Requirement:
    """What one op needs at run time, given that the ops before it are defined."""

    expression: Boolean
    op: str
    reason: str
    location: Location | None
    for_all: tuple[Symbol, ...] = ()
    """The loop counters and positions in the expression. It must hold whatever they are."""
    broken_by: dict[str, tuple[int, ...] | int] | None = None
    """A smallest input that was seen to break it: the shape of each tensor, and each index."""
    is_never_met: bool = False
    """On no input that reaches the op."""


@dataclass(frozen=True, kw_only=True)
class Shapes:
    name: str
    verdict: Literal["inferred", "never-defined", "unknown", "unsupported"]
    shapes: dict[str, tuple[Expr, ...]] = field(default_factory=dict)
    """By the name of the value, without its `%`."""
    conditions: tuple[Requirement, ...] = ()
    constants: dict[str, dict[int, int]] = field(default_factory=dict)
    """By value and axis, each `?` that is the same number wherever the function is defined."""
    detail: str = ""
    location: Location | None = None
