"""Affine maps, kept as written. Factors and divisors may be symbols."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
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

    @cached_property
    def used_operands(self) -> frozenset[int]:
        """By position among the dims and then the symbols."""
        return self._operands_in(self.results)

    @cached_property
    def divisor_operands(self) -> frozenset[int]:
        """Those that some divisor depends on."""
        binaries = (part for part in _parts(self.results) if isinstance(part, AffineBinary))
        return self._operands_in(each.right for each in binaries if each.operator not in ("+", "*"))

    def _operands_in(self, exprs: Iterable[AffineExpr]) -> frozenset[int]:
        leaves = (part for part in _parts(exprs) if isinstance(part, AffineDim | AffineSymbol))
        return frozenset(leaf.position + self.dims * isinstance(leaf, AffineSymbol) for leaf in leaves)

    def factors(self) -> list[AffineExpr]:
        """What the results multiply and divide by."""
        binaries = (part for part in _parts(self.results) if isinstance(part, AffineBinary))
        return [each.right for each in binaries if each.operator != "+"]


def _parts(exprs: Iterable[AffineExpr]) -> Iterator[AffineExpr]:
    for expr in exprs:
        if isinstance(expr, AffineBinary):
            yield from _parts((expr.left, expr.right))
        yield expr
