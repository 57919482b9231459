"""Prints the ops of the bufferization dialect that work on buffers."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.bufferization.op import DeallocOwned, Materialize, ToBuffer, ToTensor
from shapecheck.mlir.writing.forms import UNIT, GenericForm, Printer, prints, prints_generic, types_of
from shapecheck.mlir.writing.literals import function_type


@prints(ToTensor, ToBuffer)
def _print_conversion(op: ToTensor | ToBuffer, printer: Printer) -> str:
    flags = "".join(f" {name}" for name, is_set in op.own_fields().items() if is_set is True)
    buffer = op.source if isinstance(op, ToTensor) else op.result
    types = f"{op.source.type} to {op.result.type}" if printer.llvm >= 20 else buffer.type
    return f" {printer.values(op.source)}{flags} : {types}"


@prints(DeallocOwned)
def _print_dealloc(op: DeallocOwned, printer: Printer) -> str | None:
    if types_of((*op.conditions, *op.results)) != [ir.I1] * (len(op.buffers) + len(op.retained)):
        return None
    freed = f" ({printer.typed(op.buffers)}) if ({printer.values(*op.conditions)})" if op.buffers else ""
    return freed + (f" retain ({printer.typed(op.retained)})" if op.retained else "")


@prints(Materialize)
def _print_materialize(op: Materialize, printer: Printer) -> str:
    dest = f"{'restrict ' * op.restrict}writable {printer.values(op.dest)}"
    return f" {printer.values(op.source)} in {dest} : {function_type(types_of(op.used_values()), ())}"


@prints_generic(Materialize)
def _generic_materialize(op: Materialize, llvm: int) -> GenericForm:
    return GenericForm([op.used_values()], dict.fromkeys(["restrict"] * op.restrict + ["writable"], UNIT))
