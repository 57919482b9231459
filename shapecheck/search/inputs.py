"""The inputs that a model gives a function, and which of them read best."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from shapecheck import ir
from shapecheck.concrete.numbers import encode_float
from shapecheck.core.arguments import Arguments
from shapecheck.search.smallest import Preferences
from shapecheck.smt.model import Model
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.tensors import Scalar, Value

_SMALL_INTEGER = 8


def preferences_for(arguments: Arguments) -> Preferences:
    integers = [scalar.value for scalar in arguments.scalars if scalar.type.is_integer]
    return Preferences(
        arguments.numbers,
        [*(size > 0 for size in arguments.sizes), *(index >= 0 for index in arguments.indices)],
        [t.within(integer, _SMALL_INTEGER) for integer in integers],
    )


def inputs_in(model: Model, arguments: Arguments) -> ir.Inputs:
    given = (input_in(model, value, each) for value, each in zip(arguments.values, arguments.contents))
    return (*given, *map(model.number, arguments.hidden))


def sparse(inputs: ir.Inputs, function: ir.Function) -> ir.Inputs:
    """With 2, 3 and so on in the given elements of float tensors, and 0 in all their others.

    Next to the distinct numbers of a large tensor, one wrong term would be lost in the rounding.
    """
    numbers = count(2)

    def thinned(given: ir.TensorInput | int | None, argument: ir.Value) -> ir.TensorInput | int | None:
        if not (isinstance(given, ir.TensorInput) and argument.element_type.is_float):
            return given
        elements = {
            index: encode_float(next(numbers), argument.element_type) for index in sorted(given.elements)
        }
        return replace(given, elements=elements, rest=0)

    return (*map(thinned, inputs, function.arguments), *function.hidden_inputs(inputs))


def input_in(model: Model, value: Value, elements: Function) -> ir.TensorInput | int:
    if isinstance(value, Scalar):
        return _encodable(model.number(value.value), elements)
    shape = tuple(map(model.number, value.shape))
    reads = {
        tuple(arg.data for arg in call.args): _encodable(element.data, elements)
        for call, element in model.reads.items()
        if call.data == elements
    }
    return ir.TensorInput(shape, {index: each for index, each in reads.items() if _is_inside(index, shape)})


def _is_inside(index: Sequence[int], shape: Sequence[int]) -> bool:
    return all(0 <= position < size for position, size in zip(index, shape))


def _encodable(number: int, elements: Function) -> int:
    """The solver bounds only the elements that a query mentions."""
    least, greatest = elements.bounds or (number, number)
    return min(max(number, least), greatest)
