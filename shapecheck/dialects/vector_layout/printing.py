"""Prints the ops whose custom form has no assembly format."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.lanes.building import lanes_of
from shapecheck.dialects.vector_layout.op import (
    Deinterleave,
    ExtractStridedSlice,
    InsertStridedSlice,
    Shuffle,
    ToElements,
    VectorExtract,
)
from shapecheck.mlir.codecs import bracketed
from shapecheck.mlir.writing.declared import declared_custom_form
from shapecheck.mlir.writing.forms import Printer, prints, types_of, without_braces


@prints(VectorExtract)
def _print_extract(op: VectorExtract, printer: Printer) -> str:
    result = f"{op.result.type} from " if printer.llvm >= 18 else ""
    return f" {printer.values(op.source)}[{printer.values(*op.position)}] : {result}{op.source.type}"


@prints(ExtractStridedSlice, InsertStridedSlice)
def _print_strided_slice(op: ExtractStridedSlice | InsertStridedSlice, printer: Printer) -> str | None:
    return without_braces(declared_custom_form(op, printer), printer.llvm)


@prints(Shuffle)
def _print_shuffle(op: Shuffle, printer: Printer) -> str | None:
    if op.result.type != ir.VectorType.of(
        (len(op.rows), *lanes_of(op.first.type)[1:]), op.first.element_type
    ):
        return None
    return f" {printer.values(op.first, op.second)} {bracketed(op.rows)} : {op.first.type}, {op.second.type}"


@prints(Deinterleave)
def _print_deinterleave(op: Deinterleave, printer: Printer) -> str | None:
    types = types_of(op.results)
    return f" {printer.typed([op.source])} -> {types[0]}" if types and types == types[:1] * 2 else None


@prints(ToElements)
def _print_to_elements(op: ToElements, printer: Printer) -> str | None:
    is_valid = op.expansion and not any(isinstance(each, ir.Malformed) for each in op.expansion.ops)
    return f" {printer.typed([op.source])}" if is_valid else None
