"""Affine maps, kept as written. Factors and divisors may be symbols."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class AffineDim:
    position: int


@dataclass(frozen=True)
class AffineSymbol:
    position: int


@dataclass(frozen=True)
class AffineBinary:
    """`a - b` is `a + b * -1`."""

    operator: Literal["+", "*", "floordiv", "ceildiv", "mod"]
    left: AffineExpr
    right: AffineExpr


AffineExpr = int | AffineDim | AffineSymbol | AffineBinary


@dataclass(frozen=True)
class AffineMap:
    dims: int
    symbols: int
    results: tuple[AffineExpr, ...]

    @staticmethod
    def projection(dims: int, positions: Iterable[int]) -> AffineMap:
        return AffineMap(dims, 0, tuple(AffineDim(position) for position in positions))

    def factors(self) -> list[AffineExpr]:
        """What the results multiply and divide by."""
        return [factor for expr in self.results for factor in _factors(expr)]


def _factors(expr: AffineExpr) -> Iterator[AffineExpr]:
    if isinstance(expr, AffineBinary):
        yield from (*_factors(expr.left), *_factors(expr.right))
        if expr.operator != "+":
            yield expr.right
