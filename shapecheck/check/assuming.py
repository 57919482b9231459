"""Reads the conditions of `--assume`, and attaches them to a function. They are parsed, and never run."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import pairwise

from shapecheck import ir
from shapecheck.check.size_names import quantity_names
from shapecheck.errors import InputError
from shapecheck.ir.assumptions import Applied, Assumptions, Formula, Quantity
from shapecheck.mlir.printer import argument_names
from shapecheck.options import Options

_MAX_LENGTH = 1000
_WORD = re.compile(r"[A-Za-z0-9_$][A-Za-z0-9_$.]*|&&|\|\|")
_SPELLINGS = {"mod": "%", "floordiv": "//", "&&": "and", "||": "or", "and": "and", "or": "or", "not": "not"}
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_HINT = "write a comparison such as 'x_0 <= 4', where x_0 is size 0 of %x and n is the scalar %n"
_VSCALE = Quantity()


class _Parser:
    """MLIR allows names that Python does not, so each is numbered before Python's parser sees it."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.names: list[str] = []
        if len(text) > _MAX_LENGTH:
            raise InputError(f"a condition of --assume is longer than {_MAX_LENGTH} characters")
        try:
            if "#" in text or not text.isascii():
                raise SyntaxError
            self._tree = ast.parse(" ".join(_WORD.sub(self._respelled, text).split()), mode="eval").body
            self.formula(dict.fromkeys(self.names, _VSCALE))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise InputError(f"cannot read the assumption {text!r}: {_HINT}") from None

    def _respelled(self, word: re.Match[str]) -> str:
        is_call = word[0].lower() in ("min", "max") and self._text[word.end() :].lstrip().startswith("(")
        if word[0].isdecimal() or is_call or word[0] in _SPELLINGS:
            return f" {_SPELLINGS.get(word[0], word[0].lower())} "
        self.names.append(word[0])
        return f" _{len(self.names) - 1} "

    def formula(self, quantities: Mapping[str, Quantity]) -> Formula:
        self._quantities = quantities
        return self._condition(self._tree)

    def _condition(self, node: ast.expr) -> Formula:
        match node:
            case ast.BoolOp(op, values):
                return _chained(
                    "and" if isinstance(op, ast.And) else "or", list(map(self._condition, values))
                )
            case ast.UnaryOp(ast.Not(), operand):
                return Applied("not", (self._condition(operand),))
            case ast.Compare(left, ops, rights) if all(type(op) in _COMPARISONS for op in ops):
                sides = list(map(self._number, (left, *rights)))
                pairs = zip(ops, pairwise(sides))
                return _chained("and", [Applied(_COMPARISONS[type(op)], pair) for op, pair in pairs])
        raise SyntaxError

    def _number(self, node: ast.expr) -> Formula:
        match node:
            case ast.Constant(int(number)):
                return number
            case ast.Name(name) if name[1:].isdecimal():
                return self._quantities[self.names[int(name[1:])]]
            case ast.UnaryOp(ast.USub(), operand):
                return Applied("-", (0, self._number(operand)))
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                return Applied(_ARITHMETIC[type(op)], (self._number(left), self._number(right)))
            case ast.Call(ast.Name("min" | "max" as name), [_, _, *_] as operands, []):
                return _chained(name, list(map(self._number, operands)))
        raise SyntaxError


def _chained(operator: str, operands: Sequence[Formula]) -> Formula:
    return reduce(lambda left, right: Applied(operator, (left, right)), operands)


_parsed = cache(_Parser)


def require_readable(conditions: Sequence[str]) -> None:
    for text in conditions:
        _parsed(text)


def in_one_line(condition: str) -> str:
    """As a result lists it."""
    return " ".join(condition.split())


def _quantities(function: ir.Function) -> dict[str, Quantity]:
    """An argument also answers to `argN`, which is what a compiler calls it."""
    usual = [f"arg{position}" for position in range(len(function.arguments))]
    return {"vscale": _VSCALE} | {
        name: quantity
        for stems in (usual, argument_names(function))
        for quantity, name in quantity_names(function, stems).items()
        if _is_whole_number(quantity, function)
    }


def _is_whole_number(quantity: Quantity, function: ir.Function) -> bool:
    type = function.arguments[quantity.argument or 0].type
    return not isinstance(type, ir.ScalarType) or type.is_index or type.is_integer


def _unknown_names(function: ir.Function, condition: str) -> list[str]:
    quantities = _quantities(function)
    return [name for name in _parsed(condition).names if name not in quantities]


def require_applicable(functions: Sequence[ir.Function], options: Options) -> None:
    """A condition that suits no function has a slip in it."""
    for text in options.assume:
        if all(_unknown_names(function, text) for function in functions):
            nearest = min(functions, key=lambda function: len(_unknown_names(function, text)))
            known = [name for name in _quantities(nearest) if name != "vscale"]
            known = [name for name in known if not re.match(r"arg\d", name)] or known
            missing = _unknown_names(nearest, text)[0]
            cause = f"@{nearest.name} has no {missing}, which the assumption {text!r} names"
            raise InputError(f"{cause}; it has {', '.join([*known, 'vscale'])}", nearest.location)


def assuming(function: ir.Function, options: Options) -> ir.Function:
    """With those conditions all of whose names it has."""
    if not (options.assume or options.assume_finite):
        return function
    quantities = _quantities(function)
    given = {in_one_line(text): _parsed(text) for text in options.assume}
    parsers = {text: parser for text, parser in given.items() if quantities.keys() >= set(parser.names)}
    assumptions = Assumptions(
        tuple((text, parser.formula(quantities)) for text, parser in parsers.items()),
        options.assume_finite,
        any(quantities[name] == _VSCALE for parser in parsers.values() for name in parser.names),
        frozenset(range(len(function.arguments))),
    )
    return replace(function, assumptions=assumptions)
