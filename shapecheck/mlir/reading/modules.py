"""Finds the functions of a file, in whatever modules and chunks hold them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from shapecheck import ir
from shapecheck.ir.symbols import Export, Symbol
from shapecheck.mlir.reading.attribute_parser import AttributeParser
from shapecheck.mlir.reading.attributes import Attributes, FunctionType
from shapecheck.mlir.reading.bodies import BodyParser
from shapecheck.mlir.reading.cursor import CHUNK_MARKER, CLOSERS, Cursor, Kind, unquoted
from shapecheck.mlir.reading.functions import FunctionParser, make_function, parse_symbol
from shapecheck.mlir.reading.linking import REGIONS, defines_symbol, parses_symbol
from shapecheck.mlir.reading.module_attributes import in_module
from shapecheck.mlir.reading.promises import is_data_layout
from shapecheck.mlir.reading.symbol_table import SymbolTable
from shapecheck.mlir.reading.unchecked import MODULE, beside_functions, with_unchecked, written_globals

_FUNCTIONS = ("func.func", "util.func")
_MODULES = ("module", MODULE)
_CHUNK_MARKER = re.compile(CHUNK_MARKER)
_NEXT_ITEM = re.compile(r'[%#!][\w$.:,% -]*+=|\^|"[\w$.]+"\s*\(|[A-Za-z_]\w*\.\w')
_NO_BLOCK = re.compile(r"\(\s*\{\s*\}|[{:]")
_FUNCTION_HEAD = re.compile(r'\.func(?:"\s*\(|\s[\w\s]*@)')

_Found = tuple[tuple[str, ...], ir.Function]
"""A function, after the names of the modules around it."""


class ModuleParser:
    def __init__(self, text: str, file: str, llvm: int | None, origins: Sequence[ir.Location] = ()) -> None:
        self._cursor = Cursor(text, file, llvm, origins)
        self._attributes = AttributeParser(self._cursor)
        self._unchecked = self._attributes.unchecked
        self._table = SymbolTable(MODULE, None, self._unchecked)
        """Of the innermost module, or chunk, so far."""
        self._exports: list[Export] = []
        """Those of the region that has just ended."""

    def functions(self) -> list[ir.Function]:
        cursor = self._cursor
        done: list[_Found] = []
        found: list[_Found] = []
        start = 0
        while cursor.kind is not Kind.EOF:
            if _CHUNK_MARKER.search(cursor.text, cursor.end, cursor.start):
                self._attributes.start_chunk()
                done += self._end_chunk(found, start)
                found, start = [], cursor.start
            if cursor.kind in (Kind.HASH_IDENT, Kind.EXCLAMATION_IDENT):
                self._attributes.define_alias()
            elif cursor.kind is Kind.FILE_METADATA_BEGIN:
                end = cursor.text.find("#-}", cursor.start)
                if end < 0:
                    cursor.fail("this '{-#' has no matching '#-}'")
                cursor.seek(end + len("#-}"))
            else:
                found += self._op()
        return _with_unique_names([*done, *self._end_chunk(found, start)])

    def _end_chunk(self, found: list[_Found], start: int) -> list[_Found]:
        found, unchecked = self._linked(found, start), frozenset(self._unchecked)
        self._unchecked.clear()
        self._table = SymbolTable(MODULE, None, self._unchecked)
        functions = with_unchecked([each for _, each in found], unchecked)
        return [(path, each) for (path, _), each in zip(found, functions)]

    def _linked(self, found: list[_Found], start: int) -> list[_Found]:
        """Ends the table of symbols whose text began at `start`."""
        functions = self._table.functions(written_globals(self._cursor.text, start, self._cursor.start))
        return [(path, functions.get(function, function)) for path, function in found]

    def _define(self, symbol: Symbol, op_name: str, location: ir.Location) -> list[_Found]:
        self._table.define(symbol, op_name, location)
        return [((), symbol)] if isinstance(symbol, ir.Function) else []

    def _op(self) -> list[_Found]:
        cursor = self._cursor
        while cursor.kind is Kind.PERCENT_IDENT:
            cursor.advance()
            if cursor.accept(":"):
                cursor.integer()
            cursor.expect("," if cursor.token == "," else "=")
        name, location, is_generic = unquoted(cursor.token), cursor.location(cursor.start), cursor.at_string
        is_op = is_generic or (cursor.kind is Kind.BARE_IDENT and ("." in name or name in _MODULES))
        if not is_op or (name.startswith("func.") and name not in _FUNCTIONS and name != "func.call"):
            cursor.missing("a function, a module or another op")
        cursor.advance()
        if name not in _FUNCTIONS + _MODULES and not defines_symbol.of(name):
            self._unchecked.update(beside_functions(name))
        if is_generic:
            found = self._generic_op(name, location)
        elif name in _FUNCTIONS:
            found = self._define(
                FunctionParser(cursor, self._attributes).parse(name, location), name, location
            )
        elif parse := parses_symbol.of(name):
            self._table.define_other(name, parse(cursor, self._attributes), location, cursor.llvm)
            found = []
        elif name in _MODULES:
            symbol = parse_symbol(cursor) if cursor.kind is Kind.AT_IDENT else None
            attributes: Attributes = {"sym_name": symbol} if symbol else {}
            if cursor.accept("attributes"):
                attributes |= self._attributes.dictionary(attributes)
            found = self._within(
                symbol, self._under(name, attributes, location, self._region(MODULE, location))
            )
        else:
            found = self._unknown_op(name, location)
        cursor.skip_location()
        return found

    def _region(self, holder: str, location: ir.Location) -> list[_Found]:
        cursor = self._cursor
        found = []
        start, outer = cursor.start, self._table
        self._table = SymbolTable(holder, location, self._unchecked)
        with cursor.nested():
            cursor.expect("{")
            first = cursor.start
            while not cursor.accept("}"):
                if cursor.kind is Kind.CARET_IDENT:
                    if cursor.start != first and holder == MODULE:
                        cursor.fail("a module has only one block")
                    cursor.advance()
                    if cursor.token == "(" and cursor.skip_brackets("(").strip() and holder == MODULE:
                        cursor.fail("the block of a module has no arguments", first)
                    cursor.expect(":")
                elif cursor.kind is Kind.EOF:
                    cursor.missing("'}'")
                else:
                    found += self._op()
        exports = [each for each in self._table.symbols if isinstance(each, Export) and not each.function]
        found, self._table = self._linked(found, start), outer
        functions = {function.name: function for path, function in found if not path}
        self._exports = [
            structs.replace(each, function=functions.get(each.function_name)) for each in exports
        ]
        return found

    def _within(self, symbol: str | None, found: list[_Found]) -> list[_Found]:
        exports, self._exports = self._exports, []
        if symbol is None:
            return found
        self._table.symbols += [
            structs.replace(each, name=f"{symbol}::{each.name}") for each in exports if each.function
        ]
        return [((symbol, *path), function) for path, function in found]

    def _generic_op(self, name: str, location: ir.Location) -> list[_Found]:
        cursor = self._cursor
        start = cursor.start
        if cursor.skip_brackets("(").strip() and (name in _FUNCTIONS + _MODULES or defines_symbol.of(name)):
            cursor.fail(f"{name} has neither operands nor results", start)
        if cursor.token == "[":
            cursor.skip_brackets("[")
        attributes: Attributes = {}
        if cursor.accept("<"):
            attributes = self._attributes.dictionary()
            cursor.expect(">")
        found: list[_Found] = []
        body, has_body, parser = None, False, BodyParser(cursor, self._attributes)
        if name in _FUNCTIONS:
            cursor.expect("(")
            body = parser.function_body(name, ())
            cursor.expect(")")
        elif cursor.token == "(" and defines_symbol.of(name):
            attributes[REGIONS] = cursor.skip_brackets("(")
        elif cursor.token == "(" and _is_closed(name):
            has_body = '"' in cursor.skip_brackets("(")
        elif name == MODULE and _NO_BLOCK.match(cursor.text, cursor.start):
            cursor.fail("a module needs a block", start)
        elif cursor.token == "(":
            regions = cursor.bracketed("(", lambda: self._region(name, location))
            found = [each for region in regions for each in region]
        if cursor.token == "{":
            attributes |= self._attributes.dictionary(attributes)
        cursor.expect(":")
        own_type = self._attributes.function_type()
        if (own_type.inputs or own_type.results) and (
            name in _FUNCTIONS + _MODULES or defines_symbol.of(name)
        ):
            cursor.fail(f"{name} has neither operands nor results", start)

        symbol, signature = attributes.get("sym_name"), attributes.get("function_type")
        symbol = symbol if isinstance(symbol, str) else None
        if defines_symbol.of(name):
            self._table.define_other(name, attributes, location, cursor.llvm)
            return []
        if name not in _FUNCTIONS:
            found = self._under(name, attributes, location, found)
            return _other_function(name, symbol, location) if has_body else self._within(symbol, found)
        if symbol is None or not isinstance(signature, FunctionType):
            cursor.fail("a function needs the attributes sym_name and function_type", start)
        return self._define(
            make_function(symbol, signature, body, location, attributes, parser), name, location
        )

    def _unknown_op(self, name: str, location: ir.Location) -> list[_Found]:
        """Passes over an op of unknown syntax, up to the next one, and reads the functions in it."""
        cursor = self._cursor
        found: list[_Found] = []
        symbol, has_body, dictionaries = None, False, []
        while not self._at_end_of_op():
            if cursor.kind is Kind.AT_IDENT and symbol is None:
                symbol = parse_symbol(cursor)
            elif cursor.accept("attributes"):
                if cursor.token == "{":
                    dictionaries.append(cursor.start)
                    cursor.skip_brackets("{")
            elif cursor.token == "{" and not _is_closed(name):
                found += self._functions_in_braces(name, location)
            elif cursor.token in CLOSERS:
                has_body |= cursor.token == "{"
                cursor.skip_brackets(cursor.token)
            else:
                cursor.advance()
        for start in dictionaries if found else ():
            found = self._under(name, self._dictionary_at(start), location, found)
        return _other_function(name, symbol, location) if has_body else self._within(symbol, found)

    def _dictionary_at(self, start: int) -> Attributes:
        cursor = self._cursor
        resume = cursor.end
        cursor.seek(start)
        attributes = self._attributes.dictionary()
        cursor.seek(resume)
        return attributes

    def _at_end_of_op(self) -> bool:
        cursor = self._cursor
        if cursor.kind in (Kind.EOF, Kind.FILE_METADATA_BEGIN):
            return True
        if cursor.token in ("}", *_FUNCTIONS, *_MODULES):
            return True
        starts_line = cursor.text.find("\n", cursor.end, cursor.start) >= 0
        return starts_line and _NEXT_ITEM.match(cursor.text, cursor.start) is not None

    def _functions_in_braces(self, holder: str, location: ir.Location) -> list[_Found]:
        """The braces may hold a region or attributes."""
        cursor = self._cursor
        start = cursor.start
        if not _FUNCTION_HEAD.search(cursor.skip_brackets("{")):
            return []
        cursor.seek(start)
        return self._region(holder, location)

    def _under(
        self, op_name: str, attributes: Attributes, location: ir.Location, found: list[_Found]
    ) -> list[_Found]:
        """A container that is no `builtin.module` has attributes of its own, without a prefix."""
        if op_name in _MODULES:
            op_name = MODULE
        else:
            attributes = {key: each for key, each in attributes.items() if "." in key or is_data_layout(each)}
        return [
            (path, in_module(each, op_name, attributes, location, self._unchecked)) for path, each in found
        ]


def _is_closed(op_name: str) -> bool:
    """Whether the op's regions are not searched for functions."""
    return op_name.startswith("transform.") or op_name.endswith(".func")


def _other_function(op_name: str, symbol: str | None, location: ir.Location) -> list[_Found]:
    """A `gpu.func` or the like is reported, so that a gate does not pass over it in silence."""
    if symbol is None or not op_name.endswith(".func"):
        return []
    body = ir.Block((), (ir.Unsupported(spelling=op_name, location=location),), ())
    return [((), ir.Function(symbol, body, (), location))]


def _with_unique_names(found: list[_Found]) -> list[ir.Function]:
    """Namesakes get the names of their modules where those differ, and else `#2`, `#3` in order."""
    paths = defaultdict(set)
    for path, function in found:
        paths[function.name].add(path)
    counts: Counter[str] = Counter()
    functions: dict[str, ir.Function] = {}
    for path, function in found:
        name = stem = "::".join((*path, function.name)) if len(paths[function.name]) > 1 else function.name
        while name in functions:
            counts[stem] += 1
            name = f"{stem}#{counts[stem] + 1}"
        functions[name] = function if name == function.name else replace(function, name=name)
    return list(functions.values())
