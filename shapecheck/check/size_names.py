"""What users call the unknowns of a function: `x_1` is size 1 of the argument `%x`."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.core.arguments import Arguments
from shapecheck.mlir.printer import value_names
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.tensors import Scalar, shape_of


def size_names(function: ir.Function, arguments: Arguments) -> dict[object, str]:
    """By the `data` of a variable or a call."""
    given = value_names(function)
    names: dict[object, str] = {}
    for argument, value, elements in zip(function.arguments, arguments.values, arguments.contents):
        sizes = enumerate(shape_of(value))
        names |= {
            size.data: f"{given[argument]}_{axis}" for axis, size in sizes if size.kind is Kind.VARIABLE
        }
        if not isinstance(value, Scalar):
            names[elements] = f"{given[argument]}_at"
    for argument, value in zip(function.arguments, arguments.values):
        if isinstance(value, Scalar):
            name = given[argument]
            while name in names.values():
                name += "_"
            names[value.value.data] = name
    return names
