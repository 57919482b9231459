"""Affine maps, kept as written. Factors and divisors may be symbols."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, cast

from msgspec import Struct

Operator = Literal["+", "*", "floordiv", "ceildiv", "mod"]


class _Operators(Struct, frozen=True):
    """Python's operators build expressions. Two numbers give a number, by Python's own."""

    def __add__(self, other: AffineExpr) -> AffineExpr:
        return self._with("+", other, neutral=0)

    def __mul__(self, other: AffineExpr) -> AffineExpr:
        return self._with("*", other, neutral=1)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: AffineExpr) -> AffineExpr:
        return self + other * -1

    def __rsub__(self, other: int) -> AffineExpr:
        return self * -1 + other

    def __floordiv__(self, other: AffineExpr) -> AffineExpr:
        return self._with("floordiv", other, neutral=1)

    def __mod__(self, other: AffineExpr) -> AffineExpr:
        return self._with("mod", other, neutral=None)

    def __rfloordiv__(self, other: int) -> AffineExpr:
        return AffineBinary("floordiv", other, cast("AffineExpr", self))

    def __rmod__(self, other: int) -> AffineExpr:
        return AffineBinary("mod", other, cast("AffineExpr", self))

    def _with(self, operator: Operator, other: AffineExpr, neutral: int | None) -> AffineExpr:
        left = cast("AffineExpr", self)
        return left if other == neutral else AffineBinary(operator, left, other)


class AffineDim(_Operators, frozen=True):
    position: int


class AffineSymbol(_Operators, frozen=True):
    position: int


class AffineBinary(_Operators, frozen=True):
    """`a - b` is `a + b * -1`."""

    operator: Operator
    left: AffineExpr
    right: AffineExpr


AffineExpr = int | AffineDim | AffineSymbol | AffineBinary


class AffineMap(Struct, frozen=True, dict=True):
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


class AffineSet(Struct, frozen=True):
    """The points at which each result of the map is at least 0, or for an equality just 0."""

    map: AffineMap
    equalities: tuple[bool, ...]
