"""Parses affine maps, without simplifying them."""

from __future__ import annotations

from typing import Literal, NamedTuple

from shapecheck.ir import AffineBinary, AffineDim, AffineExpr, AffineMap, AffineSymbol
from shapecheck.mlir.reading.cursor import Cursor, Kind
from shapecheck.mlir.reading.limits import MAX_AFFINE_DEPTH

_Operator = Literal["+", "*", "floordiv", "ceildiv", "mod"]
_PRODUCTS: dict[str, _Operator] = {"*": "*", "floordiv": "floordiv", "ceildiv": "ceildiv", "mod": "mod"}


class _Term(NamedTuple):
    expr: AffineExpr
    has_dim: bool = False
    depth: int = 0


class AffineMapParser:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._variables: dict[str, _Term] = {}

    def parse(self) -> AffineMap:
        cursor = self._cursor
        cursor.expect("affine_map", "<")
        dims = len(cursor.bracketed("(", lambda: self._declare(AffineDim(len(self._variables)))))
        if cursor.token == "[":
            cursor.bracketed("[", lambda: self._declare(AffineSymbol(len(self._variables) - dims)))
        cursor.expect("->")
        results = cursor.bracketed("(", self._sum)
        cursor.expect(">")
        return AffineMap(dims, len(self._variables) - dims, tuple(term.expr for term in results))

    def _declare(self, variable: AffineDim | AffineSymbol) -> None:
        if self._cursor.token in self._variables:
            self._cursor.fail(f"the map declares {self._cursor.token} twice")
        name = self._cursor.take(Kind.BARE_IDENT, "the name of a dimension or symbol")
        self._variables[name] = _Term(variable, isinstance(variable, AffineDim))

    def _sum(self) -> _Term:
        total = self._product()
        while self._cursor.token in ("+", "-"):
            is_negative = self._cursor.advance() == "-"
            term = self._product()
            total = self._combine("+", total, self._negated(term) if is_negative else term)
        return total

    def _product(self) -> _Term:
        left = self._factor()
        while operator := _PRODUCTS.get(self._cursor.token):
            start = self._cursor.start
            self._cursor.advance()
            right = self._factor()
            if right.has_dim and operator != "*":
                self._cursor.fail(f"not affine: the right side of {operator} holds a dimension", start)
            if right.has_dim and left.has_dim:
                self._cursor.fail("not affine: both factors hold a dimension", start)
            left = self._combine(operator, left, right)
        return left

    def _factor(self) -> _Term:
        cursor = self._cursor
        if cursor.kind is Kind.INTEGER_LIT:
            return _Term(cursor.integer())
        if cursor.token in self._variables:
            return self._variables[cursor.advance()]
        with cursor.nested():
            if cursor.accept("-"):
                return self._negated(self._factor())
            if not cursor.accept("("):
                cursor.missing("a number, or a dimension or symbol of the map")
            inner = self._sum()
            cursor.expect(")")
            return inner

    def _negated(self, term: _Term) -> _Term:
        return _Term(-term.expr) if isinstance(term.expr, int) else self._combine("*", term, _Term(-1))

    def _combine(self, operator: _Operator, left: _Term, right: _Term) -> _Term:
        depth = max(left.depth, right.depth) + 1
        if depth > MAX_AFFINE_DEPTH:
            self._cursor.fail(f"the expression chains more than the limit of {MAX_AFFINE_DEPTH} operators")
        return _Term(AffineBinary(operator, left.expr, right.expr), left.has_dim or right.has_dim, depth)
