"""Prints a function as MLIR, whether or not it is valid."""

from __future__ import annotations

from shapecheck.ir import Function, Value
from shapecheck.ir.symbols import External, Reference, references
from shapecheck.mlir.writing.forms import prints_target
from shapecheck.mlir.writing.literals import function_type, identifier
from shapecheck.mlir.writing.names import Names
from shapecheck.mlir.writing.writer import Writer
from shapecheck.options import DEFAULT_LLVM


def print_function(function: Function, *, llvm: int = DEFAULT_LLVM, generic: bool = False) -> str:
    """The text of a `func.func` in the spellings of an LLVM release, ending in a newline.

    The functions and globals that it refers to follow it.
    An op whose fault custom form would hide is printed in generic form. Foreign ops are printed as read.
    """
    own = Writer(Names(function.body), llvm, generic).function(function)
    return own + "".join(_definition(op, llvm, generic) for op in references(function))


def _definition(op: Reference, llvm: int, generic: bool) -> str:
    target = op.target
    if isinstance(target, Function):
        return Writer(Names(target.body), llvm, generic).function(target)
    if isinstance(target, External):
        accesses = map(target.access, range(len(target.inputs)))
        marks = [f' {{bufferization.access = "{each}"}}' if each else "" for each in accesses]
        signature = function_type(map("{}{}".format, target.inputs, marks), target.results)
        pure = " attributes {nosideeffects}" * target.is_pure
        return f"func.func private @{identifier(target.name)}{signature}{pure}\n"
    print_target = prints_target.of(type(op))
    return f"{print_target(target)}\n" if print_target else ""


def value_names(function: Function) -> dict[Value, str]:
    """The name, without `%`, that `print_function` gives each argument and result, nested ones included."""
    return Names(function.body).given


def argument_names(function: Function) -> list[str]:
    names = value_names(function)
    return [names[argument] for argument in function.arguments]
