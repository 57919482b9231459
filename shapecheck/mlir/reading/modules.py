"""Finds the functions of a file, in whatever modules and chunks hold them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.mlir.reading.attributes import AttributeParser, Attributes, FunctionType
from shapecheck.mlir.reading.bodies import BodyParser
from shapecheck.mlir.reading.cursor import CLOSERS, Cursor, Kind, unquoted
from shapecheck.mlir.reading.op_parser import Argument, parse_argument

_FUNCTIONS = ("func.func", "util.func")
_MODULES = ("module", "builtin.module")
_CHUNK_MARKER = re.compile(r"// -----(?!-)")

_Found = tuple[tuple[str, ...], ir.Function]
"""A function, after the names of the modules around it."""


class ModuleParser:
    def __init__(self, text: str, file: str) -> None:
        self._cursor = Cursor(text, file)
        self._attributes = AttributeParser(self._cursor)

    def functions(self) -> list[ir.Function]:
        cursor = self._cursor
        found: list[_Found] = []
        while cursor.kind is not Kind.EOF:
            if _CHUNK_MARKER.search(cursor.text, cursor.end, cursor.start):
                self._attributes.forget_aliases()
            if cursor.kind in (Kind.HASH_IDENT, Kind.EXCLAMATION_IDENT):
                self._attributes.define_alias()
            elif cursor.kind is Kind.FILE_METADATA_BEGIN:
                end = cursor.text.find("#-}", cursor.start)
                if end < 0:
                    cursor.fail("this '{-#' has no matching '#-}'")
                cursor.seek(end + len("#-}"))
            else:
                found += self._op()
        return _with_unique_names(found)

    def _op(self) -> list[_Found]:
        cursor = self._cursor
        while cursor.kind is Kind.PERCENT_IDENT:
            cursor.advance()
            if cursor.accept(":"):
                cursor.integer()
            cursor.expect("," if cursor.token == "," else "=")
        name, location = unquoted(cursor.token), cursor.location(cursor.start)
        if not self._at_op_name() or (name.startswith("func.") and name not in _FUNCTIONS):
            cursor.missing("a function, a module or another op")
        is_generic = cursor.at_string
        cursor.advance()
        if is_generic:
            found = self._generic_op(name, location)
        elif name in _FUNCTIONS:
            found = self._function(location)
        elif name in _MODULES:
            symbol = self._symbol() if cursor.kind is Kind.AT_IDENT else None
            self._keyword_attributes()
            found = _within(symbol, self._region())
        else:
            found = self._unknown_op(name, location)
        cursor.skip_location()
        return found

    def _at_op_name(self) -> bool:
        cursor = self._cursor
        is_word = cursor.at_string or cursor.kind is Kind.BARE_IDENT
        return is_word and ("." in cursor.token or cursor.token == "module")

    def _symbol(self) -> str:
        return unquoted(self._cursor.take(Kind.AT_IDENT, "a name such as @f")[1:])

    def _keyword_attributes(self) -> None:
        if self._cursor.accept("attributes"):
            self._attributes.dictionary()

    def _region(self) -> list[_Found]:
        cursor = self._cursor
        found = []
        with cursor.nested():
            cursor.expect("{")
            while not cursor.accept("}"):
                if cursor.kind is Kind.CARET_IDENT:
                    cursor.advance()
                    if cursor.token == "(":
                        cursor.skip_brackets("(")
                    cursor.expect(":")
                elif cursor.kind is Kind.EOF:
                    cursor.missing("'}'")
                else:
                    found += self._op()
        return found

    def _function(self, location: ir.Location) -> list[_Found]:
        cursor = self._cursor
        if cursor.token in ("public", "private", "nested"):
            cursor.advance()
        name = self._symbol()
        arguments = [argument for argument in cursor.bracketed("(", self._argument) if argument]
        results = []
        if cursor.accept("->"):
            is_list = cursor.token == "("
            results = (
                cursor.bracketed("(", lambda: self._result(arguments, True))
                if is_list
                else [self._result(arguments, False)]
            )
        self._keyword_attributes()
        if cursor.token != "{":
            return []
        start = cursor.start
        body = BodyParser(cursor, self._attributes).function_body(arguments)
        if body is None:
            cursor.fail("the body of a function cannot be empty", start)
        return [((), _function(name, body, results, location))]

    def _argument(self) -> Argument | None:
        """None for a bare type, which a declaration may have."""
        if self._cursor.kind is Kind.PERCENT_IDENT:
            return parse_argument(self._cursor, self._attributes)
        self._result([], True)
        self._cursor.skip_location()
        return None

    def _result(self, arguments: Sequence[Argument], may_have_attributes: bool) -> ir.Type:
        """In `util.func`, a result may be tied to an argument: `%x`, or `%x as type`."""
        cursor = self._cursor
        tied = None
        if cursor.kind is Kind.PERCENT_IDENT:
            tied = next((type_ for name, type_ in arguments if name.text == cursor.token[1:]), None)
            if tied is None:
                cursor.missing("a type")
            cursor.advance()
        type_ = tied if tied and not cursor.accept("as") else self._attributes.type()
        if may_have_attributes and cursor.token == "{":
            self._attributes.dictionary()
        return type_

    def _generic_op(self, name: str, location: ir.Location) -> list[_Found]:
        cursor = self._cursor
        start = cursor.start
        cursor.skip_brackets("(")
        if cursor.token == "[":
            cursor.skip_brackets("[")
        attributes: Attributes = {}
        if cursor.accept("<"):
            attributes = self._attributes.dictionary()
            cursor.expect(">")
        found: list[_Found] = []
        body, has_body = None, False
        if name in _FUNCTIONS:
            cursor.expect("(")
            body = BodyParser(cursor, self._attributes).function_body(())
            cursor.expect(")")
        elif cursor.token == "(" and (name.startswith("transform.") or name.endswith(".func")):
            has_body = '"' in cursor.skip_brackets("(")
        elif cursor.token == "(":
            found = [each for region in cursor.bracketed("(", self._region) for each in region]
        if cursor.token == "{":
            attributes |= self._attributes.dictionary()
        cursor.expect(":")
        self._attributes.function_type()

        symbol, signature = attributes.get("sym_name"), attributes.get("function_type")
        symbol = symbol if isinstance(symbol, str) else None
        if body is None:
            return _other_function(name, symbol, location) if has_body else _within(symbol, found)
        if symbol is None or not isinstance(signature, FunctionType):
            cursor.fail("a function needs the attributes sym_name and function_type", start)
        if tuple(argument.type for argument in body.arguments) != signature.inputs:
            reason = "the arguments of its body differ from those of its function_type"
            fault = ir.Malformed(spelling=name, location=location, reason=reason)
            body = replace(body, ops=(*body.ops, fault))
        return [((), _function(symbol, body, signature.results, location))]

    def _unknown_op(self, name: str, location: ir.Location) -> list[_Found]:
        """Passes over an op of unknown syntax, up to the next one, and reads the functions in it."""
        cursor = self._cursor
        found: list[_Found] = []
        symbol, has_body = None, False
        while not self._at_end_of_op():
            if cursor.kind is Kind.AT_IDENT and symbol is None:
                symbol = self._symbol()
            elif cursor.accept("attributes") and cursor.token == "{":
                cursor.skip_brackets("{")
            elif cursor.token == "{" and not (name.startswith("transform.") or name.endswith(".func")):
                found += self._functions_in_braces()
            elif cursor.token in CLOSERS:
                has_body |= cursor.token == "{"
                cursor.skip_brackets(cursor.token)
            else:
                cursor.advance()
        return _other_function(name, symbol, location) if has_body else _within(symbol, found)

    def _at_end_of_op(self) -> bool:
        cursor = self._cursor
        if cursor.kind in (Kind.EOF, Kind.R_BRACE, Kind.FILE_METADATA_BEGIN):
            return True
        if unquoted(cursor.token) in (*_FUNCTIONS, *_MODULES):
            return True
        starts_line = cursor.text.find("\n", cursor.end, cursor.start) >= 0
        return starts_line and _NEXT_ITEM.match(cursor.text, cursor.start) is not None

    def _functions_in_braces(self) -> list[_Found]:
        """The braces may hold a region or attributes."""
        cursor = self._cursor
        start = cursor.start
        if not _FUNCTION_HEAD.search(cursor.skip_brackets("{")):
            return []
        cursor.seek(start)
        return self._region()


_NEXT_ITEM = re.compile(r'[%#!][\w$.:,% -]*+=|\^|"[\w$]+\.[\w$.]+"\s*\(|[A-Za-z_]\w*\.\w')
_FUNCTION_HEAD = re.compile(r'\.func(?:"\s*\(|\s[\w\s]*@)')


def _function(name: str, body: ir.Block, results: Sequence[ir.Type], location: ir.Location) -> ir.Function:
    if body.ops and isinstance(body.ops[0], ir.Unsupported):
        values = tuple(map(ir.Value, results))
        body = ir.Block(body.arguments, (replace(body.ops[0], results=values),), values)
    return ir.Function(name, body, tuple(results), location)


def _other_function(op_name: str, symbol: str | None, location: ir.Location) -> list[_Found]:
    """A `gpu.func` or the like is reported, so that a gate does not pass over it in silence."""
    if symbol is None or not op_name.endswith(".func"):
        return []
    body = ir.Block((), (ir.Unsupported(spelling=op_name, location=location),), ())
    return [((), ir.Function(symbol, body, (), location))]


def _within(symbol: str | None, found: list[_Found]) -> list[_Found]:
    return found if symbol is None else [((symbol, *path), function) for path, function in found]


def _with_unique_names(found: list[_Found]) -> list[ir.Function]:
    """Namesakes get the names of their modules where those differ, and else `#2`, `#3` in order."""
    paths = defaultdict(set)
    for path, function in found:
        paths[function.name].add(path)
    counts: Counter[str] = Counter()
    functions = []
    for path, function in found:
        name = "::".join((*path, function.name)) if len(paths[function.name]) > 1 else function.name
        counts[name] += 1
        functions.append(replace(function, name=f"{name}#{counts[name]}" if counts[name] > 1 else name))
    return functions
