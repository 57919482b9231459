"""What `--canonicalize` does to a reshape of a reshape."""

from collections.abc import Sequence
from itertools import combinations

from _sources import RESHAPE_UTILS
from _triggers import CANONICALIZE

from shapecheck import Condition, Match, Tensor, Vector, any_of, build, rule

Groups = Sequence[Sequence[int]]

ZERO_PRODUCT = "Takes a single ? for settled even where a static 0 makes the product 0."


def composed(coarse: Groups, fine: Groups) -> Groups:
    return [[axis for member in group for axis in fine[member]] for group in coarse]


def has_two_unknowns(shape: Vector) -> Condition:
    return any_of(one & other for one, other in combinations(~shape.is_static, 2))


def has_unknown_times_zero(shape: Vector) -> Condition:
    """The product of such sizes is 0, and so tells nothing about the ?."""
    return (~shape.is_static).any() & (shape == 0).any()


@rule(
    "collapse-of-collapse",
    upstream="ComposeReassociativeReshapeOps",
    source=RESHAPE_UTILS,
    trigger=CANONICALIZE,
    max_rank=3,
)
def collapse_of_collapse(m: Match) -> None:
    """Two collapses are one."""
    first = m.collapse_shape()
    second = m.collapse_shape(first)
    m.require("the two have different numbers of groups", len(first.groups) != len(second.groups))
    m.replace(second, build.collapse_shape(first.source, composed(second.groups, first.groups)))


@rule(
    "expand-of-expand", upstream="ComposeReassociativeReshapeOps", source=RESHAPE_UTILS, trigger=CANONICALIZE
)
def expand_of_expand(m: Match) -> None:
    """Two expands are one."""
    first = m.expand_shape()
    second = m.expand_shape(first)
    m.require("the two have different numbers of groups", len(first.groups) != len(second.groups))
    groups = composed(first.groups, second.groups)
    m.replace(second, build.expand_shape(first.source, groups, second.output_shape))


def require_settled(m: Match, shapes: list[Vector]) -> None:
    """Each of these has a known number of elements, which must leave its ? no choice."""
    m.require("no two ? can trade sizes", ~any_of(map(has_two_unknowns, shapes)))
    if m.variant is None:
        m.require("no static 0 hides the size of a ?", ~any_of(map(has_unknown_times_zero, shapes)))


@rule("expand-and-back", upstream="foldReshapeOp", source=RESHAPE_UTILS, trigger=CANONICALIZE, max_rank=3)
def expand_and_back(m: Match) -> None:
    """A collapse back to the type that was expanded gives the source."""
    expand = m.expand_shape()
    collapse = m.collapse_shape(expand)
    m.require("the result has the type of the source", collapse.has_type_of(expand.source))
    require_settled(m, [] if expand.groups == collapse.groups else [collapse.shape])
    m.replace(collapse, expand.source)


expand_and_back.variant("llvm-22", ZERO_PRODUCT, kind="shape")


@rule(
    "collapse-of-expand",
    upstream="ComposeCollapseOfExpandOp",
    source=RESHAPE_UTILS,
    trigger=CANONICALIZE,
    max_rank=3,
    folds=True,
)
def collapse_of_expand(m: Match) -> None:
    """An expand and a collapse are one reshape, where the groups of one lie within those of the other."""
    expand = m.expand_shape()
    collapse = m.collapse_shape(expand)
    source, shrinks = expand.source, len(expand.groups) > len(collapse.groups)
    fine, coarse = (expand.groups, collapse.groups) if shrinks else (collapse.groups, expand.groups)
    m.require("the result differs in type from the source", ~collapse.has_type_of(source))
    m.require("the groups nest", {group[-1] for group in coarse} <= {group[-1] for group in fine})
    groups = [[axis for axis, part in enumerate(fine) if part[-1] in group] for group in coarse]
    if shrinks:
        m.replace(collapse, build.collapse_shape(source, groups))
    else:
        sizes = [expand.output_shape[group].product() for group in collapse.groups]
        m.replace(collapse, build.expand_shape(source, groups, sizes, shape=collapse.shape))


@rule("collapse-and-back", upstream="foldReshapeOp", source=RESHAPE_UTILS, trigger=CANONICALIZE, max_rank=3)
def collapse_and_back(m: Match) -> None:
    """An expand back to the type that was collapsed gives the source."""
    collapse = m.collapse_shape()
    expand = m.expand_shape(collapse)
    m.require("the result has the type of the source", expand.has_type_of(collapse.source))
    by_group = [expand.shape[group] for group in expand.groups]
    require_settled(m, by_group if expand.groups == collapse.groups else [expand.shape])
    m.replace(expand, collapse.source)


collapse_and_back.variant("llvm-22", ZERO_PRODUCT, kind="shape")


def groups_within(m: Match, large: Vector, small: Vector) -> Groups:
    """How the sizes of one group on the side of higher rank collapse to those on the other."""
    m.require("no group has two ? on both sides", ~(has_two_unknowns(large) & has_two_unknowns(small)))
    if m.variant is None:
        m.require("no static 0 hides the size of a ?", len(small) == 1 or ~has_unknown_times_zero(small))
    if len(large) != len(small):
        return m.inferred_groups(large, small)
    m.require("groups of equal length have equal sizes", (large == small).all())
    return [[axis] for axis in range(len(large))]


@rule(
    "expand-of-collapse",
    upstream="ComposeExpandOfCollapseOp",
    source=RESHAPE_UTILS,
    trigger=CANONICALIZE,
    max_rank=3,
)
def expand_of_collapse(m: Match) -> None:
    """A collapse and an expand are one reshape, whose groups the types give."""
    collapse = m.collapse_shape()
    expand = m.expand_shape(collapse)
    source, shrinks = collapse.source, bool(collapse.source.rank > expand.rank)
    m.require("the result differs in rank from the source", source.rank != expand.rank)
    sides: list[tuple[Tensor, Groups]] = [(source, collapse.groups), (expand, expand.groups)]
    (large, large_groups), (small, small_groups) = sides if shrinks else reversed(sides)
    groups = [] if large_groups else list(m.inferred_groups(large.shape, small.shape))
    for many, few in zip(large_groups, small_groups):
        groups += [
            [many[at] for at in part] for part in groups_within(m, large.shape[many], small.shape[few])
        ]
    if shrinks:
        m.replace(expand, build.collapse_shape(source, groups))
    else:
        m.replace(expand, build.expand_shape(source, groups, expand.output_shape))


expand_of_collapse.variant("llvm-22", ZERO_PRODUCT, kind="undefined-behavior")
