"""The ops of the index dialect, as the arith ops that they equal."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.arith.signatures import PREDICATES
from shapecheck.dialects.arith.syntax import build_constant
from shapecheck.mlir.reading.attributes import Number, Tagged
from shapecheck.mlir.reading.cursor import Kind
from shapecheck.mlir.reading.op_parser import OpParser, parse_conversion, parses
from shapecheck.mlir.reading.statement import NotModelled, Rejected, Statement, builds, indices, scalar

_BINARY = {
    f"index.{name}": f"arith.{name}i"
    for name in (
        *("add", "sub", "mul", "divs", "divu", "ceildivs", "ceildivu", "floordivs", "rems", "remu"),
        *("maxs", "maxu", "mins", "minu", "and", "or", "xor", "shl", "shrs", "shru"),
    )
}

_CASTS = {"index.casts": "arith.index_cast", "index.castu": "arith.index_castui"}

_CONSTANTS = {"index.constant": ir.INDEX, "index.bool.constant": ir.I1}


@builds(*_CONSTANTS)
def _constant(statement: Statement) -> ir.Op:
    if statement.result().type != _CONSTANTS[statement.name]:
        raise Rejected(f"its result must be {_CONSTANTS[statement.name]}")
    return build_constant(statement)


@builds(*_BINARY)
def _binary(statement: Statement) -> ir.Op:
    return Elementwise(
        spelling=_BINARY[statement.name], operands=_two_indices(statement), is_of_index_dialect=True
    )


@builds("index.cmp")
def _compare(statement: Statement) -> ir.Op:
    predicate = statement.keyword("pred", "#index").removeprefix("cmp_predicate")
    return Elementwise(spelling="arith.cmpi", operands=_two_indices(statement), predicate=predicate)


def _two_indices(statement: Statement) -> tuple[ir.Value, ...]:
    statement.result()
    return indices(statement.exactly(2))


@builds(*_CASTS)
def _cast(statement: Statement) -> ir.Op:
    source, result = scalar(*statement.exactly(1)), scalar(statement.result())
    if any(value.element_type.name.startswith(("si", "ui")) for value in (source, result)):
        raise NotModelled(f"it converts {source.type} to {result.type}")
    return Elementwise(spelling=_CASTS[statement.name], operands=(source,))


@parses(*_CONSTANTS)
def _constant_form(parser: OpParser) -> Sequence[ir.Type]:
    cursor, type_ = parser.cursor, _CONSTANTS[parser.statement.name]
    parser.dictionary()
    text = str(cursor.integer()) if type_.is_index else cursor.take(Kind.BARE_IDENT, "true or false")
    parser.add({"value": Number(text, type_)})
    return [type_]


@parses(*_BINARY)
def _binary_form(parser: OpParser) -> Sequence[ir.Type]:
    parser.operands(*parser.cursor.separated(parser.index))
    parser.dictionary()
    return [ir.INDEX]


@parses("index.cmp")
def _compare_form(parser: OpParser) -> Sequence[ir.Type]:
    cursor, predicates = parser.cursor, PREDICATES["arith.cmpi"]
    if cursor.token not in predicates:
        cursor.missing(f"a predicate ({', '.join(predicates)})")
    parser.add({"pred": Tagged("", cursor.advance())})
    parser.operands(*parser.indices("("))
    parser.dictionary()
    return [ir.I1]


parses(*_CASTS)(parse_conversion)
