"""Prints `vector.mask`, and the older spelling of `vector.constant_mask`."""

from __future__ import annotations

from shapecheck.dialects.masks.op import ConstantMask, Mask
from shapecheck.mlir.writing.declared import generic_form_with_list
from shapecheck.mlir.writing.forms import GenericForm, Printer, prints, prints_generic, types_of
from shapecheck.mlir.writing.literals import result_types


@prints(Mask)
def _print_mask(op: Mask, printer: Printer) -> str | None:
    body, results = op.body, types_of(op.results)
    if op.passthru and results[:1] != [op.passthru.type]:
        return None
    if len(body.ops) != 1 or body.arguments or body.yields != body.ops[0].results:
        return None
    line = printer.lines(body.ops)[-1]
    inner = line.partition(" = ")[2] if body.yields else line
    arrow = f" -> {result_types(results)}" if results else ""
    return f" {printer.values(*op.used_values())} {{ {inner} }} : {op.mask.type}{arrow}"


@prints_generic(ConstantMask)
def _generic_constant_mask(op: ConstantMask, llvm: int) -> GenericForm:
    return generic_form_with_list(op, llvm, "mask_dim_sizes", 20)
