"""Prints the memref ops whose form is not declared."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.memory.op import SCOPE_END, AllocaScope, GetGlobal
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
    if target.constant is None:
        return f"memref.global {head} = uninitialized"
    elements = constant(target.constant, target.type.tensor).rpartition(" : ")[0]
    return f'memref.global "private" constant {head} = {elements}'
