"""What `--canonicalize` does to a reshape of a reshape."""

from _reassociation import one_group
from _sources import RESHAPE_UTILS
from _triggers import CANONICALIZE

from shapecheck import Groups, Match, Vector, build, group_by, rule

ZERO_PRODUCT = "Takes a single ? for settled even where a static 0 makes the product 0."


def has_unknown_times_zero(groups: Groups, shape: Vector) -> Vector:
    """The product of such a group is 0, and so tells nothing about the ?."""
    return groups.any(~shape.is_static) & groups.any(shape == 0)


@rule(
    "collapse-of-collapse",
    upstream="ComposeReassociativeReshapeOps",
    source=RESHAPE_UTILS,
    trigger=CANONICALIZE,
)
def collapse_of_collapse(m: Match) -> None:
    """Two collapses are one."""
    first = m.collapse_shape()
    second = m.collapse_shape(first)
    m.require("the two have different numbers of groups", first.groups.length != second.groups.length)
    m.replace(second, build.collapse_shape(first.source, first.groups.then(second.groups)))


@rule(
    "expand-of-expand", upstream="ComposeReassociativeReshapeOps", source=RESHAPE_UTILS, trigger=CANONICALIZE
)
def expand_of_expand(m: Match) -> None:
    """Two expands are one."""
    first = m.expand_shape()
    second = m.expand_shape(first)
    m.require("the two have different numbers of groups", first.groups.length != second.groups.length)
    groups = second.groups.then(first.groups)
    m.replace(second, build.expand_shape(first.source, groups, second.output_shape))


def require_settled(m: Match, groups: Groups, shape: Vector) -> None:
    """Each group has a known number of elements, which must leave its ? no choice."""
    m.require("no two ? can trade sizes", groups.several(~shape.is_static).none())
    if m.variant is None:
        m.require("no static 0 hides the size of a ?", has_unknown_times_zero(groups, shape).none())


@rule("expand-and-back", upstream="foldReshapeOp", source=RESHAPE_UTILS, trigger=CANONICALIZE)
def expand_and_back(m: Match) -> None:
    """A collapse back to the type that was expanded gives the source."""
    expand = m.expand_shape()
    collapse = m.collapse_shape(expand)
    m.require("the result has the type of the source", collapse.has_type_of(expand.source))
    if not m.case(expand.groups == collapse.groups):
        require_settled(m, one_group(collapse.shape), collapse.shape)
    m.replace(collapse, expand.source)


expand_and_back.variant("llvm-22", ZERO_PRODUCT, kind="shape")


@rule(
    "collapse-of-expand",
    upstream="ComposeCollapseOfExpandOp",
    source=RESHAPE_UTILS,
    trigger=CANONICALIZE,
    folds=True,
)
def collapse_of_expand(m: Match) -> None:
    """An expand and a collapse are one reshape, where the groups of one lie within those of the other."""
    expand = m.expand_shape()
    collapse = m.collapse_shape(expand)
    source, shrinks = expand.source, m.case(expand.groups.length > collapse.groups.length)
    fine, coarse = (expand.groups, collapse.groups) if shrinks else (collapse.groups, expand.groups)
    m.require("the result differs in type from the source", ~collapse.has_type_of(source))
    groups = group_by(coarse.owners[fine.last()], coarse.length)
    if m.case(fine.length > 0):
        m.require("the groups nest", (groups.owners[fine.owners] == coarse.owners).all())
    if shrinks:
        m.replace(collapse, build.collapse_shape(source, groups))
    else:
        sizes = collapse.groups.product(expand.output_shape)
        m.replace(collapse, build.expand_shape(source, groups, sizes, shape=collapse.shape))


@rule("collapse-and-back", upstream="foldReshapeOp", source=RESHAPE_UTILS, trigger=CANONICALIZE)
def collapse_and_back(m: Match) -> None:
    """An expand back to the type that was collapsed gives the source."""
    collapse = m.collapse_shape()
    expand = m.expand_shape(collapse)
    m.require("the result has the type of the source", expand.has_type_of(collapse.source))
    is_alike = m.case(expand.groups == collapse.groups)
    require_settled(m, expand.groups if is_alike else one_group(expand.shape), expand.shape)
    m.replace(expand, collapse.source)


collapse_and_back.variant("llvm-22", ZERO_PRODUCT, kind="shape")


@rule(
    "expand-of-collapse",
    upstream="ComposeExpandOfCollapseOp",
    source=RESHAPE_UTILS,
    trigger=CANONICALIZE,
)
def expand_of_collapse(m: Match) -> None:
    """A collapse and an expand are one reshape, whose groups the types give."""
    collapse = m.collapse_shape()
    expand = m.expand_shape(collapse)
    source = collapse.source
    m.require("the result differs in rank from the source", source.rank != expand.rank)
    shrinks = m.case(source.rank > expand.rank)
    sides = [(source.shape, collapse.groups), (expand.shape, expand.groups)]
    (large, many), (small, few) = sides if shrinks else reversed(sides)
    is_open = many.several(~large.is_static) & few.several(~small.is_static)
    m.require("no group has two ? on both sides", is_open.none())
    if m.variant is None:
        m.require("no static 0 hides the size of a ?", has_unknown_times_zero(few, small).none())
    groups = m.inferred_groups(large, small, within=(many, few) if m.case(collapse.rank > 0) else None)
    if shrinks:
        m.replace(expand, build.collapse_shape(source, groups))
    else:
        m.replace(expand, build.expand_shape(source, groups, expand.output_shape))


expand_of_collapse.variant("llvm-22", ZERO_PRODUCT, kind="undefined-behavior")
