"""Affine expressions on concrete operands."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

from shapecheck.concrete.arrays import np
from shapecheck.concrete.numbers import bounded_index, ceildiv
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import Array, Ints
from shapecheck.ir import AffineBinary, AffineDim, AffineExpr, AffineMap, AffineSymbol

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "*": operator.mul,
    "floordiv": operator.floordiv,
    "ceildiv": ceildiv,
    "mod": operator.mod,
}


def apply_map(map: AffineMap, operands: Sequence[int]) -> tuple[int, ...]:
    return tuple([evaluate(expr, operands, map.dims) for expr in map.results])


def evaluate(expr: AffineExpr, operands: Sequence[int], dims: int) -> int:
    if isinstance(expr, AffineDim):
        return operands[expr.position]
    if isinstance(expr, int):
        return expr
    if isinstance(expr, AffineSymbol):
        return operands[dims + expr.position]
    left, right = evaluate(expr.left, operands, dims), evaluate(expr.right, operands, dims)
    if right <= 0 and expr.operator not in ("+", "*"):
        raise Undefined(f"the divisor of {expr.operator} is {right}, which is not positive")
    return bounded_index(_OPERATORS[expr.operator](left, right))


def apply_everywhere(map: AffineMap, shape: Ints, symbols: Sequence[int]) -> list[Array]:
    """Each result at every index of the shape. The divisors must be positive."""
    # Python's integers, since a symbol may be near the end of NumPy's.
    axes = [axis.astype(object) for axis in np.indices(shape, sparse=True)]

    def values(expr: AffineExpr) -> Any:
        if isinstance(expr, AffineBinary):
            return _OPERATORS[expr.operator](values(expr.left), values(expr.right))
        if isinstance(expr, int):
            return expr
        return (axes if isinstance(expr, AffineDim) else symbols)[expr.position]

    return [np.broadcast_to(_narrowed(values(expr)), shape) for expr in map.results]


def _narrowed(numbers: Any) -> Any:
    """NumPy's integers where they will do, since comparing Python's is slow."""
    try:
        return np.asarray(numbers, dtype=np.int64)
    except OverflowError:
        return np.asarray(numbers, dtype=object)


def enclosure(expr: AffineExpr, extents: Sequence[int]) -> tuple[int, int]:
    """Bounds, not always tight, on an expression over a box that is not empty. Divisors are constant."""
    if isinstance(expr, int):
        return expr, expr
    if not isinstance(expr, AffineBinary):
        return 0, extents[expr.position] - 1
    left, right = enclosure(expr.left, extents), enclosure(expr.right, extents)
    if expr.operator == "mod" and left[0] // right[0] != left[1] // right[0]:
        return 0, right[1] - 1
    corners = [_OPERATORS[expr.operator](a, b) for a in left for b in right]
    return min(corners), max(corners)


def has_constant_divisors(expr: AffineExpr) -> bool:
    if not isinstance(expr, AffineBinary):
        return True
    is_constant = expr.operator in ("+", "*") or isinstance(expr.right, int)
    return is_constant and has_constant_divisors(expr.left) and has_constant_divisors(expr.right)


def loop_sources(maps: Sequence[AffineMap]) -> dict[int, tuple[int, int]]:
    """For each loop of a structured op, the operand and the axis that give its extent."""
    sources: dict[int, tuple[int, int]] = {}
    for operand, map in enumerate(maps):
        for axis, expr in enumerate(map.results):
            if isinstance(expr, AffineDim):
                sources.setdefault(expr.position, (operand, axis))
    return sources
