"""Reads the ops that apply affine maps, and those that linearize and delinearize."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from shapecheck import ir
from shapecheck.dialects.affine.op import Affine, Delinearize
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.statement import Statement, as_map, builds, index, indices

_AFFINE_KINDS: dict[str, Literal["apply", "min", "max"]] = {
    "affine.apply": "apply",
    "affine.min": "min",
    "affine.max": "max",
}


@builds(*_AFFINE_KINDS)
def _build_affine(statement: Statement) -> ir.Op:
    index(statement.result())
    map_ = as_map(statement.required("map"), "map")
    return Affine(kind=_AFFINE_KINDS[statement.name], map=map_, operands=indices(statement.operands))


@builds("affine.delinearize_index")
def _build_delinearize(statement: Statement) -> ir.Op:
    indices(statement.results)
    (linear,), sizes = statement.leading(1)
    basis = (
        statement.mixed("static_basis", sizes) if "static_basis" in statement.attributes else indices(sizes)
    )
    return Delinearize(index=index(linear), basis=basis)


@parses(*_AFFINE_KINDS)
def _parse_affine(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    start = cursor.start
    map_ = parser.attributes.attribute()
    if not isinstance(map_, ir.AffineMap):
        cursor.fail("expected an affine map", start)
    parser.add({"map": map_})
    dims = parser.indices("(")
    symbols = parser.indices("[") if cursor.token == "[" else []
    if parser.statement.name == "affine.apply" and (len(dims), len(symbols)) != (map_.dims, map_.symbols):
        wanted = f"{map_.dims} and {map_.symbols}"
        cursor.fail(f"the numbers of dimensions and symbols given are not the map's {wanted}", start)
    parser.operands(*dims, *symbols)
    parser.dictionary()
    return [ir.INDEX]
