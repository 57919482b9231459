"""For rules: building and matching pad and concat."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

from shapecheck.dialects.padding import op
from shapecheck.dialects.padding.symbolic import padded_sizes
from shapecheck.rules.applying import (
    Numbers,
    apply,
    as_sizes,
)
from shapecheck.rules.building import any_type, like, per_axis, unknown_indices
from shapecheck.rules.candidates import candidate_guards, signs_of_work
from shapecheck.rules.conditions import Condition, as_condition, compile_time, term_of
from shapecheck.rules.inputs import with_rank
from shapecheck.rules.matcher import Matcher
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim, OpenInt, as_axis, fixed, size_of
from shapecheck.rules.trace import Trace, current
from shapecheck.rules.unknowns import axis_below
from shapecheck.rules.values import (
    Scalar,
    Tensor,
    Unary,
    as_scalar,
    as_tensor,
    is_open,
    meaning_of,
    rank_of,
)
from shapecheck.rules.vectors import (
    Vector,
    vec_of,
)
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Size, values


class Pad(Unary):
    low: Vector
    high: Vector
    value: Scalar
    nofold: Condition

    @property
    def is_padded(self) -> Vector:
        """For each axis, whether a pad is anything but the constant 0."""
        return (self.low.constant != 0) | (self.high.constant != 0)


class Concat(Tensor):
    inputs: tuple[Tensor, ...]
    axis: int | Dim
    """A Python number wherever the rank is concrete."""


def pad(
    source: Tensor,
    low: Any,
    high: Any,
    value: Scalar,
    *,
    shape: Numbers | None = None,
    nofold: Condition | bool = False,
) -> Pad:
    low, high = per_axis(low, source), per_axis(high, source)
    lengths = t.eq(vec_of(low).length, rank_of(source)) & t.eq(vec_of(high).length, rank_of(source))
    current().expect(lengths, lambda: "a pad needs a low and a high for each axis of its source")
    if shape is None:
        shape = Vector(padded_sizes(meaning_of(source).sizes, as_sizes(low), as_sizes(high)).map(Dim))
    compile_time(nofold, "nofold")
    fields = {"source": source, "low": low, "high": high, "nofold": as_condition(nofold)}
    body = {"body": as_scalar(value)}
    return apply(Pad("padded"), op.Pad, like(source, shape), fields | body, **fields, value=value)


def concat(inputs: Sequence[Tensor], axis: int | Dim, *, shape: Numbers | None = None) -> Concat:
    parts = tuple(map(as_tensor, inputs))
    along = as_axis(axis if isinstance(axis, Dim) else operator.index(axis))
    if not parts:
        raise Misuse("a concat needs an input")
    axis = OpenInt(Size.fixed(along)) if along.number is None else along.number
    if shape is None:
        shape = parts[0].shape
        for part in parts[1:]:
            joined = Vector(
                vec_of(shape).zip(
                    vec_of(part.shape), lambda one, other: one.merged(size_of(one).static, other)
                )
            )
            shape = joined.put([axis], shape[axis] + part.shape[axis])
    fields = {"inputs": parts, "axis": along if along.number is None else along.number}
    return apply(Concat("joined"), op.Concat, like(parts[0], shape), fields, inputs=parts, axis=axis)


def _match_pad(trace: Trace, source: Tensor, value: Scalar) -> Pad:
    name, rank = trace.unique("pad."), rank_of(source)
    low, high = unknown_indices(trace, f"{name}.low", rank), unknown_indices(trace, f"{name}.high", rank)
    shape = any_type(name, values(padded_sizes(meaning_of(source).sizes, as_sizes(low), as_sizes(high))))
    nofold = Condition(t.variable(f"%{name}.nofold", boolean=True))
    trace.oddities.append(term_of(nofold))
    return pad(source, low, high, value, shape=shape, nofold=nofold)


def _match_concat(trace: Trace, inputs: Sequence[Tensor]) -> Concat:
    first = next((each for each in inputs if not is_open(each)), inputs[0])
    axis = axis_below(trace, rank_of(first))
    for each in inputs:
        trace.given(t.eq(meaning_of(with_rank(each, rank_of(first))).rank, rank_of(first)))
    length = t.total(meaning_of(each).shape.at(axis) for each in inputs)
    shape = any_type(trace.unique("concat."), meaning_of(first).shape.with_item(axis, length))
    return concat(inputs, fixed(axis), shape=shape)


class PaddingMatcher(Matcher):
    def pad(self, source: Tensor | None = None, value: Scalar | None = None) -> Pad:
        """One whose region yields a constant or a value from outside it."""
        source = self._or_new(source, "x")
        return self._matched(_match_pad, source, self._value_for(value, "padding", source))

    def concat(self, *parts: Tensor) -> Concat:
        if not parts:
            raise Misuse("a concat needs an input")
        return self._matched(_match_concat, list(map(as_tensor, parts)))


candidate_guards(op.Pad)(
    {
        "every low pad of each {} is the constant 0": lambda each: (each.low.constant == 0).all(),
        "every high pad of each {} is the constant 0": lambda each: (each.high.constant == 0).all(),
        "every pad of each {} is static": lambda each: (each.low.is_static & each.high.is_static).all(),
    }
)
signs_of_work(op.Pad)({"each {} adds something": lambda each: (each.low + each.high > 0).any()})
