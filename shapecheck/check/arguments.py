"""The arguments of a function: as unknowns, and as the inputs that a model gives them."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.ops.site import Condition
from shapecheck.smt.smallest import Preferences
from shapecheck.smt.solver import Model
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.tensors import Scalar, Size, Tensor, TensorType, Value, contents, read, type_of
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

_SMALL_INTEGER = 8


class Arguments:
    def __init__(self, function: ir.Function) -> None:
        self.values: list[Value] = []
        self.sizes: list[Term] = []
        """The dynamic ones."""
        self._contents: list[Function] = []
        for number, argument in enumerate(function.arguments):
            self.values.append(self._unknown(f"arg{number}", argument.type))
        self.scalars = [value for value in self.values if isinstance(value, Scalar)]
        self.indices = [scalar.value for scalar in self.scalars if scalar.type.is_index]

    def _unknown(self, name: str, concrete: ir.Type) -> Value:
        type = type_of(concrete)
        if isinstance(type, ir.ScalarType):
            self._contents.append(contents(name, type))
            return Scalar(t.variable(name) if type.is_index else t.call(self._contents[-1]), type)
        elements = contents(name, type.element)
        self._contents.append(elements)
        sizes = [
            size if size.static is t.TRUE else Size(t.variable(f"{name}.size{axis}"), t.FALSE)
            for axis, size in enumerate(type.sizes)
        ]
        self.sizes += [size.value for size in sizes if size.value.kind is Kind.VARIABLE]
        return Tensor(
            TensorType(Vec.of(sizes), type.element, type.encoding), lambda index: read(elements, index)
        )

    @property
    def condition(self) -> Condition:
        return Condition(t.all_of(size >= 0 for size in self.sizes), "no size is negative")

    @property
    def numbers(self) -> list[Term]:
        return [*self.sizes, *self.indices]

    @property
    def preferences(self) -> Preferences:
        integers = [scalar.value for scalar in self.scalars if scalar.type.is_integer]
        return Preferences(
            self.numbers,
            [*(size > 0 for size in self.sizes), *(index >= 0 for index in self.indices)],
            [t.within(integer, _SMALL_INTEGER) for integer in integers],
        )

    def inputs(self, model: Model) -> ir.Inputs:
        return tuple(input_in(model, value, elements) for value, elements in zip(self.values, self._contents))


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
