"""Reads the one view whose form depends on the release."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.views.op import AssumeAlignment
from shapecheck.mlir.reading.op_parser import OpParser, parses


@parses(AssumeAlignment.mnemonic)
def _parse_assume_alignment(parser: OpParser) -> Sequence[ir.Type]:
    name = parser.name()
    parser.cursor.expect(",")
    parser.add({"alignment": parser.cursor.integer()})
    type = parser.final_type()
    parser.operands(parser.value(name, type))
    return [type] if parser.statement.names_results else []
