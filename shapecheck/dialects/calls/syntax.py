"""Reads calls."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.calls.op import Call
from shapecheck.mlir.reading.cursor import Kind
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.promises import promises_on_values
from shapecheck.mlir.reading.statement import (
    Statement,
    as_list,
    as_symbol,
    builds,
    takes_buffers,
)

_NAMES = ("func.call", "util.call")
takes_buffers(*_NAMES)


@builds(*_NAMES)
def _build_call(statement: Statement) -> ir.Op:
    statement.promises |= promises_on_values(statement.attributes)
    statement.flag("no_inline")
    for hint in ("arg_attrs", "res_attrs"):
        statement.skip(hint)
    statement.skip("tied_operands", as_list)
    symbol = as_symbol(statement.required("callee"), "callee")
    return Call(symbol=symbol, operands=tuple(statement.operands))


@parses(*_NAMES)
def _parse_call(parser: OpParser) -> Sequence[ir.Type]:
    cursor, attributes = parser.cursor, parser.attributes
    parser.add({"callee": attributes.attribute()})
    names = cursor.bracketed("(", parser.name)
    parser.dictionary()
    cursor.expect(":")
    operands = parser.values(names, cursor.bracketed("(", attributes.type))
    parser.operands(*operands)
    cursor.expect("->")

    def result() -> ir.Type:
        """In `util.call`, it may be tied to an operand: `%x`, or `%x as type`."""
        if cursor.kind is not Kind.PERCENT_IDENT:
            return attributes.type()
        name = parser.name()
        tied = [
            value
            for each, value in zip(names, operands)
            if (each.text, each.number) == (name.text, name.number)
        ]
        if not tied:
            cursor.fail(f"%{name.text} is not an operand of the call", name.position)
        return attributes.type() if cursor.accept("as") else tied[0].type

    return cursor.bracketed("(", result) if cursor.token == "(" else [result()]
