"""Reads the memref ops that are not views, and globals."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.memory.op import SCOPE_END, GetGlobal
from shapecheck.ir.packed import Numbers
from shapecheck.ir.symbols import ELSEWHERE, Global, Unread
from shapecheck.mlir.codecs import ALIGNMENT
from shapecheck.mlir.reading.attribute_parser import AttributeParser
from shapecheck.mlir.reading.attributes import BLOB, UNIT, Attribute, Attributes, Tagged
from shapecheck.mlir.reading.cursor import Cursor, Kind
from shapecheck.mlir.reading.dense import dense_value
from shapecheck.mlir.reading.functions import check_visibility, parse_symbol
from shapecheck.mlir.reading.linking import REGIONS, defines_symbol, parses_symbol
from shapecheck.mlir.reading.numbers import BadLiteral, UnclearLiteral, bit_width
from shapecheck.mlir.reading.op_parser import OpParser, parses, terminators
from shapecheck.mlir.reading.statement import (
    Builder,
    NotModelled,
    Rejected,
    Statement,
    as_boolean,
    as_symbol,
    builds,
    builds_on_buffers,
    memref,
    takes_buffers,
)

terminators(SCOPE_END)
takes_buffers("memref")


@builds_on_buffers("memref.load", "memref.store")
def without_hints(statement: Statement, builder: Builder) -> ir.Op:
    statement.skip("nontemporal", as_boolean)
    return builder(statement)


@builds_on_buffers("memref.alloc", "memref.alloca")
def _allocation(statement: Statement, builder: Builder) -> ir.Op:
    statement.skip("alignment", ALIGNMENT.decode)
    op = builder(statement)
    if not _has_room_for_each(statement.result().memref_type):
        raise NotModelled("its layout is open, or may give two elements one address")
    return op


def _has_room_for_each(type: ir.MemRefType) -> bool:
    if type.layout is None or type.has_open_layout:
        return type.layout is None
    span: int | None = 1
    for stride, size in sorted(zip(type.layout.strides, type.shape), key=lambda axis: axis[0] or 0):
        if size != 1:
            if span is None or not stride or stride < span:
                return False
            span = None if size is None else stride * size
    return True


@parses("memref.alloca_scope")
def _parse_scope(parser: OpParser) -> Sequence[ir.Type]:
    results = parser.arrow_types()
    parser.region(implicit=Statement(SCOPE_END))
    parser.dictionary()
    return results


@builds(GetGlobal.mnemonic)
def _build_get_global(statement: Statement) -> ir.Op:
    statement.exactly(0)
    memref(statement.result())
    return GetGlobal(symbol=as_symbol(statement.required("name"), "name"))


@parses(GetGlobal.mnemonic)
def _parse_get_global(parser: OpParser) -> Sequence[ir.Type]:
    parser.add({"name": Tagged(parser.cursor.take(Kind.AT_IDENT, "a name such as @g"))})
    parser.cursor.expect(":")
    type = parser.attributes.type()
    parser.dictionary()
    return [type]


@parses_symbol("memref.global")
def _parse_global(cursor: Cursor, parser: AttributeParser) -> Attributes:
    attributes: Attributes = {"sym_visibility": parser.attribute()} if cursor.at_string else {}
    if cursor.accept("constant"):
        attributes["constant"] = UNIT
    attributes["sym_name"] = parse_symbol(cursor)
    cursor.expect(":")
    attributes["type"] = parser.type()
    if cursor.accept("="):
        start = cursor.start
        value = attributes["initial_value"] = UNIT if cursor.accept("uninitialized") else parser.attribute()
        if isinstance(value, Tagged) and value.type and cursor.text[start] != "#":
            cursor.fail("the initial value takes its type from the global, and cannot state one", start)
    if cursor.accept("alignment"):  # as LLVM 24 prints it
        cursor.expect("=")
        attributes["alignment"] = cursor.integer()
    return attributes | (parser.dictionary(attributes) if cursor.token == "{" else {})


@defines_symbol("memref.global")
def _global(attributes: Attributes, llvm: int | None) -> Global | Unread | None:
    name, type, value = (attributes.get(key) for key in ("sym_name", "type", "initial_value"))
    if not isinstance(name, str) or isinstance(type, ir.OtherType):
        return None
    if not isinstance(type, ir.MemRefType):
        raise Rejected("its type must be a memref")
    try:
        _check_global(attributes, type)
        contents = _contents(value, type, llvm)
    except (Rejected, BadLiteral) as error:
        return Global(name, type, None, fault=str(error))
    visibility = str(attributes.get("sym_visibility", "public"))
    if "constant" not in attributes:
        spelled = (value.tag, value.body) if isinstance(value, Tagged) else ELSEWHERE
        unread = spelled if contents is None and value != UNIT else None
        return Global(name, type, None, initial=contents, unread=unread, visibility=visibility)
    return Unread(name) if contents is None else Global(name, type, contents, visibility=visibility)


def _check_global(attributes: Attributes, type: ir.MemRefType) -> None:
    check_visibility(attributes)
    statement = Statement("memref.global", attributes=dict(attributes))
    statement.flag("constant")
    statement.skip("alignment", ALIGNMENT.decode)
    if REGIONS in attributes:
        raise Rejected("it cannot have a region")
    if None in type.shape:
        raise Rejected("its shape must be static")
    value = attributes.get("initial_value", UNIT)
    if not isinstance(value, Tagged) or value.type not in (None, type.tensor):
        raise Rejected(f"its initial value must be elements of the type {type.tensor}")


def _contents(value: Attribute | None, type: ir.MemRefType, llvm: int | None) -> Numbers | None:
    if isinstance(value, Tagged) and value.tag in ("dense", BLOB) and bit_width(type.element):
        with suppress(UnclearLiteral, NotModelled):
            return dense_value(replace(value, type=type.tensor), llvm)
    return None
