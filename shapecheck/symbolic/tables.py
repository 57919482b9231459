"""A constant too large to list, as a function of which the solver knows only the elements that are named."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from shapecheck.lazy import sha256
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.terms import Term


class Table(Struct, frozen=True):
    numbers: Sequence[int]
    """Their `repr` tells them from any others."""

    def __call__(self, position: Term) -> Term | None:
        at = position.number
        return t.integer(self.numbers[at]) if at is not None and 0 <= at < len(self.numbers) else None

    def function(self, bounds: tuple[int, int] | None) -> Function:
        name = f"dense.{sha256(repr(self.numbers).encode())}"
        return Function(name, bounds=bounds, meaning=self)
