"""Reads the ops whose custom form has no assembly format, or whose types depend on the release."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.vector_sums.op import KIND, outer_type
from shapecheck.mlir.declaration import BY_NAME
from shapecheck.mlir.reading.declared import build_declared
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.statement import NotModelled, Rejected, Statement, builds


@builds("vector.contract")
def _build_contract(statement: Statement) -> ir.Op:
    op, type = build_declared(BY_NAME[statement.name], statement), statement.result().type
    if statement.is_older_than(23) and isinstance(type, ir.VectorType) and not type.rank:
        raise Rejected("before LLVM 23, a result without an axis must be a scalar")
    return op


@parses("vector.contract")
def _parse_contract(parser: OpParser) -> Sequence[ir.Type]:
    start = parser.cursor.start
    attributes = parser.attributes.attribute()
    if not isinstance(attributes, dict):
        parser.cursor.fail("expected a dictionary with indexing_maps and iterator_types", start)
    iterators = attributes.get("iterator_types")
    if isinstance(iterators, tuple) and not all(isinstance(each, str) for each in iterators):
        parser.statement.fault = "in its custom form, each iterator must be a string"
    parser.add_dictionary(attributes)
    names = parser.names()
    if len(names) == 5:
        raise NotModelled("it has the mask operands of LLVM 16")
    lhs, rhs = parser.final_types(",")
    parser.cursor.expect("into")
    result = parser.attributes.type()
    parser.operands(*parser.values(names, [lhs, rhs, result]))
    return [result]


@parses("vector.outerproduct")
def _parse_outer_product(parser: OpParser) -> Sequence[ir.Type]:
    names = parser.names()
    lhs, rhs = parser.final_types(",")
    result = outer_type(lhs, rhs)
    parser.operands(*parser.values(names, [lhs, rhs, result][: max(len(names), 2)]))
    return [result]


@parses("vector.scan")
def _parse_scan(parser: OpParser) -> Sequence[ir.Type]:
    parser.add({"kind": KIND.parse(parser)})
    parser.cursor.expect(",")
    names = parser.names()
    parser.keywords(["reduction_dim", "inclusive"])
    types = parser.final_types(",")
    parser.operands(*parser.values(names, types))
    return types
