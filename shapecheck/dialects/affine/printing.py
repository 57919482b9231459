"""Prints the affine ops where their declarations do not."""

from __future__ import annotations

from dataclasses import replace

from msgspec import structs

from shapecheck import ir
from shapecheck.dialects.affine.op import Affine, Delinearize
from shapecheck.dialects.arith.printing import as_operand
from shapecheck.mlir.writing import literals
from shapecheck.mlir.writing.declared import declared_generic_form
from shapecheck.mlir.writing.forms import (
    GenericForm,
    Printer,
    are_indices,
    prints,
    prints_generic,
    respells,
)


@prints(Affine)
def _print_affine(op: Affine, printer: Printer) -> str | None:
    has_results = len(op.map.results) == 1 or op.kind != "apply"
    has_operands = len(op.operands) == op.map.dims + op.map.symbols
    if not (has_results and has_operands and are_indices(*op.operands, *op.results)):
        return None
    symbols = f"[{printer.values(*op.operands[op.map.dims :])}]" if op.map.symbols else ""
    return f" {literals.affine_map(op.map)}({printer.values(*op.operands[: op.map.dims])}){symbols}"


@prints_generic(Affine)
def _generic_affine(op: Affine, llvm: int) -> GenericForm:
    return GenericForm([op.operands], {"map": literals.affine_map(op.map)})


@respells(Delinearize)
def _respell_delinearize(op: Delinearize, llvm: int) -> list[ir.Op]:
    extra: list[ir.Op] = []
    if llvm < 20:
        op = replace(op, basis=tuple(as_operand(size, extra) for size in op.basis))
    return [*extra, op]


@prints_generic(Delinearize)
def _generic_delinearize(op: Delinearize, llvm: int) -> GenericForm:
    form = declared_generic_form(op)
    return form if llvm >= 20 else structs.replace(form, attributes={})
