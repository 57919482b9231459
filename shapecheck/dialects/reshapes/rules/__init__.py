"""For rules: building and matching casts and reshapes."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from shapecheck.dialects.reshapes import op
from shapecheck.dialects.reshapes.rules.inference import inferable_groups, inferred_output_shape
from shapecheck.dialects.reshapes.symbolic import collapsed_sizes
from shapecheck.ir.types import Groups
from shapecheck.rules.applying import (
    Numbers,
    apply,
    as_indices,
    as_sizes,
)
from shapecheck.rules.building import any_type, like, unknown_indices
from shapecheck.rules.conditions import any_of, term_of
from shapecheck.rules.matcher import Matcher
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim
from shapecheck.rules.trace import Trace, current
from shapecheck.rules.unknowns import (
    concrete_rank,
    free_rank,
    reassociation,
)
from shapecheck.rules.values import (
    Tensor,
    Unary,
    as_tensor,
    is_open,
    meaning_of,
    rank_of,
    shaped,
)
from shapecheck.rules.vectors import (
    Vector,
    vector,
)
from shapecheck.symbolic import terms as t


class Reshape(Unary):
    groups: Groups


class ExpandShape(Reshape):
    output_shape: Vector


def cast(source: Tensor, shape: Numbers) -> Unary:
    return apply(Unary("cast"), op.Cast, like(source, shape), {"source": source}, source=source)


def _groups(groups: Sequence[Sequence[Any]], rank: int) -> Groups:
    listed = tuple(tuple(map(operator.index, group)) for group in groups)
    if not all(0 <= axis < rank for group in listed for axis in group):
        raise Misuse(f"the groups {listed} name an axis that rank {rank} does not have")
    return listed


def collapse_shape(
    source: Tensor, groups: Sequence[Sequence[Any]], *, shape: Numbers | None = None
) -> Reshape:
    listed = _groups(groups, concrete_rank(rank_of(as_tensor(source)), op.CollapseShape.mnemonic))
    if shape is None:
        shape = Vector(collapsed_sizes(meaning_of(source).sizes, listed).map(Dim))
    fields = {"source": source, "groups": listed}
    return apply(Reshape("collapsed"), op.CollapseShape, like(source, shape), fields, **fields)


def expand_shape(
    source: Tensor, groups: Sequence[Sequence[Any]], output_shape: Numbers, *, shape: Numbers | None = None
) -> ExpandShape:
    sizes = as_indices(output_shape)
    concrete_rank(rank_of(as_tensor(source)), op.ExpandShape.mnemonic)
    type = like(source, sizes.attribute if shape is None else shape)
    listed = _groups(groups, concrete_rank(type.rank, op.ExpandShape.mnemonic))
    fields = {"source": source, "groups": listed, "output_shape": sizes}
    return apply(ExpandShape("expanded"), op.ExpandShape, type, fields, **fields)


def expand_to_type(source: Tensor, groups: Sequence[Sequence[Any]], shape: Numbers) -> ExpandShape:
    """The builder that takes no sizes. Given two ? in a group, it leaves `output_shape` empty."""
    shape = vector(shape)
    pairs = (pair for group in groups for pair in combinations(~shape[group].is_static, 2))
    is_ambiguous = current().fork(term_of(any_of(one & other for one, other in pairs)))
    sizes = vector([]) if is_ambiguous else inferred_output_shape(source, groups, shape)
    return expand_shape(source, groups, sizes, shape=shape)


def _match_cast(trace: Trace, source: Tensor) -> Unary:
    return cast(source, any_type(trace.unique("cast."), meaning_of(source).shape))


def _match_collapse_shape(trace: Trace, source: Tensor) -> Reshape:
    rank = concrete_rank(rank_of(source), op.CollapseShape.mnemonic)
    return collapse_shape(source, reassociation(trace, rank, trace.chooser.choose(range(rank + 1))))


def _match_expand_shape(trace: Trace, source: Tensor) -> ExpandShape:
    name, mnemonic = trace.unique("expand."), op.ExpandShape.mnemonic
    least = None if is_open(source) else concrete_rank(rank_of(source), mnemonic)
    rank = concrete_rank(free_rank(trace, t.integer(least or 0)), mnemonic)
    groups = reassociation(trace, rank, trace.chooser.choose(range(rank + 1)) if least is None else least)
    sizes = unknown_indices(trace, f"{name}.size", t.integer(rank))
    return expand_shape(shaped(source, lambda: collapsed_sizes(as_sizes(sizes), groups)), groups, sizes)


class ReshapesMatcher(Matcher):
    def cast(self, source: Tensor | None = None) -> Unary:
        return self._matched(_match_cast, self._or_new(source, "x"))

    def collapse_shape(self, source: Tensor | None = None) -> Reshape:
        return self._matched(_match_collapse_shape, self._or_new(source, "x"))

    def expand_shape(self, source: Tensor | None = None) -> ExpandShape:
        return self._matched(_match_expand_shape, self._or_new(source, "x"))

    def inferred_groups(self, large: Numbers, small: Numbers) -> Sequence[Sequence[int]]:
        """The guard and the result of `getReassociationIndicesForReshape`."""
        candidates = inferable_groups(vector(large), vector(small))
        found = next((groups for groups, holds in candidates if self.case(holds)), None)
        self.require("groups can be inferred from the two types", found is not None)
        return list(found or [])
