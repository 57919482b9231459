"""Takes a condition apart into the pieces that can be dropped one at a time."""

from __future__ import annotations

import ast
from dataclasses import dataclass, replace

from tools.mutants.sources import Names, assigned, called, is_negation, returned

Piece = tuple[ast.expr, bool]
"""An expression, and the value that drops it."""

_FOR_ALL = {"all", "all_of", "all_with", "every", "truth"}
"""Each holds if its last argument does throughout."""


def joined(node: ast.AST) -> tuple[bool, list[ast.expr]] | None:
    """Whether the node is a conjunction or a disjunction, of Booleans or of terms, and its operands."""
    match node:
        case ast.BoolOp(operator, operands):
            return isinstance(operator, ast.And), operands
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr() as operator, right):
            return isinstance(operator, ast.BitAnd), [left, right]
    return None


@dataclass(frozen=True)
class Splitter:
    names: Names
    function: ast.FunctionDef
    of_terms: bool
    """Otherwise `&` and `|` may be of sets, and are left whole."""
    entered: frozenset[object] = frozenset()

    def pieces(self, node: ast.expr, value: bool) -> list[Piece]:
        """Each moves the node toward the value. A test that notices one notices the loss of the whole."""
        if ast.unparse(node) in (str(value), f"t.{str(value).upper()}"):
            return []
        found = self._inner(node, value)
        return found if len(found) > 1 else [(node, value)]

    def _all(self, nodes: list[ast.expr], value: bool) -> list[Piece]:
        return [piece for node in nodes for piece in self.pieces(node, value)]

    def _inner(self, node: ast.expr, value: bool) -> list[Piece]:
        if isinstance(node, ast.UnaryOp) and is_negation(node):
            return self.pieces(node.operand, not value)
        if (junction := joined(node)) and (self.of_terms or isinstance(node, ast.BoolOp)):
            is_conjunction, operands = junction
            if is_conjunction == value:
                return self._all(operands, value)
            split = (self.pieces(operand, value) for operand in operands)
            return [piece for pieces in split if len(pieces) > 1 for piece in pieces]
        match node:
            case ast.IfExp(_, then, otherwise):
                return self._all([then, otherwise], value)
            case ast.Name(name) if name not in self.entered and self._is_used_once(name):
                inside = replace(self, entered=self.entered | {name})
                return [
                    piece for each in assigned(self.function, name) for piece in inside.pieces(each, value)
                ]
            case ast.Call(args=[*_, last]) if value and called(node) in _FOR_ALL:
                return self._members(last)
            case ast.Call(args=[_, conclusion]) if value and called(node) == "implies":
                return self.pieces(conclusion, value)
            case ast.Call() if not ast.unparse(node).startswith("t."):
                # The function may have other callers, so this call is a piece as well.
                built = self._of_function(called(node), value)
                return [(node, value), *built] if len(built) > 1 else []
        return []

    def _members(self, node: ast.expr) -> list[Piece]:
        match node:
            case ast.Lambda(_, body) | ast.GeneratorExp(body) | ast.ListComp(body):
                return self.pieces(body, True)
            case ast.Starred(inner):
                return self._members(inner)
            case ast.List(members) | ast.Tuple(members):
                return [
                    piece
                    for each in members
                    for piece in (
                        self._members(each) if isinstance(each, ast.Starred) else self.pieces(each, True)
                    )
                ]
            case ast.Name(name) if name not in self.entered:
                inside = replace(self, entered=self.entered | {name})
                lists = [each for each in assigned(self.function, name) if not isinstance(each, ast.Call)]
                found = [piece for each in lists for piece in Splitter._members(inside, each)]
                return found or self._of_function(name, True)
        return self._inner(node, True)

    def _of_function(self, name: str, value: bool) -> list[Piece]:
        """Follows a call into a function that builds a claim."""
        function = self.names.builder(name, self.function)
        if function is None or function in self.entered:
            return []
        inside = replace(self, function=function, entered=self.entered | {function})
        return [piece for each in returned(function) for piece in inside.pieces(each, value)]

    def _is_used_once(self, name: str) -> bool:
        uses = (node for node in ast.walk(self.function) if isinstance(node, ast.Name) and node.id == name)
        return sum(isinstance(use.ctx, ast.Load) for use in uses) == 1
