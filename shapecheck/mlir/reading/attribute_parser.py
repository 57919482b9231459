"""Parses types, attributes and their aliases."""

from __future__ import annotations

import re
from collections.abc import Callable, Container
from dataclasses import replace
from functools import cache

from shapecheck.ir import (
    I1,
    OtherType,
    ScalarType,
    TensorType,
    Type,
)
from shapecheck.ir.registry import NamedPart
from shapecheck.mlir.floats import WIDTHS
from shapecheck.mlir.reading.affine_maps import AffineMapParser
from shapecheck.mlir.reading.attributes import (
    I32,
    I64,
    UNIT,
    Array,
    Attribute,
    Attributes,
    FunctionType,
    Number,
    Tagged,
    Unfamiliar,
)
from shapecheck.mlir.reading.cursor import COMMENT, STRING, Cursor, Kind, unquoted
from shapecheck.mlir.reading.layouts import parse_strided
from shapecheck.mlir.reading.limits import MAX_ALIAS_TEXT
from shapecheck.mlir.reading.resources import Resources
from shapecheck.mlir.reading.shaped_types import ShapedTypeParser

ALIAS = r"[#!][A-Za-z$_][\w$-]*+(?![.<])"

_INTEGER_TYPE = re.compile(r"index|[su]?i[1-9][0-9]{0,6}")
_COMPLEX_PART = re.compile(r"[su]?i[0-9]{1,7}|![\w$-]+")
_TYPE_WORDS = {"tensor", "memref", "vector", "tuple", "complex", "none", "token", "i0", *WIDTHS}
_TAGS = ("dense", "dense_resource", "sparse", "opaque")
_TYPE_FIRST = re.compile(rf"dense\s*<(?:\s|{COMMENT})*+(?:!|\w+\s*<)")
_ALIAS_USE = re.compile(rf"{STRING}|{COMMENT}|{ALIAS}")
_SPACING = re.compile(rf"({STRING})|\s*(,)\s*|\s*(->|[=:])\s*|(?<=[<(\[{{])\s+|\s+(?=[>)\]}}])|(\s+)")

parses_type: NamedPart[Callable[[Cursor, AttributeParser], Type | None]] = NamedPart(
    "a type's form", "syntax"
)
"""What follows the name of a dialect's type. None if that type has no model."""

_scalar_type = cache(ScalarType)


