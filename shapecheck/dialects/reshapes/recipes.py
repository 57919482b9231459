"""For random programs: casts and reshapes."""

from __future__ import annotations

import math

from shapecheck.dialects.draft import Draft, recipe, result
from shapecheck.dialects.reshapes.op import Cast, CollapseShape, ExpandShape
from shapecheck.ir import TensorType, Value
from shapecheck.ir.types import Groups


@recipe()
def cast(draft: Draft) -> Value:
    source = draft.tensor(max_rank=6)
    type = TensorType(draft.hide(draft.shape(source)), source.element_type)
    return draft.add(Cast(source=source, results=result(type)), draft.shape(source))


def _group_lengths(draft: Draft, collapsed_rank: int, expanded_rank: int) -> list[int]:
    lengths = [1] * collapsed_rank
    for _ in range(expanded_rank - collapsed_rank):
        lengths[draft.between(0, collapsed_rank - 1)] += 1
    return lengths


def _groups(lengths: list[int]) -> Groups:
    return tuple(tuple(range(sum(lengths[:n]), sum(lengths[: n + 1]))) for n in range(len(lengths)))


@recipe(weight=3)
def collapse_shape(draft: Draft) -> Value:
    if draft.chance(0.05):
        ones = (1,) * draft.between(1, 2)
        source, lengths = draft.shaped(ones, draft.element, None if draft.llvm >= 19 else ones), []
    else:
        source = draft.tensor(min_rank=2, max_rank=6)
        rank = source.tensor_type.rank
        lengths = _group_lengths(draft, draft.between(1, rank - 1), rank)
    groups = _groups(lengths)
    shape = tuple(math.prod(draft.shape(source)[axis] for axis in group) for group in groups)
    static = tuple(
        None if any(source.tensor_type.shape[axis] is None for axis in group) else size
        for group, size in zip(groups, shape)
    )
    op = CollapseShape(source=source, groups=groups, results=result(TensorType(static, source.element_type)))
    return draft.add(op, shape)


def _factors(draft: Draft, size: int, count: int) -> list[int]:
    factors = [size]
    for _ in range(count - 1):
        whole = factors.pop()
        factor = draft.pick([n for n in range(1, (whole or 3) + 1) if whole % n == 0])
        factors += [factor, whole // factor]
    draft.random.shuffle(factors)
    return factors


def _hide_some(draft: Draft, factors: list[int], has_output_shape: bool) -> list[int | None]:
    """At least one size becomes dynamic: exactly one where it has to be found by division."""
    hidden = factors.index(0) if 0 in factors else draft.between(0, len(factors) - 1)
    static = draft.hide(factors) if has_output_shape else factors
    return [None if axis == hidden else size for axis, size in enumerate(static)]


@recipe(weight=3)
def expand_shape(draft: Draft) -> Value:
    source = draft.tensor(max_rank=3)
    type = source.tensor_type
    has_output_shape = draft.llvm >= 19
    lengths = _group_lengths(draft, type.rank, type.rank + draft.between(1, 2)) if type.rank else []
    shape = [] if lengths else [1] * draft.between(1, 2)
    static: list[int | None] = list(shape)
    for size, fixed, length in zip(draft.shape(source), type.shape, lengths):
        factors = _factors(draft, size, length)
        shape += factors
        static += _hide_some(draft, factors, has_output_shape) if fixed is None else factors
    op = ExpandShape(
        source=source,
        groups=_groups(lengths),
        output_shape=draft.mixed(shape, tuple(static)) if has_output_shape else None,
        results=result(TensorType(tuple(static), type.element)),
    )
    return draft.add(op, tuple(shape))
