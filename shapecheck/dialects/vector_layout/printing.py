"""Prints the ops whose custom form has no assembly format, and the spellings of each release."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.lanes.building import lanes_of
from shapecheck.dialects.vector_layout.op import (
    Deinterleave,
    ExtractElement,
    ExtractStridedSlice,
    InsertElement,
    InsertStridedSlice,
    Shuffle,
    ToElements,
    VectorExtract,
    VectorInsert,
    VectorTranspose,
)
from shapecheck.mlir.codecs import bracketed
from shapecheck.mlir.writing.declared import declared_custom_form, generic_form_with_list
from shapecheck.mlir.writing.forms import (
    GenericForm,
    Printer,
    prints,
    prints_generic,
    respells,
    types_of,
    without_braces,
)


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


@prints_generic(VectorExtract, VectorInsert)
def _generic_with_position(op: VectorExtract | VectorInsert, llvm: int) -> GenericForm:
    return generic_form_with_list(op, llvm, "static_position", 18, "position")


@prints_generic(VectorTranspose)
def _generic_transpose(op: VectorTranspose, llvm: int) -> GenericForm:
    return generic_form_with_list(op, llvm, "permutation", 18, "transp")


@prints_generic(Shuffle)
def _generic_shuffle(op: Shuffle, llvm: int) -> GenericForm:
    return generic_form_with_list(op, llvm, "mask", 20)


@respells(ExtractElement, InsertElement)
def _respell_element(op: ExtractElement | InsertElement, llvm: int) -> list[ir.Op]:
    """LLVM 22 has dropped these two."""
    if llvm < 22:
        return [op]
    casts = {
        each: Elementwise(spelling="arith.index_castui", operands=(each,), results=(ir.Value(ir.INDEX),))
        for each in op.position
        if each.type != ir.INDEX
    }
    position = tuple(casts[each].result if each in casts else each for each in op.position)
    if isinstance(op, ExtractElement):
        return [*casts.values(), VectorExtract(source=op.source, position=position, results=op.results)]
    return [
        *casts.values(),
        VectorInsert(value=op.value, dest=op.dest, position=position, results=op.results),
    ]
