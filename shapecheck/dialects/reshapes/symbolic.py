"""For proofs: casts and reshapes."""

from __future__ import annotations

from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.reshapes.op import Cast, CollapseShape, ExpandShape
from shapecheck.ir.types import Groups
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.grouping import Grouping, ListedGrouping
from shapecheck.symbolic.tensors import Size, Sizes, SymbolicTensor, TensorType, equal, values
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


@meaning(Cast)
def cast(site: Site, source: SymbolicTensor) -> SymbolicTensor:
    type = site.result_type
    same_kind = t.eq(type.rank, source.rank) & t.truth(type.element == source.element)
    site.require(same_kind, "it keeps the rank and the element type")
    site.require(type.sizes.all_with(source.sizes, Size.compatible), "the static sizes agree")
    return source if type.identical(source.type) is t.TRUE else site.result(source.shape, source.at)


def _checked_grouping(
    site: Site, given: Groups | Grouping, collapsed: TensorType, expanded: TensorType
) -> Grouping:
    """A rule at a symbolic rank gives a `Grouping`."""
    groups = given if isinstance(given, Grouping) else ListedGrouping(given, len(expanded.sizes))
    site.require(collapsed.rank < expanded.rank + (site.llvm >= 19), "the expanded rank is the higher")
    site.require(t.eq(groups.count, collapsed.rank), "there is a group for each collapsed axis")
    site.require(collapsed.element == expanded.element, "the element types are equal")
    if site.llvm < 19 or site.llvm >= 23:
        is_checked = t.truth(site.llvm < 19) | expanded.sizes.all(lambda size: size.static)
        ones = expanded.sizes.all(lambda size: size.is_static(1))
        site.require(
            t.implies(t.eq(groups.count, 0) & is_checked, ones), "only sizes of 1 collapse to rank 0"
        )
    in_order = t.eq(groups.rank, expanded.rank) & groups.is_reassociation
    site.require(in_order, "the groups cover the expanded axes in order")
    products = groups.collapsed(expanded.sizes).all_with(collapsed.sizes, Size.identical)
    site.require(products, "each collapsed size is the product of its group, or dynamic with it")
    return groups


def _define_single_element(site: Site, groups: Grouping, expanded: Vec[Term]) -> None:
    has_none = t.eq(groups.count, 0)
    if has_none is not t.FALSE:
        ones = expanded.all(lambda size: t.eq(size, 1))
        site.define(t.implies(has_none, ones), "only sizes of 1 collapse to rank 0")


@meaning(CollapseShape)
def collapse_shape(site: Site, source: SymbolicTensor, groups: Groups | Grouping) -> SymbolicTensor:
    grouping = _checked_grouping(site, groups, site.result_type, source.type)
    _define_single_element(site, grouping, source.shape)
    return site.result(
        grouping.product(source.shape), lambda index: source.at(grouping.unravel(index, source.shape))
    )


def _sizes_by_division(source: Sizes, groups: Grouping, expanded: Sizes) -> tuple[Sizes, Term]:
    """Each `?` is what the static sizes of its group leave. Also gives that nothing is divided by 0."""
    if groups.count is t.ZERO:
        return expanded.map(lambda size: Size(t.ite(size.static, size.value, t.ONE), size.static)), t.TRUE
    known = groups.product(expanded.map(lambda size: t.ite(size.static, size.value, t.ONE)))
    quotients = values(source).zip(known, Term.__floordiv__).take(groups.owners)
    found = expanded.zip(
        quotients, lambda size, left: Size(t.ite(size.static, size.value, left), size.static)
    )
    return found, expanded.all_with(known.take(groups.owners), lambda size, by: size.static | ~t.eq(by, 0))


@meaning(ExpandShape)
def expand_shape(
    site: Site, source: SymbolicTensor, groups: Groups | Grouping, output_shape: Sizes | None
) -> SymbolicTensor:
    type = site.result_type
    if output_shape is not None:
        site.require(t.eq(output_shape.length, type.rank), "there is an output size for each axis")
    grouping = _checked_grouping(site, groups, source.type, type)
    if output_shape is None or site.llvm < 19:
        ambiguous = grouping.several(type.sizes.map(lambda size: ~size.static))
        site.require(ambiguous.all(Term.__invert__), "no group has two dynamic sizes")
    if output_shape is not None and site.llvm >= 23:
        site.require(
            output_shape.all_with(type.sizes, Size.identical), "output_shape matches the result type"
        )
    if output_shape is None:
        output_shape, can_divide = _sizes_by_division(source.sizes, grouping, type.sizes)
        site.define(can_divide, "no size is found by dividing by 0")
    shape = values(output_shape)
    site.define(shape.all(lambda size: size >= 0), "no size is negative")
    site.define(equal(grouping.product(shape), source.shape), "each group has the source's size")
    _define_single_element(site, grouping, shape)
    return site.result(shape, lambda index: source.at(grouping.ravel(index, shape)))
