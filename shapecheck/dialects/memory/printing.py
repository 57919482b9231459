"""Prints the memref ops whose form is not declared."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.memory.op import SCOPE_END, AllocaScope, GetGlobal
from shapecheck.ir.packed import Numbers
from shapecheck.ir.symbols import Global
from shapecheck.mlir.writing.forms import (
    GenericForm,
    Printer,
    prints,
    prints_body,
    prints_generic,
    prints_target,
    types_of,
)
from shapecheck.mlir.writing.literals import commas, constant, identifier


@prints(AllocaScope)
def _print_scope(op: AllocaScope, printer: Printer) -> str:
    results = f" -> ({commas(types_of(op.results))})" if op.results else ""
    return f"{results} {printer.region(op, op.body)}"


@prints_body(AllocaScope)
def _scope_body(op: AllocaScope, block: ir.Block, printer: Printer) -> list[str]:
    return [*printer.lines(block.ops), printer.terminator(SCOPE_END, block.yields)]


@prints(GetGlobal)
def _print_get_global(op: GetGlobal, printer: Printer) -> str:
    return f" @{identifier(op.symbol)} : {op.result.type}"


@prints_generic(GetGlobal)
def _generic_get_global(op: GetGlobal, llvm: int) -> GenericForm:
    return GenericForm([], {"name": f"@{identifier(op.symbol)}"})


@prints_target(GetGlobal)
def _print_global(target: Global) -> str:
    assert isinstance(target.type, ir.MemRefType)
    head = f"@{identifier(target.name)} : {target.type}"
    if target.constant is not None:
        return f'memref.global "private" constant {head} = {_elements(target.constant, target.type)}'
    if target.initial is not None:
        return f"memref.global {head} = {_elements(target.initial, target.type)}"
    # A value that could not be read is left to another module, as is one that is given there.
    return f"memref.global {head}" + ("" if target.unread else " = uninitialized")


def _elements(value: Numbers, type: ir.MemRefType) -> str:
    return constant(value, type.tensor).rpartition(" : ")[0]
