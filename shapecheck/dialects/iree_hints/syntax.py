"""Reads promises, barriers and globals."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from shapecheck import ir
from shapecheck.dialects.iree_hints.op import Assume, GlobalLoad, OptimizationBarrier, Range
from shapecheck.ir.symbols import Global
from shapecheck.mlir.reading.attribute_parser import AttributeParser
from shapecheck.mlir.reading.attributes import BLOB, UNIT, Attribute, Attributes, Number, Tagged
from shapecheck.mlir.reading.cursor import Cursor, Kind
from shapecheck.mlir.reading.dense import dense_value
from shapecheck.mlir.reading.functions import check_visibility, parse_symbol
from shapecheck.mlir.reading.linking import defines_symbol, parses_symbol
from shapecheck.mlir.reading.numbers import BadLiteral, UnclearLiteral, bit_width, encode
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.statement import (
    NotModelled,
    Rejected,
    Statement,
    as_list,
    as_symbol,
    builds,
    scalar,
)

_RANGE = "#util.int.assumption"
_BOUND = re.compile(r"\s*(umin|umax|udiv)\s*=\s*(\d{1,20})\s*")


@parses(OptimizationBarrier.mnemonic)
def _parse_barrier(parser: OpParser) -> Sequence[ir.Type]:
    parser.dictionary()
    parser.operands(*parser.typed_values())
    return [each.type for each in parser.statement.operands]


@parses(Assume.mnemonic)
def _parse_assume(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor

    def one_range() -> Attribute:
        return Tagged(_RANGE, cursor.skip_brackets("<"))

    def ranges() -> tuple[Attribute, ...]:
        return tuple(cursor.bracketed("[", one_range)) if cursor.token == "[" else (one_range(),)

    names, listed = zip(*cursor.separated(lambda: (parser.name(), ranges())))
    cursor.expect(":")
    types = parser.attributes.types()
    parser.operands(*parser.values(names, types))
    parser.add({"assumptions": listed})
    parser.dictionary()
    return types


def _range(attribute: Attribute) -> Range:
    if not (isinstance(attribute, Tagged) and attribute.tag == _RANGE):
        raise Rejected(f"its assumptions must be of the kind {_RANGE}")
    bounds = [_BOUND.fullmatch(each) for each in attribute.body.split(",") if each.strip()]
    if not all(bounds):
        raise NotModelled(f"it assumes {attribute.body}")
    return Range(**{bound[1]: int(bound[2]) for bound in bounds if bound})


@builds(Assume.mnemonic)
def _build_assume(statement: Statement) -> ir.Op:
    listed = as_list(statement.required("assumptions"), "assumptions")
    columns = [[*map(_range, as_list(each, "assumptions"))] or [Range()] for each in listed]
    count = max(map(len, columns), default=1)
    if any(len(each) not in (1, count) for each in columns):
        raise Rejected("its operands have different numbers of assumptions")
    rows = zip(*(each * (count // len(each)) for each in columns))
    return Assume(sources=tuple(map(scalar, statement.exactly(len(columns)))), rows=tuple(rows))


@parses(GlobalLoad.mnemonic)
def _parse_load(parser: OpParser) -> Sequence[ir.Type]:
    parser.flag("immutable", "is_immutable")
    parser.add({"global": Tagged(parser.cursor.take(Kind.AT_IDENT, "a name such as @g"))})
    return [parser.final_type()]


@builds(GlobalLoad.mnemonic)
def _build_load(statement: Statement) -> ir.Op:
    statement.exactly(0)
    statement.result()
    statement.skip("is_immutable")
    return GlobalLoad(symbol=as_symbol(statement.required("global"), "global"))


@parses_symbol("util.global")
def _parse_global(cursor: Cursor, parser: AttributeParser) -> Attributes:
    if cursor.token in ("public", "private", "nested"):
        cursor.advance()
    attributes: Attributes = {"is_mutable": UNIT} if cursor.accept("mutable") else {}
    attributes["sym_name"] = parse_symbol(cursor)
    if cursor.token == "<":
        cursor.skip_brackets("<")
    if cursor.token == "{":
        attributes |= parser.dictionary({*attributes, "type", "initial_value"})
    if cursor.accept(":"):
        attributes["type"] = parser.type()
    if cursor.accept("="):
        attributes["initial_value"] = parser.attribute()
    return attributes


@defines_symbol("util.global")
def _global(attributes: Attributes, llvm: int | None) -> Global | None:
    """Only a constant is modelled."""
    name, value = attributes.get("sym_name"), attributes.get("initial_value")
    if not isinstance(name, str) or "is_mutable" in attributes or not isinstance(value, Tagged | Number):
        return None
    type = value.type
    if attributes.get("type", type) != type:
        return None
    with suppress(BadLiteral, UnclearLiteral, NotModelled, Rejected):
        check_visibility(attributes)
        if isinstance(value, Number) and isinstance(type, ir.ScalarType):
            return Global(name, type, encode(value.text, type))
        is_dense = isinstance(value, Tagged) and value.tag in ("dense", BLOB)
        if (
            is_dense
            and isinstance(value, Tagged)
            and isinstance(type, ir.TensorType)
            and bit_width(type.element)
        ):
            return Global(name, type, dense_value(value, llvm))
    return None
