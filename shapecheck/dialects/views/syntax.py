"""Reads the views that need more than their declarations say."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.views.op import AssumeAlignment, TransposeView
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.statement import Builder, NotModelled, Statement, builds_on_buffers


@parses(AssumeAlignment.mnemonic)
def _parse_assume_alignment(parser: OpParser) -> Sequence[ir.Type]:
    name = parser.name()
    parser.cursor.expect(",")
    parser.add({"alignment": parser.cursor.integer()})
    type = parser.final_type()
    parser.operands(parser.value(name, type))
    return [type] if parser.statement.names_results else []


@builds_on_buffers(TransposeView.mnemonic)
def _transpose(statement: Statement, builder: Builder) -> ir.Op:
    op, type = builder(statement), statement.result().memref_type
    if type.layout_text and type.has_open_layout:
        raise NotModelled("its layout is a map with symbols, and MLIR compares how those are numbered")
    return op
