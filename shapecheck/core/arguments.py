"""The arguments of a function, as unknowns."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.core.assumed import finite, term_of
from shapecheck.core.conditions import Condition
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.tensors import (
    VSCALE,
    Scalar,
    Size,
    SymbolicTensor,
    TensorType,
    Value,
    contents,
    read,
    type_of,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


class Arguments:
    def __init__(self, function: ir.Function, rewritten: ir.Function | None = None) -> None:
        is_scalable = function.uses_vscale or (rewritten is not None and rewritten.uses_vscale)
        self.hidden = [VSCALE] if is_scalable else []
        self._assumptions = function.assumptions
        self.values: list[Value] = []
        self.sizes: list[Term] = []
        """The dynamic ones."""
        self.contents: list[Function] = []
        for number, argument in enumerate(function.arguments):
            self.values.append(self._unknown(number, argument.type))
        self.scalars = [value for value in self.values if isinstance(value, Scalar)]
        self.indices = [scalar.value for scalar in self.scalars if scalar.type.is_index]

    def _unknown(self, position: int, concrete: ir.Type) -> Value:
        name, type = f"arg{position}", type_of(concrete)
        if isinstance(type, ir.ScalarType):
            self.contents.append(self._contents(position, name, type))
            return Scalar(t.variable(name) if type.is_index else t.call(self.contents[-1]), type)
        elements = self._contents(position, name, type.element)
        self.contents.append(elements)
        sizes = [
            size if size.static is t.TRUE else Size(t.variable(f"{name}.size{axis}"), t.FALSE)
            for axis, size in enumerate(type.sizes)
        ]
        self.sizes += [size.value for size in sizes if size.value.kind is Kind.VARIABLE]
        return SymbolicTensor(
            TensorType(Vec.of(sizes), type.element, type.encoding), lambda index: read(elements, index)
        )

    def _contents(self, position: int, name: str, element: ir.ScalarType) -> Function:
        is_finite = element.is_float and self._assumptions.is_finite(position)
        return finite(contents(name, element), element) if is_finite else contents(name, element)

    @property
    def assumed(self) -> list[Condition]:
        return [
            Condition(term_of(formula, self.values), f"--assume: {text}")
            for text, formula in self._assumptions.conditions
        ]

    @property
    def condition(self) -> Condition:
        bounds = [*(size >= 0 for size in self.sizes), *(vscale >= 1 for vscale in self.hidden)]
        return Condition(t.all_of(bounds), "no size is negative, and vscale is positive")

    @property
    def numbers(self) -> list[Term]:
        return [*self.sizes, *self.indices, *self.hidden]
