"""What users call the unknowns of a function: `x_1` is size 1 of the argument `%x`."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.core.arguments import Arguments
from shapecheck.ir.assumptions import Quantity
from shapecheck.mlir.printer import argument_names
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.tensors import Scalar, shape_of


def quantity_names(function: ir.Function, stems: Sequence[str]) -> dict[Quantity, str]:
    """With a stem for each argument. A scalar gains underscores until no size or element has its name."""
    names: dict[Quantity, str] = {}
    taken: set[str] = set()
    for position, (stem, argument) in enumerate(zip(stems, function.arguments)):
        if isinstance(argument.type, ir.TensorType | ir.MemRefType):
            sizes = {Quantity(position, axis): f"{stem}_{axis}" for axis in range(argument.type.rank)}
            names |= sizes
            taken |= {*sizes.values(), f"{stem}_at"}
    for position, (name, argument) in enumerate(zip(stems, function.arguments)):
        if isinstance(argument.type, ir.ScalarType):
            while name in taken:
                name += "_"
            names[Quantity(position)] = name
            taken.add(name)
    return names


def size_names(function: ir.Function, arguments: Arguments) -> dict[object, str]:
    """By the `data` of a variable or a call."""
    stems = argument_names(function)
    given = quantity_names(function, stems)
    names: dict[object, str] = {}
    for position, (stem, value, elements) in enumerate(zip(stems, arguments.values, arguments.contents)):
        if isinstance(value, Scalar):
            names[value.value.data] = given.get(Quantity(position), stem)
            continue
        names[elements] = f"{stem}_at"
        for axis, size in enumerate(shape_of(value)):
            if size.kind is Kind.VARIABLE:
                names[size.data] = given[Quantity(position, axis)]
    return names
