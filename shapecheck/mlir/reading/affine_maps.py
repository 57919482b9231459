"""Parses affine maps, without simplifying them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

from shapecheck.ir import AffineBinary, AffineDim, AffineExpr, AffineMap, AffineSymbol
from shapecheck.ir.affine import AffineSet
from shapecheck.mlir.reading.cursor import Cursor, Kind
from shapecheck.mlir.reading.limits import MAX_AFFINE_DEPTH

_Operator = Literal["+", "*", "floordiv", "ceildiv", "mod"]
_PRODUCTS: dict[str, _Operator] = {"*": "*", "floordiv": "floordiv", "ceildiv": "ceildiv", "mod": "mod"}


class _Term(NamedTuple):
    expr: AffineExpr
    has_dim: bool = False
    depth: int = 0


class AffineMapParser:
    def __init__(self, cursor: Cursor, operand: Callable[[], AffineDim | AffineSymbol] | None = None) -> None:
        """`operand` reads `%i` or `symbol(%n)`, where expressions may name values."""
        self._cursor, self._operand = cursor, operand
        self._variables: dict[str, _Term] = {}

    def parse(self) -> AffineMap:
        self._cursor.expect("affine_map", "<")
        map_ = self.bare_map()
        self._cursor.expect(">")
        return map_

    def bare_map(self) -> AffineMap:
        dims, symbols = self._declarations()
        self._cursor.expect("->")
        return AffineMap(dims, symbols, tuple(self._cursor.bracketed("(", self.expression)))

    def integer_set(self) -> AffineSet:
        cursor = self._cursor
        cursor.expect("affine_set", "<")
        dims, symbols = self._declarations()
        cursor.expect(":")
        tests = cursor.bracketed("(", self._constraint)
        cursor.expect(">")
        map_ = AffineMap(dims, symbols, tuple(expr for expr, _ in tests))
        return AffineSet(map_, tuple(is_equality for _, is_equality in tests))

    def expression(self) -> AffineExpr:
        return self._sum().expr

    def _constraint(self) -> tuple[AffineExpr, bool]:
        cursor, left = self._cursor, self._sum()
        if cursor.token not in ("<", ">", "="):
            cursor.missing("'>=', '<=' or '=='")
        relation = cursor.advance()
        cursor.expect("=")
        larger, smaller = (self._sum(), left) if relation == "<" else (left, self._sum())
        gap = larger if smaller.expr == 0 else self._combine("+", larger, self._negated(smaller))
        return gap.expr, relation == "="

    def _declarations(self) -> tuple[int, int]:
        cursor = self._cursor
        dims = len(cursor.bracketed("(", lambda: self._declare(AffineDim(len(self._variables)))))
        if cursor.token == "[":
            cursor.bracketed("[", lambda: self._declare(AffineSymbol(len(self._variables) - dims)))
        return dims, len(self._variables) - dims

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
        if self._operand and (cursor.kind is Kind.PERCENT_IDENT or cursor.token == "symbol"):
            variable = self._operand()
            return _Term(variable, isinstance(variable, AffineDim))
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
