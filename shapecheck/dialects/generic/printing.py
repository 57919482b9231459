"""Prints `linalg.generic`, and the operands of the ops like it."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import structs

from shapecheck import ir
from shapecheck.dialects.generic.op import Generic
from shapecheck.mlir.codecs import bracketed
from shapecheck.mlir.writing import literals
from shapecheck.mlir.writing.declared import declared_generic_form
from shapecheck.mlir.writing.forms import (
    GenericForm,
    Printer,
    prints,
    prints_generic,
    types_of,
)


def ins_and_outs(inputs: Sequence[ir.Value], inits: Sequence[ir.Value], printer: Printer) -> str:
    groups = (("ins", inputs), ("outs", inits))
    return "".join(f" {keyword}({printer.typed(values)})" for keyword, values in groups if values)


def arrow(op: ir.Op) -> str:
    return f" -> {literals.result_types(types_of(op.results))}" if op.results else ""


@prints(Generic)
def _print_generic(op: Generic, printer: Printer) -> str:
    iterators = bracketed([literals.quoted(kind) for kind in op.iterators])
    traits = f"{{indexing_maps = {_maps(op)}, iterator_types = {iterators}}}"
    return f" {traits}{ins_and_outs(op.inputs, op.inits, printer)} {printer.region(op, op.body)}{arrow(op)}"


@prints_generic(Generic)
def _generic_form(op: Generic, llvm: int) -> GenericForm:
    iterators = bracketed([f"#linalg.iterator_type<{kind}>" for kind in op.iterators])
    return structs.replace(
        declared_generic_form(op), attributes={"indexing_maps": _maps(op), "iterator_types": iterators}
    )


def _maps(op: Generic) -> str:
    return bracketed([literals.affine_map(each) for each in op.maps])
