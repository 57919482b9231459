"""Reads the transfers, whose custom form leaves out a usual map and the type of the mask."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.transfers.op import mask_type, minor_identity
from shapecheck.mlir.declaration import BY_NAME
from shapecheck.mlir.reading.attributes import Number
from shapecheck.mlir.reading.declared import build_declared
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.scope import Name
from shapecheck.mlir.reading.statement import NotModelled, Statement, builds


@builds("vector.transfer_read", "vector.transfer_write")
def _build_transfer(statement: Statement) -> ir.Op:
    map = statement.attributes.get("permutation_map")
    if isinstance(map, ir.AffineMap):
        statement.attributes.setdefault("in_bounds", (Number("false", ir.I1),) * len(map.results))
    return build_declared(BY_NAME[statement.name], statement)


def _optional_mask(parser: OpParser) -> list[Name]:
    return [parser.name()] if parser.cursor.accept(",") else []


def _complete(parser: OpParser, base: ir.Type, vector: ir.Type, mask: list[Name]) -> list[ir.Value]:
    """Adds the map if it is left out, and gives the mask its type."""
    if unknown := [each for each in (base, vector) if isinstance(each, ir.OtherType)]:
        raise NotModelled(f"it works on {unknown[0]}")
    if not (isinstance(base, ir.TensorType | ir.MemRefType) and isinstance(vector, ir.VectorType)):
        parser.cursor.fail("a transfer is between a vector and a tensor or memref", parser.cursor.end - 1)
    map = parser.statement.attributes.setdefault("permutation_map", minor_identity(base.rank, vector))
    if not isinstance(map, ir.AffineMap):
        parser.cursor.fail("permutation_map must be an affine map", parser.cursor.end - 1)
    return [parser.value(name, mask_type(map, vector)) for name in mask]


@parses("vector.transfer_read")
def _parse_read(parser: OpParser) -> Sequence[ir.Type]:
    base, indices = parser.name(), parser.indices("[")
    parser.cursor.expect(",")
    padding, mask = parser.name(), _optional_mask(parser)
    base_type, vector = parser.final_types(",")
    masks = _complete(parser, base_type, vector, mask)
    assert isinstance(base_type, ir.TensorType | ir.MemRefType)
    parser.segments(
        [parser.value(base, base_type)], indices, [parser.value(padding, base_type.element)], masks
    )
    return [vector]


@parses("vector.transfer_write")
def _parse_write(parser: OpParser) -> Sequence[ir.Type]:
    vector = parser.name()
    parser.cursor.expect(",")
    base, indices, mask = parser.name(), parser.indices("["), _optional_mask(parser)
    vector_type, base_type = parser.final_types(",")
    masks = _complete(parser, base_type, vector_type, mask)
    parser.segments([parser.value(vector, vector_type)], [parser.value(base, base_type)], indices, masks)
    return [base_type] if isinstance(base_type, ir.TensorType) else []
