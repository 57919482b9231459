"""What the families use to build ops in a rule, and to match them in their most general form."""

from __future__ import annotations

from typing import Any

from shapecheck.rules.applying import (
    Numbers,
    as_indices,
    typed,
)
from shapecheck.rules.inputs import operands
from shapecheck.rules.numbers import Dim, Index, Provenance
from shapecheck.rules.trace import Trace
from shapecheck.rules.unknowns import (
    unknown_sizes,
    with_unknown_flags,
)
from shapecheck.rules.values import (
    SizeOf,
    Tensor,
    as_tensor,
    meaning_of,
)
from shapecheck.rules.vectors import (
    Vector,
    repeat,
)
from shapecheck.symbolic import tensors as symbolic
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Size, Sizes
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose


def like(source: Tensor, shape: Numbers) -> symbolic.TensorType:
    return typed(shape, meaning_of(as_tensor(source)).element)


def per_axis(numbers: Any, tensor: Tensor) -> Vector:
    """One number stands for itself on every axis."""
    is_one = isinstance(numbers, int | Dim | Index)
    return as_indices(repeat(numbers, as_tensor(tensor).rank) if is_one else numbers)


def dims(tensor: Tensor) -> Vector:
    """A `tensor.dim` for every axis, static or not. `tensor.sizes` folds the static ones."""
    shape = meaning_of(as_tensor(tensor)).shape
    return Vector(
        Vec(
            shape.length,
            lambda at: Index(symbolic.Size(shape.at(at), t.FALSE), Provenance(SizeOf(tensor, at))),
        )
    )


def unknown_indices(trace: Trace, name: str, rank: Term) -> Vector:
    return Vector(operands(trace, name, unknown_sizes(name, rank)))


def any_type(name: str, shape: Vec[Term]) -> Vector:
    return Vector(with_unknown_flags(f"{name}.result", shape).map(Dim))


def put(whole: Vec[Size], axes: Vec[Term], some: Vec[Size]) -> Sizes:
    return Vec(
        whole.length,
        lambda axis: choose(axes.contains(axis), lambda: some.at(axes.slot(axis)), lambda: whole.at(axis)),
    )
