"""Affine maps and row-major positions, on terms."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term


def apply_map(map: ir.AffineMap, operands: Sequence[Term]) -> tuple[list[Term], Term]:
    """The results, and that every divisor is positive."""
    divisors = []

    def value(expr: ir.AffineExpr) -> Term:
        if isinstance(expr, int):
            return t.integer(expr)
        if not isinstance(expr, ir.AffineBinary):
            return operands[expr.position + map.dims * isinstance(expr, ir.AffineSymbol)]
        left, right = value(expr.left), value(expr.right)
        if expr.operator in ("+", "*"):
            return left + right if expr.operator == "+" else left * right
        divisors.append(right > 0)
        if expr.operator == "ceildiv":
            return t.ceildiv(left, right)
        return left // right if expr.operator == "floordiv" else left % right

    return [value(result) for result in map.results], t.all_of(divisors)


def ravel(index: Sequence[Term], shape: Sequence[Term]) -> Term:
    """The outermost size is not used, here or in `unravel`."""
    position = t.ZERO
    for coordinate, size in zip(index, shape):
        position = position * size + coordinate
    return position


def unravel(position: Term, shape: Sequence[Term]) -> list[Term]:
    index = []
    for size in reversed(shape[1:]):
        index.append(position % size)
        position //= size
    return [position, *reversed(index)][: len(shape)]
