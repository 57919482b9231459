"""For rules: building and matching constants, and the ops between scalars and tensors."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant, Poison
from shapecheck.dialects.elements import op
from shapecheck.rules.applying import (
    DynamicSizes,
    Numbers,
    Operands,
    apply,
    as_indices,
    element_named,
    evaluate,
    record,
    typed,
)
from shapecheck.rules.conditions import term_of
from shapecheck.rules.inputs import input_name, open_input, operands, scalar
from shapecheck.rules.matcher import Matcher
from shapecheck.rules.numbers import Dim
from shapecheck.rules.trace import Trace, current
from shapecheck.rules.unknowns import unknown_terms
from shapecheck.rules.values import (
    Scalar,
    Tensor,
    as_scalar,
    as_tensor,
    meaning_of,
    name_of,
    rank_of,
)
from shapecheck.rules.vectors import (
    Vector,
    vec_of,
    vector,
)
from shapecheck.symbolic import tensors as symbolic
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Size, Sizes, TensorType


class Empty(Tensor):
    operands: Vector
    """The size that was given for each axis."""


class Splat(Tensor):
    value: Scalar


def _sized(
    sizes: Numbers, shape: Numbers | None, element: ir.ScalarType
) -> tuple[symbolic.TensorType, DynamicSizes]:
    given = vector(sizes)
    type = typed(given.attribute if shape is None else shape, element)
    current().expect(t.eq(type.rank, vec_of(given).length), lambda: "sizes and shape have different lengths")
    return type, DynamicSizes(vec_of(given))


def zero(element: str | None = None) -> Scalar:
    scalar = Scalar("zero", symbolic.Scalar(t.ZERO, element_named(element), True), t.TRUE)
    record(Constant, {"value": 0}, scalar)
    return scalar


def poison(element: str | None = None) -> Scalar:
    scalar = Scalar("poison", symbolic.Scalar(t.UNSPECIFIED, element_named(element)))
    record(Poison, {}, scalar)
    return scalar


def empty(sizes: Numbers, *, shape: Numbers | None = None, element: str | None = None) -> Empty:
    """A `?` from a type, given as a size, has no operand to go with it. That is invalid IR."""
    type, operands = _sized(sizes, shape, element_named(element))
    return apply(Empty("empty"), op.Empty, type, {"dynamic_sizes": operands}, operands=vector(sizes))


def generate(value: Scalar, sizes: Numbers, *, shape: Numbers | None = None) -> Splat:
    type, operands = _sized(sizes, shape, meaning_of(as_scalar(value)).type)
    return apply(
        Splat("generated"),
        op.Generate,
        type,
        {"dynamic_sizes": operands, "body": value},
        value=value,
    )


def splat_constant(value: Scalar, shape: Numbers) -> Splat:
    current().expect(
        term_of(as_scalar(value).is_constant),
        lambda: "a constant tensor needs a constant; require value.is_constant",
    )
    return apply(
        Splat("splat"),
        Constant,
        typed(shape, meaning_of(value).type),
        {"value": value},
        value=value,
    )


def extract(source: Tensor, indices: Numbers) -> Scalar:
    fields = {"source": as_tensor(source), "indices": Operands(vec_of(as_indices(indices)))}
    scalar = Scalar("element", evaluate(op.Extract, meaning_of(source).element, fields))
    record(op.Extract, fields, scalar)
    return scalar


def _match_extract(trace: Trace, source: Tensor) -> Scalar:
    name = f"{trace.unique('extract.')}.i"
    positions = unknown_terms(name, rank_of(source)).map(lambda position: Size(position, t.FALSE))
    return extract(source, Vector(operands(trace, name, positions)))


def _match_empty(trace: Trace, name: str, element: ir.ScalarType) -> Empty:
    tensor = Empty(input_name(trace, name), element)

    def define(sizes: Sizes) -> None:
        given = operands(trace, f"{name_of(tensor)}.n", sizes)
        fields = {"dynamic_sizes": DynamicSizes(given.map(lambda index: index))}
        apply(tensor, op.Empty, TensorType(sizes, element), fields, operands=Vector(given))

    open_input(trace, tensor, define)
    return tensor


def _match_splat_constant(trace: Trace, name: str, element: ir.ScalarType) -> Splat:
    tensor = Splat(input_name(trace, name), element)
    tensor.value = scalar(trace, f"{name}_value", element, is_constant=True)

    def define(sizes: Sizes) -> None:
        apply(tensor, Constant, TensorType(sizes, element), {"value": tensor.value})

    open_input(trace, tensor, define)
    return tensor


class ElementsMatcher(Matcher):
    def empty(
        self,
        name: str = "empty",
        *,
        rank: Dim | int | None = None,
        element: str | None = None,
        sizes: Vector | None = None,
    ) -> Empty:
        """With `sizes`, one whose size operands are these."""
        if sizes is None:
            return self._input(_match_empty, name, rank, element)
        return self._matched(lambda _: empty(as_indices(sizes), element=element_named(element).name))

    def splat_constant(
        self, name: str = "splat", *, rank: Dim | int | None = None, element: str | None = None
    ) -> Splat:
        return self._input(_match_splat_constant, name, rank, element)

    def extract(self, source: Tensor | None = None) -> Scalar:
        return self._matched(_match_extract, self._or_new(source, "x"))
