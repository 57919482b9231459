"""Prints a function as MLIR, whether or not it is valid."""

from __future__ import annotations

from shapecheck.ir import Function, Value
from shapecheck.mlir.writing.names import Names
from shapecheck.mlir.writing.writer import Writer


def print_function(function: Function, *, llvm: int = 22, generic: bool = False) -> str:
    """The text of a `func.func` in the spellings of an LLVM release, ending in a newline.

    An op whose fault custom form would hide is printed in generic form. Foreign ops are printed as read.
    """
    return Writer(Names(function.body), llvm, generic).function(function)


def value_names(function: Function) -> dict[Value, str]:
    """The name, without `%`, that `print_function` gives each argument and result, nested ones included."""
    return Names(function.body).given
