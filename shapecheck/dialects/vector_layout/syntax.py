"""Reads the ops whose result types follow from their operands, and the spellings of older releases."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from shapecheck import ir
from shapecheck.dialects.lanes.building import lanes_of, vector_or_scalar
from shapecheck.dialects.vector_layout.op import VectorBroadcast
from shapecheck.mlir.declaration import BY_NAME
from shapecheck.mlir.reading.declared import build_declared
from shapecheck.mlir.reading.limits import MAX_RESULTS
from shapecheck.mlir.reading.op_parser import OpParser, element_type, parses
from shapecheck.mlir.reading.statement import Rejected, Statement, builds, scalar, vector

_OLDER_ATTRIBUTES = {"position": "static_position", "transp": "permutation"}


@builds("vector.extract", "vector.insert", "vector.transpose")
def _build_with_older_attributes(statement: Statement) -> ir.Op:
    for old, new in _OLDER_ATTRIBUTES.items():
        if old in statement.attributes and new not in statement.attributes:
            statement.attributes[new] = statement.integers(old)
    return build_declared(BY_NAME[statement.name], statement)


@builds("vector.step")
def _build_step(statement: Statement) -> ir.Op:
    op, element = build_declared(BY_NAME[statement.name], statement), statement.result().element_type
    if statement.is_older_than(23) and not element.is_index:
        raise Rejected("before LLVM 23, its lanes must be indices")
    return op


@builds("vector.splat")
def _build_splat(statement: Statement) -> ir.Op:
    vector(statement.result())
    return VectorBroadcast(source=scalar(statement.exactly(1)[0]))


@parses("vector.splat")
def _parse_splat(parser: OpParser) -> Sequence[ir.Type]:
    source, result = parser.name(), parser.final_type()
    parser.operands(parser.value(source, element_type(result)))
    return [result]


@parses("vector.extract")
def _parse_extract(parser: OpParser) -> Sequence[ir.Type]:
    source, position = parser.name(), parser.mixed("static_position")
    result = type_ = parser.final_type()
    if parser.cursor.accept("from"):
        type_ = parser.attributes.type()
    else:
        # Up to LLVM 17, only the source's type is given.
        rank = len(parser.statement.attributes["static_position"])  # type: ignore[arg-type]
        result = vector_or_scalar(lanes_of(type_)[rank:], element_type(type_))
    parser.operands(parser.value(source, type_), *position)
    return [result]


@parses("vector.shuffle")
def _parse_shuffle(parser: OpParser) -> Sequence[ir.Type]:
    names, rows = parser.names(), parser.integers()
    parser.add({"mask": rows})
    first, second = parser.final_types(",")
    parser.operands(*parser.values(names, [first, second]))
    return [ir.VectorType.of((len(rows), *lanes_of(first)[1:]), element_type(first))]


@parses("vector.deinterleave")
def _parse_deinterleave(parser: OpParser) -> Sequence[ir.Type]:
    source = parser.name()
    type_, half = parser.final_types("->")
    parser.operands(parser.value(source, type_))
    return [half, half]


@parses("vector.to_elements")
def _parse_to_elements(parser: OpParser) -> Sequence[ir.Type]:
    source, type_ = parser.name(), parser.final_type()
    parser.operands(parser.value(source, type_))
    count = prod(type_.shape_at(vscale=1)) if isinstance(type_, ir.VectorType) else 1
    if count > MAX_RESULTS:
        parser.cursor.fail(f"it has more than the limit of {MAX_RESULTS:,} results", source.position)
    return [element_type(type_)] * count
