"""For proofs: casts and reshapes."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.reshapes.op import Cast, CollapseShape, ExpandShape
from shapecheck.ir.types import Groups
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.indexing import ravel, unravel
from shapecheck.symbolic.tensors import Size, Sizes, SymbolicIndex, SymbolicTensor, TensorType, equal, values
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


def collapsed_sizes(expanded: Sizes, groups: Groups) -> Sizes:
    members = [[expanded.items[axis] for axis in group] for group in groups]
    return Vec.of(
        Size(t.product(size.value for size in sizes), t.all_of(size.static for size in sizes))
        for sizes in members
    )


@meaning(Cast)
def cast(site: Site, source: SymbolicTensor) -> SymbolicTensor:
    type = site.result_type
    same_kind = t.eq(type.rank, source.rank) & t.truth(type.element == source.element)
    site.require(same_kind, "it keeps the rank and the element type")
    site.require(type.sizes.all_with(source.sizes, Size.compatible), "the static sizes agree")
    return source if type.identical(source.type) is t.TRUE else site.result(source.shape, source.at)


def _require_reassociation(site: Site, groups: Groups, collapsed: TensorType, expanded: TensorType) -> None:
    rank = len(expanded.sizes)
    site.require(len(collapsed.sizes) < rank + (site.llvm >= 19), "the expanded rank is the higher")
    site.require(len(groups) == len(collapsed.sizes), "there is a group for each collapsed axis")
    site.require(collapsed.element == expanded.element, "the element types are equal")
    if not groups:
        ones = expanded.sizes.all(lambda size: size.is_static(1))
        is_checked = t.truth(site.llvm < 19) | (
            t.truth(site.llvm >= 23) & expanded.sizes.all(lambda size: size.static)
        )
        site.require(t.implies(is_checked, ones), "only sizes of 1 collapse to rank 0")
        return
    in_order = all(groups) and [axis for group in groups for axis in group] == list(range(rank))
    site.require(in_order, "the groups cover the expanded axes in order")
    products = collapsed_sizes(expanded.sizes, groups).all_with(collapsed.sizes, Size.identical)
    site.require(products, "each collapsed size is the product of its group, or dynamic with it")


def _define_single_element(site: Site, groups: Groups, expanded: Vec[Term]) -> None:
    if not groups:
        site.define(expanded.all(lambda size: t.eq(size, 1)), "only sizes of 1 collapse to rank 0")


@meaning(CollapseShape)
def collapse_shape(site: Site, source: SymbolicTensor, groups: Groups) -> SymbolicTensor:
    _require_reassociation(site, groups, site.result_type, source.type)
    _define_single_element(site, groups, source.shape)

    def element_at(index: SymbolicIndex) -> Term:
        parts = [
            unravel(position, [source.shape.at(axis) for axis in group])
            for position, group in zip(index, groups)
        ]
        return source.at(
            Vec.of(each for part in parts for each in part) if groups else Vec.repeat(t.ZERO, source.rank)
        )

    return site.result(values(collapsed_sizes(source.sizes, groups)), element_at)


def sizes_by_division(source: Sizes, groups: Groups, expanded: Sizes) -> tuple[Sizes, Term]:
    """Each `?` is what the static sizes of its group leave. Also gives that nothing is divided by 0."""
    found = [Size(t.ite(size.static, size.value, t.ONE), size.static) for size in expanded]
    divisors = []
    for total, group in zip(source, groups):
        known = t.product(found[axis].value for axis in group)
        for axis in group:
            size = found[axis]
            found[axis] = Size(t.ite(size.static, size.value, total.value // known), size.static)
            divisors.append(size.static | ~t.eq(known, 0))
    return Vec.of(found), t.all_of(divisors)


def at_most_one_dynamic(sizes: Sequence[Size]) -> Term:
    return t.all_of(one.static | other.static for at, one in enumerate(sizes) for other in sizes[:at])


@meaning(ExpandShape)
def expand_shape(
    site: Site, source: SymbolicTensor, groups: Groups, output_shape: Sizes | None
) -> SymbolicTensor:
    type = site.result_type
    site.require(
        output_shape is None or output_shape.length is type.rank, "there is an output size for each axis"
    )
    _require_reassociation(site, groups, source.type, type)
    if output_shape is None or site.llvm < 19:
        single = t.all_of(at_most_one_dynamic([type.sizes.at(axis) for axis in group]) for group in groups)
        site.require(single, "no group has two dynamic sizes")
    if output_shape is not None and site.llvm >= 23:
        site.require(
            output_shape.all_with(type.sizes, Size.identical), "output_shape matches the result type"
        )
    if output_shape is None:
        output_shape, can_divide = sizes_by_division(source.sizes, groups, type.sizes)
        site.define(can_divide, "no size is found by dividing by 0")
    shape = values(output_shape)
    site.define(shape.all(lambda size: size >= 0), "no size is negative")
    site.define(
        equal(values(collapsed_sizes(output_shape, groups)), source.shape), "each group has the source's size"
    )
    _define_single_element(site, groups, shape)

    def element_at(index: SymbolicIndex) -> Term:
        return source.at(
            Vec.of(
                ravel([index.at(axis) for axis in group], [shape.at(axis) for axis in group])
                for group in groups
            )
        )

    return site.result(shape, element_at)
