"""Reads `vector.mask`."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.masks.op import YIELD
from shapecheck.mlir.reading.op_parser import OpParser, parses, terminators
from shapecheck.mlir.reading.statement import Statement

terminators(YIELD)


@parses("vector.mask")
def _parse_mask(parser: OpParser) -> Sequence[ir.Type]:
    names, implicit = parser.names(), Statement(YIELD)
    parser.region(implicit=implicit)
    # Without a terminator, it yields the results of the op that it holds.
    implicit.operands = [result for op in parser.statement.regions[0].ops[:1] for result in op.results]
    mask, results = parser.final_type(), parser.arrow_types()
    parser.operands(*parser.values(names, [mask, *results[:1]][: max(len(names), 1)]))
    return results
