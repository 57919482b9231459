"""Finds the conditions that a proof rests on, by their form. docs/cross-check.md lists the rules."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from tools.mutants.conjuncts import Piece, Splitter, joined
from tools.mutants.sources import ASKS_FOR_A_PROOF, Names, Source, assigned, called, is_negation, returned

_STATED = {"define": "definedness", "traps_unless": "definedness", "require": "legality"}
_HELPER = re.compile(r"_?(define|require)_\w+")
_LOGGING = re.compile(r"[\w.]*\.(defined|legal|limits)(\.append\(| \+= )|[\w.]*\blog\.extend\(")
_NO_OBLIGATION = re.compile(r"_MAX_|\b\w*left\b|\.nonlinear$|is (not )?None$|^(not )?isinstance\(")
"""A budget only gives up, `nonlinear` only picks a method, and mypy holds the tests of a type in place."""
_EXCUSE = re.compile(r"# not mutated: \S")


@dataclass(frozen=True, eq=False)
class Mutant:
    source: Source = field(repr=False)
    node: ast.expr | ast.stmt = field(repr=False)
    kind: str
    value: bool
    """What an expression gives in place of its own value. A statement is left out."""
    key: str
    """The same after lines have moved."""

    @property
    def is_excused(self) -> bool:
        """By a comment on its first line, or on a line of its own above that."""
        above, own = self.source.lines[self.node.lineno - 2 : self.node.lineno]
        return bool(_EXCUSE.match(above.strip()) or _EXCUSE.search(own))

    def __str__(self) -> str:
        change = "left out" if isinstance(self.node, ast.stmt) else f"-> {self.value}"
        return f"{self.source.path}:{self.node.lineno}: {self.kind}: {ast.unparse(self.node)[:140]} {change}"


def find_mutants(sources: list[Source]) -> list[Mutant]:
    names = Names(sources)
    found: dict[ast.AST, tuple[str, bool]] = {}
    for source in sources:
        for function in source.functions():
            for kind, node, value in _Finder(names, function).sites():
                found.setdefault(node, (kind, value))
    mutants = []
    for source in sources:
        for function in source.functions():
            nodes = [node for node in ast.walk(function) if isinstance(node, ast.expr | ast.stmt)]
            repeats: Counter[str] = Counter()
            for node in sorted(filter(found.__contains__, nodes), key=lambda at: (at.lineno, at.col_offset)):
                key = f"{source.path} {function.name} {ast.unparse(node)}"
                repeats[key] += 1
                mutants.append(Mutant(source, node, *found[node], f"{key} {repeats[key]}"))
    return mutants


class _Finder:
    def __init__(self, names: Names, function: ast.FunctionDef) -> None:
        self._names, self._function = names, function
        self._pieces = Splitter(names, function, of_terms=True).pieces
        self._boolean_pieces = Splitter(names, function, of_terms=False).pieces

    def sites(self) -> Iterator[tuple[str, ast.expr | ast.stmt, bool]]:
        for node in ast.walk(self._function):
            match node:
                case ast.Call(ast.Attribute(_, method), [claim, _, *_]) if method in _STATED:
                    yield from ((_STATED[method], *piece) for piece in self._pieces(claim, True))
                case ast.Call(ast.Name("Theorem"), [hypotheses, conclusion]):
                    pieces = [*self.hypotheses(hypotheses), *self._premises(conclusion)]
                    yield from (("hypothesis", *piece) for piece in pieces)
                case ast.Expr(call) if helper := _HELPER.fullmatch(called(call)):
                    yield _STATED[helper[1]], node, False
                case ast.Expr() | ast.AugAssign() if _LOGGING.match(ast.unparse(node)):
                    yield "obligation", node, False
                case _:
                    yield from (("obligation", *piece) for piece in self._obligations(node))

    def hypotheses(self, listed: ast.expr) -> Iterator[Piece]:
        match listed:
            case ast.Tuple(members):
                for each in members:
                    is_list = isinstance(each, ast.Starred)
                    yield from self.hypotheses(each) if is_list else self._pieces(each, True)
            case ast.Starred(inner):
                yield from self.hypotheses(inner)
            case ast.Name(name):
                for each in assigned(self._function, name):
                    yield from self.hypotheses(each)
            case ast.Call(ast.Name(name)):
                for function in self._names.functions(name):
                    for each in returned(function):
                        yield from _Finder(self._names, function).hypotheses(each)

    def _premises(self, conclusion: ast.AST) -> Iterator[Piece]:
        """Of the implications in it, and in the local functions that it names."""
        local = {each.name: each for each in self._function.body if isinstance(each, ast.FunctionDef)}
        for node in ast.walk(conclusion):
            match node:
                case ast.Call(args=[premise, _]) if called(node) == "implies":
                    yield from self._pieces(premise, True)
                case ast.Name(name) if name in local:
                    yield from self._premises(local[name])

    def _obligations(self, node: ast.AST) -> Iterator[Piece]:
        if isinstance(node, ast.expr) and (lie := self._names.lie(node)) is not None:
            goal = self._goal_of(node)
            yield from goal if len(goal) > 1 else [(node, lie)]
        match node:
            case ast.keyword("exactly", value):
                yield from self._pieces(value, False)
            case ast.BoolOp(operator) if self._lie(node) == isinstance(operator, ast.And):
                yield from self._beside_questions(node, isinstance(operator, ast.And))
            case ast.If(test, [statement]) if _refuses(statement):
                yield from self._beside_questions(test, False)
            case ast.IfExp(test, _, ast.Constant(None)):
                yield from self._beside_questions(test, True)

    def _goal_of(self, question: ast.expr) -> list[Piece]:
        """It comes alone or after the facts. A third argument makes it a question about two elements."""
        match question:
            case ast.Call(args=[goal] | [_, goal]) if ASKS_FOR_A_PROOF.fullmatch(called(question)):
                return self._pieces(goal, True)
        return []

    def _beside_questions(self, node: ast.expr, value: bool) -> Iterator[Piece]:
        """A piece with a question in it is dropped by that question's own mutant."""
        for piece in self._boolean_pieces(node, value):
            has_question = any(self._names.lie(each) is not None for each in ast.walk(piece[0]))
            if not has_question and not _NO_OBLIGATION.search(ast.unparse(piece[0])):
                yield piece

    def _lie(self, node: ast.expr, entered: frozenset[str] = frozenset()) -> bool | None:
        """As `Names.lie`, but also of what is computed from a question or from a log's limits."""
        inner: list[ast.expr] = []
        match node:
            case ast.Attribute(_, "limits"):
                return False
            case ast.UnaryOp(_, operand) if is_negation(node):
                lie = self._lie(operand, entered)
                return None if lie is None else not lie
            case ast.Call(args=[argument]) if called(node) in ("bool", "all", "any"):
                inner = [argument.elt if isinstance(argument, ast.GeneratorExp) else argument]
            case ast.Name(name) if name not in entered:
                inner, entered = assigned(self._function, name), entered | {name}
            case _ if junction := joined(node):
                inner = junction[1]
        lies = (self._lie(each, entered) for each in inner)
        return next((lie for lie in lies if lie is not None), self._names.lie(node))


def _refuses(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Raise) or ast.unparse(statement) in ("return None", "return False")
