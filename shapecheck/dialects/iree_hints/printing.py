"""Prints the global that a load reads."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.iree_hints.op import GlobalLoad
from shapecheck.ir.symbols import Global, Symbol
from shapecheck.mlir.writing.forms import prints_target
from shapecheck.mlir.writing.literals import constant, identifier


@prints_target(GlobalLoad)
def _print_global(target: Symbol) -> str:
    if not isinstance(target, Global) or target.constant is None:
        return ""
    if not isinstance(target.type, ir.ScalarType | ir.TensorType):
        return ""
    return f"util.global private @{identifier(target.name)} = {constant(target.constant, target.type)}"
