"""Reads `linalg.generic`."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.generic.op import YIELD, Generic
from shapecheck.mlir.reading.op_parser import OpParser, parses, terminators
from shapecheck.mlir.reading.statement import (
    SEGMENTS,
    Rejected,
    Statement,
    as_iterator,
    as_list,
    as_string,
    builds,
    tensor,
)

terminators(YIELD, operands_first=True)


@builds("linalg.generic")
def _build_generic(statement: Statement) -> ir.Op:
    inputs, inits = statement.segments(2)
    statement.promises |= statement.attributes.keys() & {"library_call"}
    for remark in ("doc", "library_call"):
        statement.skip(remark, as_string)
    listed = as_list(statement.required("iterator_types"), "iterator_types")
    iterators = tuple(as_iterator(each, "iterator_types", "#linalg.iterator_type") for each in listed)
    if not {"parallel", "reduction"}.issuperset(iterators):
        raise Rejected("each of its iterators must be parallel or reduction")
    return Generic(
        inputs=tuple(inputs),
        inits=tuple(map(tensor, inits)),
        maps=statement.maps("indexing_maps"),
        iterators=iterators,
        body=statement.body(YIELD),
    )


def parse_operands(parser: OpParser) -> tuple[list[ir.Value], list[ir.Value]]:
    """`{attributes} ins(...) outs(...)`."""
    parser.properties()
    parser.dictionary()
    if SEGMENTS in parser.statement.attributes:
        parser.cursor.fail(f"ins and outs already say what {SEGMENTS} does", parser.cursor.start)
    inputs, inits = (parser.typed_group() if parser.cursor.accept(word) else [] for word in ("ins", "outs"))
    parser.segments(inputs, inits)
    return inputs, inits


def tensor_types(inits: Sequence[ir.Value]) -> list[ir.Type]:
    return [init.type for init in inits if str(init.type).startswith("tensor<")]


@parses("linalg.generic")
def _parse_generic(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    start = cursor.start
    traits = parser.attributes.attribute()
    if not isinstance(traits, dict):
        cursor.fail("expected a dictionary with indexing_maps and iterator_types", start)
    parser.add(traits)
    parse_operands(parser)
    if cursor.accept("attrs"):
        cursor.expect("=")
        parser.dictionary()
    parser.region()
    return parser.arrow_types()