class AttributeParser:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._aliases: dict[str, tuple[Attribute, str]] = {}
        self._defined_in_chunk: set[str] = set()
        self._alias_text = 0
        self.has_met_unfamiliar = False
        """Until then, no attribute needs to be searched for an `Unfamiliar` one."""
        self.unchecked: set[str] = set()
        """Of this chunk so far, as in `Function.unchecked`."""
        self._resources = Resources(cursor.text)
        self._shaped = ShapedTypeParser(cursor, self.type, self.attribute, self._text_since)

    def define_alias(self) -> None:
        cursor = self._cursor
        if cursor.token in self._defined_in_chunk:
            cursor.fail(f"the alias {cursor.token} is defined twice")
        name = cursor.advance()
        cursor.expect("=")
        start, is_location = cursor.start, cursor.token == "loc"
        value = self.type() if name.startswith("!") else self.attribute()
        text = "loc(unknown)" if is_location else self.without_aliases(cursor.text[start : cursor.end])
        self._aliases[name] = value, text
        self._defined_in_chunk.add(name)

    def start_chunk(self) -> None:
        """Aliases may be defined anew. Until then they hold, since the marker may be a mere comment."""
        self._defined_in_chunk.clear()

    def without_aliases(self, text: str) -> str:
        """Also without comments."""
        return _ALIAS_USE.sub(lambda found: self._written_out(found[0]), text)

    def _written_out(self, word: str) -> str:
        if word not in self._aliases:
            return "" if word.startswith("//") else word
        text = self._aliases[word][1]
        self._alias_text += len(text)
        if self._alias_text > MAX_ALIAS_TEXT:
            self._cursor.fail(
                f"the aliases expand past the limit of {MAX_ALIAS_TEXT >> 20} MiB", self._cursor.end
            )
        return text

    def _text_since(self, start: int) -> str:
        """Spaced in one way, so that equal types have equal text."""

        def spaced(found: re.Match[str]) -> str:
            string, comma, operator, space = found.groups()
            return string or (", " if comma else f" {operator} " if operator else " " if space else "")

        return _SPACING.sub(spaced, self.without_aliases(self._cursor.text[start : self._cursor.end]))

    def type(self) -> Type:
        cursor = self._cursor
        start, word = cursor.start, cursor.token
        if word == "tensor":
            return self._shaped.tensor()
        if word == "memref":
            return self._shaped.memref()
        if word == "vector":
            return self._shaped.vector()
        if word in WIDTHS or _INTEGER_TYPE.fullmatch(word):
            return _scalar_type(cursor.advance())
        if word == "(":
            self.function_type()
        elif cursor.kind is Kind.EXCLAMATION_IDENT:
            if parse := parses_type.of(word[1:]):
                cursor.advance()
                with cursor.nested():
                    return parse(cursor, self) or OtherType(self._text_since(start))
            named = self._dialect_item()
            if isinstance(named, Type):
                return named
        elif word in ("tuple", "complex"):
            cursor.advance()
            part = cursor.skip_brackets("<").strip()
            if word == "complex" and not (part in WIDTHS or _COMPLEX_PART.fullmatch(part)):
                return OtherType(self._text_since(start))
        else:
            self._any_form("a type")
        is_element = word == "complex" or word.startswith("!quant.")
        return (ScalarType if is_element else OtherType)(self._text_since(start))

    def _any_form(self, description: str) -> str:
        """Passes over `word` or `word<body>`, a form that a later release may add. Returns the body."""
        cursor = self._cursor
        if cursor.kind is not Kind.BARE_IDENT or "." in cursor.token or cursor.token == "return":
            cursor.missing(description)
        cursor.advance()
        return cursor.skip_brackets("<") if cursor.token == "<" else ""

    def types(self) -> list[Type]:
        return self._cursor.separated(self.type)

    def result_types(self) -> list[Type]:
        """What follows `->`."""
        return self._cursor.bracketed("(", self.type) if self._cursor.token == "(" else [self.type()]

    def function_type(self) -> FunctionType:
        with self._cursor.nested():
            inputs = self._cursor.bracketed("(", self.type)
            self._cursor.expect("->")
            return FunctionType(tuple(inputs), tuple(self.result_types()))

    def attribute(self) -> Attribute:
        cursor = self._cursor
        word = cursor.token
        if cursor.kind is Kind.HASH_IDENT:
            named = self._dialect_item()
            if isinstance(named, Tagged) and word not in self._aliases and cursor.accept(":"):
                return Tagged(word, named.body, self.type())
            return named
        if word == "-" or cursor.kind in (Kind.INTEGER_LIT, Kind.FLOAT_LIT):
            return self._number()
        if cursor.at_string:
            cursor.advance()
            return Tagged("string", word, self.type()) if cursor.accept(":") else unquoted(word)
        if word in ("true", "false"):
            return Number(cursor.advance(), I1)
        if word == "affine_map":
            return AffineMapParser(cursor).parse()
        if word == "affine_set":
            return AffineMapParser(cursor).integer_set()
        if word == "strided":
            return parse_strided(cursor)
        with cursor.nested():
            return self._compound()

    def _compound(self) -> Attribute:
        cursor = self._cursor
        word = cursor.token
        if word == "[":
            return tuple(cursor.bracketed("[", self.attribute))
        if word == "{":
            return self.dictionary()
        if word == "(":
            return self.function_type()
        if word == "array":
            return self._array()
        if word in _TAGS:
            return self._elements()
        if word == "loc":
            cursor.skip_location()
        elif cursor.accept("distinct"):
            cursor.skip_brackets("[")
            cursor.skip_brackets("<")
        elif cursor.kind is Kind.AT_IDENT:
            cursor.advance()
            while cursor.accept(":"):
                cursor.expect(":")
                word += "::" + cursor.take(Kind.AT_IDENT, "a symbol")
        elif cursor.kind is Kind.EXCLAMATION_IDENT or word in _TYPE_WORDS or _INTEGER_TYPE.fullmatch(word):
            return self.type()
        elif not cursor.accept("unit"):
            self.has_met_unfamiliar = True
            return Unfamiliar(word, self._any_form("an attribute"), self._optional_type())
        return Tagged(word)

    def _elements(self) -> Tagged:
        cursor = self._cursor
        if _TYPE_FIRST.match(cursor.text, cursor.start):
            return self._type_first()
        start, tag, body = cursor.start, cursor.advance(), cursor.skip_elements()
        if tag == "dense_resource" and (blob := self._resources.find(body, start)):
            return replace(blob, type=self._optional_type())
        return Tagged(tag, body, self._optional_type())

    def _optional_type(self) -> Type | None:
        return self.type() if self._cursor.accept(":") else None

    def _type_first(self) -> Tagged:
        """`dense<tensor<2xi8> : [1 : i8, 2 : i8]>`, as the `dense<[1, 2]> : tensor<2xi8>` that it equals."""
        cursor = self._cursor
        cursor.expect("dense", "<")
        type_ = self.type()
        cursor.expect(":")
        start, elements = cursor.start, self.attribute()
        cursor.expect(">")
        if not isinstance(type_, TensorType) or type_.element.name.startswith(("complex", "!")):
            return Tagged("a list of attributes", cursor.text[start : cursor.end], type_)

        def literal(item: Attribute) -> str:
            if isinstance(item, tuple):
                return f"[{','.join(map(literal, item))}]"
            if not isinstance(item, Number) or item.type != type_.element:
                cursor.fail(f"each element must be a number of the type {type_.element}", start)
            return item.text

        return Tagged("dense", literal(elements), type_)

    def keywords(self) -> Attributes:
        """Any number of `name = value` and `name(value)`, where a value is one token."""
        cursor = self._cursor
        entries: Attributes = {}
        while cursor.kind is Kind.BARE_IDENT and cursor.token.isalpha():
            name, is_bracketed = cursor.advance(), cursor.accept("(")
            if not is_bracketed:
                cursor.expect("=")
            if cursor.token in ("true", "false"):
                entries[name] = self.attribute()
            else:
                entries[name] = cursor.integer() if cursor.token.isdecimal() else Tagged(cursor.advance())
            if is_bracketed:
                cursor.expect(")")
        return entries

    def dictionary(self, given: Container[str] = ()) -> Attributes:
        """`given` are the names that its op already has. Which of two MLIR takes depends on the form."""
        cursor = self._cursor
        entries: Attributes = {}

        def entry() -> None:
            if not (cursor.at_string or cursor.kind is Kind.BARE_IDENT) or cursor.token == '""':
                cursor.missing("the name of an attribute")
            if unquoted(cursor.token) in entries or unquoted(cursor.token) in given:
                cursor.fail(f"the attribute {cursor.token} is given twice")
            name = unquoted(cursor.advance())
            entries[name] = self.attribute() if cursor.accept("=") else UNIT

        cursor.bracketed("{", entry)
        return entries

    def _number(self) -> Number:
        cursor = self._cursor
        sign = "-" if cursor.accept("-") else ""
        if cursor.kind is Kind.FLOAT_LIT:
            text, default = cursor.advance(), ScalarType("f64")
        else:
            text, default = cursor.take(Kind.INTEGER_LIT, "a number"), I64
        return Number(sign + text, self.type() if cursor.accept(":") else default)

    def _array(self) -> Attribute:
        cursor = self._cursor
        cursor.expect("array", "<")
        element = self.type()
        item = cursor.integer_attribute if element in (I32, I64) else self.attribute
        array = Array(cursor.separated(item) if cursor.accept(":") else ())
        array.element = element
        cursor.expect(">")
        return array

    def _dialect_item(self) -> Attribute:
        """A type or attribute of a dialect, or what an alias stands for."""
        cursor = self._cursor
        start, name = cursor.start, cursor.advance()
        if cursor.token == "<" and cursor.start == cursor.end:
            return Tagged(name, cursor.skip_brackets("<"))
        if "." in name:
            return Tagged(name)
        if name not in self._aliases:
            cursor.fail(f"the alias {name} is not defined", start)
        return self._aliases[name][0]
