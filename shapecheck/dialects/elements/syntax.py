"""Reads `tensor.rank` as the constant that it is."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant
from shapecheck.mlir.reading.op_parser import OpParser, parses, terminators
from shapecheck.mlir.reading.statement import Statement, builds, index, tensor
from shapecheck.mlir.vocabulary import yield_count

terminators("tensor.yield", operands_first=True)
yield_count("tensor.yield")(1)


@builds("tensor.rank")
def _build_rank(statement: Statement) -> ir.Op:
    index(statement.result())
    (source,) = statement.exactly(1)
    return Constant(value=tensor(source).tensor_type.rank)


@parses("tensor.rank")
def _parse_rank(parser: OpParser) -> Sequence[ir.Type]:
    parser.operands(parser.value(parser.name(), parser.final_type()))
    return [ir.INDEX]
