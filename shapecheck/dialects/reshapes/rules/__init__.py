"""For rules: building and matching casts and reshapes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from shapecheck.dialects.reshapes import op
from shapecheck.dialects.reshapes.rules.groups import (
    Groups,
    InferredGroups,
    any_groups,
    as_groups,
    grouping_of,
)
from shapecheck.dialects.reshapes.rules.inference import inferable_groups, inferred_output_shape
from shapecheck.rules.applying import (
    Numbers,
    apply,
    as_indices,
    as_sizes,
)
from shapecheck.rules.building import any_type, like, unknown_indices
from shapecheck.rules.conditions import term_of
from shapecheck.rules.matcher import Matcher
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.trace import Trace, current
from shapecheck.rules.unknowns import count_up_to, free_rank
from shapecheck.rules.values import (
    Tensor,
    Unary,
    as_tensor,
    is_open,
    meaning_of,
    rank_of,
    shaped,
)
from shapecheck.rules.vectors import Vector, vec_of, vector
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import NeedsConcreteRank

_INFERRED = "groups can be inferred from the two types"
_EQUAL_SIZES = "groups of equal length have equal sizes"


class Reshape(Unary):
    groups: Groups


class ExpandShape(Reshape):
    output_shape: Vector


def cast(source: Tensor, shape: Numbers) -> Unary:
    return apply(Unary("cast"), op.Cast, like(source, shape), {"source": source}, source=source)


def collapse_shape(
    source: Tensor, groups: Sequence[Sequence[Any]], *, shape: Numbers | None = None
) -> Reshape:
    given = as_groups(groups, rank_of(as_tensor(source)))
    type = like(source, given.product(source.shape) if shape is None else shape)
    fields = {"source": source, "groups": given}
    return apply(Reshape("collapsed"), op.CollapseShape, type, fields, **fields)


def expand_shape(
    source: Tensor, groups: Sequence[Sequence[Any]], output_shape: Numbers, *, shape: Numbers | None = None
) -> ExpandShape:
    sizes = as_indices(output_shape)
    type = like(source, sizes.attribute if shape is None else shape)
    fields = {"source": source, "groups": as_groups(groups, type.rank), "output_shape": sizes}
    return apply(ExpandShape("expanded"), op.ExpandShape, type, fields, **fields)


def expand_to_type(source: Tensor, groups: Sequence[Sequence[Any]], shape: Numbers) -> ExpandShape:
    """The builder that takes no sizes. Given two ? in a group, it leaves `output_shape` empty."""
    shape = vector(shape)
    several = as_groups(groups, vec_of(shape).length).several(~shape.is_static)
    is_ambiguous = current().fork(term_of(several.any()))
    sizes = vector([]) if is_ambiguous else inferred_output_shape(source, groups, shape)
    return expand_shape(source, groups, sizes, shape=shape)


def _match_cast(trace: Trace, source: Tensor) -> Unary:
    return cast(source, any_type(trace.unique("cast."), meaning_of(source).shape))


def _match_collapse_shape(trace: Trace, source: Tensor) -> Reshape:
    rank = rank_of(source)
    return collapse_shape(source, any_groups(trace, "collapse", rank, count_up_to(trace, rank)))


def _match_expand_shape(trace: Trace, source: Tensor) -> ExpandShape:
    name = trace.unique("expand.")
    rank = free_rank(trace, t.ZERO if is_open(source) else rank_of(source))
    groups = any_groups(trace, name, rank, count_up_to(trace, rank) if is_open(source) else rank_of(source))
    sizes = unknown_indices(trace, f"{name}.size", rank)
    return expand_shape(shaped(source, lambda: grouping_of(groups).collapsed(as_sizes(sizes))), groups, sizes)


class ReshapesMatcher(Matcher):
    def cast(self, source: Tensor | None = None) -> Unary:
        return self._matched(_match_cast, self._or_new(source, "x"))

    def collapse_shape(self, source: Tensor | None = None) -> Reshape:
        return self._matched(_match_collapse_shape, self._or_new(source, "x"))

    def expand_shape(self, source: Tensor | None = None) -> ExpandShape:
        return self._matched(_match_expand_shape, self._or_new(source, "x"))

    def inferred_groups(
        self, large: Numbers, small: Numbers, *, within: tuple[Groups, Groups] | None = None
    ) -> Groups:
        """The guard and the result of `getReassociationIndicesForReshape`.

        `within` gives groups of both sides, and has each pair of those inferred by itself.
        """
        large, small = vector(large), vector(small)
        if within is not None:
            self._expect_partition(within, vec_of(large).length, vec_of(small).length)
        if not (vec_of(large).is_concrete and vec_of(small).is_concrete):
            return self._groups_that_fit(large, small, within)
        if within is None:
            return InferredGroups(self._inferred(large, small), len(large))
        found: list[Sequence[int]] = []
        for many, few in zip(*within):
            if len(many) == len(few):
                self.require(_EQUAL_SIZES, (large[many] == small[few]).all())
                found += [[axis] for axis in many]
            else:
                found += [[many[at] for at in part] for part in self._inferred(large[many], small[few])]
        return InferredGroups(found, len(large))

    def _expect_partition(self, within: tuple[Groups, Groups], rank: Term, small_rank: Term) -> None:
        complaint = "within takes the groups of two reshapes to one tensor, of rank 1 or more"
        if isinstance(within, Groups) or not isinstance(within, Sequence) or len(within) != 2:
            raise Misuse(complaint)
        many, few = map(grouping_of, within)
        pair_up = t.eq(many.count, few.count) & (many.count > 0)
        cover = t.eq(many.rank, rank) & t.eq(few.rank, small_rank)
        self._trace.expect(pair_up & cover & many.is_reassociation & few.is_reassociation, lambda: complaint)

    def _inferred(self, large: Vector, small: Vector) -> Sequence[Sequence[int]]:
        found = next((groups for groups, holds in inferable_groups(large, small) if self.case(holds)), None)
        self.require(_INFERRED, found is not None)
        return found or []

    def _groups_that_fit(self, large: Vector, small: Vector, within: tuple[Groups, Groups] | None) -> Groups:
        """Any that give the small type. The proof then covers those that MLIR infers."""
        if _INFERRED in self._dropped or _EQUAL_SIZES in self._dropped:
            raise NeedsConcreteRank("it goes on where no groups are inferred")
        groups = any_groups(self._trace, "inferred", vec_of(large).length, vec_of(small).length, list)
        self.require(_INFERRED, (groups.product(large) == small).all())
        if within is None:
            self.require(_INFERRED, large.length > small.length)
        else:
            many, few = within
            self.require(_INFERRED, (few.owners[groups.owners] == many.owners).all())
        return groups
