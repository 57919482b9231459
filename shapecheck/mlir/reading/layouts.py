"""The two ways to write the layout of a memref."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable

from shapecheck.ir import AffineBinary, AffineDim, AffineExpr, AffineMap, AffineSymbol, Strided
from shapecheck.mlir.reading.cursor import Cursor


def parse_strided(cursor: Cursor) -> Strided:
    def number() -> int | None:
        return None if cursor.accept("?") else cursor.integer()

    cursor.expect("strided", "<")
    strides = cursor.bracketed("[", number)
    offset: int | None = 0
    if cursor.accept(","):
        cursor.expect("offset", ":")
        offset = number()
    cursor.expect(">")
    return Strided(tuple(strides), offset)


def is_identity(layout: AffineMap) -> bool:
    return layout.results == tuple(map(AffineDim, range(layout.dims)))


def strides_of(layout: AffineMap) -> Strided | None:
    """None unless the map is a sum of an offset and one multiple of each index, with no symbol used twice."""
    if len(layout.results) != 1:
        return None
    found: dict[int | None, int | None] = {}
    symbols: Counter[AffineExpr] = Counter()
    for term in _summands(layout.results[0]):
        axis: int | None
        match term:
            case AffineDim(axis):
                factor: AffineExpr = 1
            case AffineBinary("*", AffineDim(axis), factor) | AffineBinary("*", factor, AffineDim(axis)):
                pass
            case _:
                axis, factor = None, term
        if axis in found or not isinstance(factor, int | AffineSymbol) or symbols[factor]:
            return None
        symbols[factor] += isinstance(factor, AffineSymbol)
        found[axis] = factor if isinstance(factor, int) else None
    return Strided(tuple(found.get(axis, 0) for axis in range(layout.dims)), found.get(None, 0))


def terms_of(layout: AffineMap, llvm: int | None) -> Hashable:
    """What tells two strided maps apart: the tree that MLIR builds, brackets included."""
    sorts_dims = llvm is None or llvm >= 22

    def added(left: AffineExpr, right: AffineExpr) -> AffineExpr:
        match left, right:
            case int(one), int(other):
                return one + other
            case (0, rest) | (rest, 0):
                return rest
            case AffineBinary("+", rest, int(number)), _:
                if isinstance(right, int):
                    return added(rest, number + right)
                return added(added(rest, right), number)
            case AffineDim(one), AffineDim(other) if sorts_dims and one > other:
                return AffineBinary("+", right, left)
            case int() | AffineSymbol(), _ if not isinstance(right, int):
                return added(right, left)
        return AffineBinary("+", left, right)

    def built(expr: AffineExpr) -> AffineExpr:
        match expr:
            case AffineBinary("+", left, right):
                return added(built(left), built(right))
            case AffineBinary("*", AffineDim() as dim, factor) | AffineBinary("*", factor, dim):
                return 0 if factor == 0 else dim if factor == 1 else AffineBinary("*", dim, factor)
        return expr

    return layout.symbols, built(layout.results[0])


def _summands(expr: AffineExpr) -> list[AffineExpr]:
    if isinstance(expr, AffineBinary) and expr.operator == "+":
        return [*_summands(expr.left), *_summands(expr.right)]
    return [expr]
