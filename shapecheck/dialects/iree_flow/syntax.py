"""Reads the types that IREE follows with their dynamic sizes, and the `flow.tensor` ops with no format."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.iree_flow.op import Update
from shapecheck.mlir.reading.building import builder_of, custom_form_of
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.statement import Statement, builds


def dims_after(parser: OpParser, type: ir.Type) -> list[ir.Value]:
    """The `{%m, %n}` that follows a type."""
    is_dynamic = isinstance(type, ir.TensorType | ir.MemRefType) and None in type.shape
    return parser.indices("{") if is_dynamic and parser.cursor.token == "{" else []


def sized_type(parser: OpParser) -> tuple[ir.Type, list[ir.Value]]:
    type = parser.attributes.type()
    return type, dims_after(parser, type)


@parses(Update.mnemonic)
def _parse_update(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    source = parser.name()
    cursor.expect(",")
    dest, starts = parser.name(), parser.indices("[")
    cursor.expect(":")
    source_type, source_dims = sized_type(parser)
    cursor.expect("->")
    parser.name()
    cursor.expect("as")
    result, dest_dims = sized_type(parser)
    parser.dictionary()
    parser.segments(
        [parser.value(dest, result)], dest_dims, starts, [parser.value(source, source_type)], source_dims
    )
    return [result]


@parses("flow.tensor.constant")
def parse_constant(parser: OpParser) -> Sequence[ir.Type]:
    form = custom_form_of("arith.constant")
    assert form
    return form(parser)


@builds("flow.tensor.constant")
def build_constant(statement: Statement) -> ir.Op:
    builder = builder_of("arith.constant")
    assert builder
    return builder(statement)
