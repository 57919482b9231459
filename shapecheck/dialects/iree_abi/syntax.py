"""Reads imports and exports."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.iree_abi.op import BUFFER_VIEW, Export, Import, ViewDim
from shapecheck.dialects.iree_flow.syntax import sized_type
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.scope import Name
from shapecheck.mlir.reading.statement import NotModelled, Statement, builds, indices, only, tensor
from shapecheck.mlir.vocabulary import handle_users

handle_users("hal.buffer_view")(
    frozenset({ViewDim.mnemonic, Import.mnemonic, Export.mnemonic, "util.return", "func.return"})
)

_NOT_PLAIN = "it waits for a fence, or reinterprets the bytes of its buffer"


def _head(parser: OpParser) -> Name:
    cursor = parser.cursor
    if cursor.accept("on"):
        cursor.skip_brackets("(")
    cursor.accept("consume")
    if cursor.token == "wait":
        raise NotModelled(_NOT_PLAIN)
    source = parser.name()
    if cursor.at_string:
        cursor.advance()
    if not cursor.accept(":"):
        raise NotModelled(_NOT_PLAIN)
    return source


def _tensor_type(parser: OpParser, attribute: str) -> tuple[ir.Type, list[ir.Value]]:
    type, dims = sized_type(parser)
    if parser.cursor.token == "as":
        raise NotModelled(_NOT_PLAIN)
    parser.add({attribute: type})
    return type, dims


@parses(Import.mnemonic)
def _parse_import(parser: OpParser) -> Sequence[ir.Type]:
    source = parser.value(_head(parser), parser.attributes.type())
    parser.cursor.expect("->")
    type, dims = _tensor_type(parser, "target_encoding")
    parser.segments([source], dims)
    if parser.cursor.accept("attributes"):
        parser.dictionary()
    return [type]


@parses(Export.mnemonic)
def _parse_export(parser: OpParser) -> Sequence[ir.Type]:
    name = _head(parser)
    type, dims = _tensor_type(parser, "source_encoding")
    parser.operands(parser.value(name, type), *dims)
    parser.cursor.expect("->")
    view = parser.attributes.type()
    if parser.cursor.accept("attributes"):
        parser.dictionary()
    return [view]


def _require_plain(statement: Statement, view: ir.Value, held: ir.Value, attribute: str) -> None:
    for hint in ("name", "affinity", "consume"):
        statement.skip(hint)
    if view.type != BUFFER_VIEW or statement.required(attribute) != tensor(held).type:
        raise NotModelled(_NOT_PLAIN)


@builds(Import.mnemonic)
def _build_import(statement: Statement) -> ir.Op:
    (source,), dims = statement.leading(1)
    if len(dims) > tensor(statement.result()).tensor_type.shape.count(None):
        raise NotModelled(_NOT_PLAIN)
    _require_plain(statement, source, statement.result(), "target_encoding")
    return Import(source=source, dims=indices(dims))


@builds(Export.mnemonic)
def _build_export(statement: Statement) -> ir.Op:
    (source,), dims = statement.leading(1)
    _require_plain(statement, only(statement.results, "result"), source, "source_encoding")
    return Export(source=source, dims=indices(dims))
