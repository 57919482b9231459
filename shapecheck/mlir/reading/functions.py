"""Parses a function's signature in custom form, and joins it to its body."""

from __future__ import annotations

from dataclasses import replace

from shapecheck import ir
from shapecheck.mlir.reading.attribute_parser import AttributeParser
from shapecheck.mlir.reading.attributes import FunctionType
from shapecheck.mlir.reading.bodies import BodyParser
from shapecheck.mlir.reading.cursor import Cursor, Kind, unquoted
from shapecheck.mlir.reading.op_parser import Argument, parse_argument


def parse_symbol(cursor: Cursor) -> str:
    return unquoted(cursor.take(Kind.AT_IDENT, "a name such as @f")[1:])


def make_function(name: str, signature: FunctionType, body: ir.Block, location: ir.Location) -> ir.Function:
    if body.ops and isinstance(body.ops[0], ir.Unsupported):
        values = tuple(map(ir.Value, signature.results))
        body = ir.Block(body.arguments, (replace(body.ops[0], results=values),), values)
    elif tuple(argument.type for argument in body.arguments) != signature.inputs:
        reason = "the arguments of its body differ from those of its type"
        fault = ir.Malformed(spelling="func.func", location=location, reason=reason)
        body = replace(body, ops=(*body.ops, fault))
    return ir.Function(name, body, signature.results, location)


class FunctionParser:
    def __init__(self, cursor: Cursor, attributes: AttributeParser) -> None:
        self._cursor = cursor
        self._attributes = attributes
        self._named: list[Argument] = []

    def parse(self, op_name: str, location: ir.Location) -> ir.Function | None:
        """What follows `func.func` or `util.func`. None for a declaration."""
        cursor = self._cursor
        if cursor.token in ("public", "private", "nested"):
            cursor.advance()
        name = parse_symbol(cursor)
        inputs = cursor.bracketed("(", self._argument)
        results = []
        if cursor.accept("->"):
            results = cursor.bracketed("(", self._with_attributes) if cursor.token == "(" else [self._type()]
        if cursor.accept("attributes"):
            self._attributes.dictionary()
        if cursor.token != "{":
            return None
        start = cursor.start
        body = BodyParser(cursor, self._attributes).function_body(op_name, self._named)
        if body is None:
            cursor.fail("the body of a function cannot be empty", start)
        return make_function(name, FunctionType(tuple(inputs), tuple(results)), body, location)

    def _argument(self) -> ir.Type:
        if self._cursor.kind is not Kind.PERCENT_IDENT:
            return self._with_attributes()
        self._named.append(parse_argument(self._cursor, self._attributes))
        return self._named[-1][1]

    def _with_attributes(self) -> ir.Type:
        type_ = self._type()
        if self._cursor.token == "{":
            self._attributes.dictionary()
        self._cursor.skip_location()
        return type_

    def _type(self) -> ir.Type:
        """In `util.func`, a result may be tied to an argument: `%x`, or `%x as type`."""
        cursor = self._cursor
        tied = next((type_ for name, type_ in self._named if cursor.token == f"%{name.text}"), None)
        if tied is None:
            return self._attributes.type()
        cursor.advance()
        return self._attributes.type() if cursor.accept("as") else tied
