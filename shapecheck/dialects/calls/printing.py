"""Prints calls."""

from __future__ import annotations

from shapecheck.dialects.calls.op import Call
from shapecheck.mlir.writing.forms import GenericForm, Printer, prints, prints_generic, types_of
from shapecheck.mlir.writing.literals import function_type, identifier


@prints(Call)
def _print_call(op: Call, printer: Printer) -> str:
    signature = function_type(types_of(op.operands), types_of(op.results))
    return f" @{identifier(op.symbol)}({printer.values(*op.operands)}) : {signature}"


@prints_generic(Call)
def _generic_call(op: Call, llvm: int) -> GenericForm:
    return GenericForm([op.operands], {"callee": f"@{identifier(op.symbol)}"})
