"""Prints the executable that a dispatch runs."""

from __future__ import annotations

from textwrap import indent

from shapecheck.dialects.iree_dispatches.op import Dispatch
from shapecheck.ir.symbols import Export, Symbol
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.writing.forms import prints_target
from shapecheck.mlir.writing.literals import identifier, quoted
from shapecheck.options import NEWEST_LLVM


@prints_target(Dispatch)
def _print_executable(target: Symbol) -> str:
    if not (isinstance(target, Export) and target.function):
        return ""
    executable, _, entry = target.name.partition("::")
    return (
        f"flow.executable private @{identifier(executable)} {{\n"
        f"  flow.executable.export public @{identifier(target.function_name)} as({quoted(entry)})\n"
        f"  builtin.module {{\n{indent(print_function(target.function, llvm=NEWEST_LLVM), '    ')}  }}\n}}"
    )
