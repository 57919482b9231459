"""Prints the ops whose custom form has no assembly format."""

from __future__ import annotations

from shapecheck.dialects.vector_sums.op import KIND, Contract, MultiReduction, OuterProduct, Scan, outer_type
from shapecheck.mlir.codecs import BOOLEAN, bracketed
from shapecheck.mlir.writing.declared import declared_generic_form, generic_form_with_list
from shapecheck.mlir.writing.forms import (
    GenericForm,
    Printer,
    prints,
    prints_generic,
    types_of,
    without_braces,
)
from shapecheck.mlir.writing.literals import dictionary, quoted


@prints(Contract)
def _print_contract(op: Contract, printer: Printer) -> str | None:
    if op.acc.type != op.result.type or not set(op.iterators) <= {"parallel", "reduction"}:
        return None
    attributes = declared_generic_form(op).attributes | {
        "iterator_types": bracketed(list(map(quoted, op.iterators)))
    }
    types = f"{op.lhs.type}, {op.rhs.type} into {op.result.type}"
    return f" {dictionary(attributes)} {printer.values(*op.used_values())} : {types}"


@prints(OuterProduct)
def _print_outer_product(op: OuterProduct, printer: Printer) -> str | None:
    if {op.result.type, (op.acc or op.result).type} != {outer_type(op.lhs.type, op.rhs.type)}:
        return None
    words = printer.values(*op.used_values()), dictionary(declared_generic_form(op).attributes)
    return f" {' '.join(filter(None, words))} : {op.lhs.type}, {op.rhs.type}"


@prints(Scan)
def _print_scan(op: Scan, printer: Printer) -> str | None:
    if types_of(op.results) != types_of(op.used_values()):
        return None
    attributes = f"{{reduction_dim = {op.axis}, inclusive = {BOOLEAN.custom(op.inclusive)}}}"
    text = f" {KIND.custom(op.kind)}, {printer.values(op.source, op.initial)} {attributes}"
    return without_braces(f"{text} : {op.source.type}, {op.initial.type}", printer.llvm)


@prints_generic(MultiReduction)
def _generic_multi_reduction(op: MultiReduction, llvm: int) -> GenericForm:
    return generic_form_with_list(op, llvm, "reduction_dims", 20)
