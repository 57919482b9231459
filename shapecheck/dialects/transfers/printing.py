"""Prints the transfers."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.transfers.op import Transfer, TransferRead, TransferWrite, mask_type, minor_identity
from shapecheck.mlir.codecs import AFFINE_MAP, BOOLEANS
from shapecheck.mlir.writing.forms import Printer, prints, types_of
from shapecheck.mlir.writing.literals import dictionary


def _ending(op: Transfer, printer: Printer) -> str | None:
    """The mask and the attributes. None if custom form cannot give the mask its type."""
    vector, map, base = op.vector.vector_type, op.permutation_map, op.base.type
    assert isinstance(base, ir.TensorType | ir.MemRefType)
    if op.mask and op.mask.type != mask_type(map, vector):
        return None
    attributes = {}
    if op.in_bounds != (False,) * len(map.results):
        attributes["in_bounds"] = BOOLEANS.generic(op.in_bounds)
    if map != minor_identity(base.rank, vector) or base.rank < vector.rank:
        attributes["permutation_map"] = AFFINE_MAP.generic(map)
    mask = f", {printer.values(op.mask)}" if op.mask else ""
    return f"{mask} {dictionary(attributes)}".rstrip()


@prints(TransferRead)
def _print_read(op: TransferRead, printer: Printer) -> str | None:
    ending = _ending(op, printer)
    if ending is None or op.padding.type != op.base.element_type:
        return None
    place = f"{printer.values(op.base)}[{printer.values(*op.indices)}]"
    return f" {place}, {printer.values(op.padding)}{ending} : {op.base.type}, {op.result.type}"


@prints(TransferWrite)
def _print_write(op: TransferWrite, printer: Printer) -> str | None:
    ending = _ending(op, printer)
    if ending is None or types_of(op.results) != [op.base.type] * isinstance(op.base.type, ir.TensorType):
        return None
    place = f"{printer.values(op.base)}[{printer.values(*op.indices)}]"
    return f" {printer.values(op.vector)}, {place}{ending} : {op.vector.type}, {op.base.type}"
