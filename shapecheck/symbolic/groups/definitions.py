"""What each call on groups means, as far as that can be said of one axis or one group at a time."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups import owned
from shapecheck.symbolic.groups.grouped import Grouped, Theorem
from shapecheck.symbolic.groups.owned import OwnedGrouping
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, every


def of_call(call: Term) -> Iterator[Theorem]:
    groups, operands = owned.operands_of(call)
    if call.data in (owned.PRODUCT, owned.RAVEL):
        return (_of_product if call.data is owned.PRODUCT else _of_ravel)(Grouped.of(call))
    if call.data is owned.UNRAVEL:
        return _of_unravel(groups, *operands)
    return (_of_last if call.data is owned.LAST else _of_any)(groups, *operands)


def _of_any(groups: OwnedGrouping, holds: Vec[Term]) -> Iterator[Theorem]:
    def is_noticed(axis: Term) -> Term:
        return t.implies(holds.at(axis), groups.any_of(groups.owners.at(axis), holds))

    def is_witnessed(group: Term) -> Term:
        axis = groups.some_of(group, holds)
        return t.implies(groups.any_of(group, holds), groups.has(group, axis) & holds.at(axis))

    yield Theorem((), every(groups.rank, is_noticed))
    yield Theorem((), every(groups.count, is_witnessed))


def _of_last(groups: OwnedGrouping, holds: Vec[Term]) -> Iterator[Theorem]:
    def is_no_later(axis: Term) -> Term:
        group = groups.owners.at(axis)
        last = groups.last_of(group, holds)
        wins = t.ite(holds.at(last), ~holds.at(axis) | (axis <= last), ~holds.at(axis) & (axis <= last))
        return groups.has(group, last) & wins

    def is_member(group: Term) -> Term:
        return t.implies(
            groups.any_of(group, groups.all_axes), groups.has(group, groups.last_of(group, holds))
        )

    yield Theorem((), every(groups.rank, is_no_later))
    yield Theorem((), every(groups.count, is_member))


def _of_product(one: Grouped) -> Iterator[Theorem]:
    def is_factor(axis: Term) -> Term:
        product = one.product(one.owner(axis))
        return t.eq(product, 0) | t.within(one.sizes.at(axis) - 1, product)

    are_sizes = one.sizes.all(lambda size: size >= 0)
    yield Theorem((are_sizes,), one.in_each_group(lambda group: one.product(group) >= 0))
    yield Theorem((are_sizes,), one.on_each_axis(is_factor), is_incidental=True)
    yield Theorem(
        (one.on_each_axis(one.is_unit),),
        one.in_each_group(lambda g: t.eq(one.product(g), 1)),
        is_incidental=True,
    )


def _of_ravel(one: Grouped) -> Iterator[Theorem]:
    yield Theorem((one.is_inside,), one.in_each_group(lambda g: t.within(one.position(g), one.product(g))))


def _of_unravel(groups: OwnedGrouping, positions: Vec[Term], sizes: Vec[Term]) -> Iterator[Theorem]:
    one = Grouped(groups, sizes, groups.unravel(positions, sizes))

    def is_inside(axis: Term) -> Term:
        group, coordinate = one.owner(axis), one.coordinates.at(axis)
        follows = t.implies(
            t.within(positions.at(group), one.product(group)), t.within(coordinate, sizes.at(axis))
        )
        return t.ite(t.within(group, groups.count), follows, t.eq(coordinate, 0))

    yield Theorem((sizes.all(lambda size: size >= 0),), one.on_each_axis(is_inside))
    yield Theorem(
        (groups.has_no_empty_group,), one.in_each_group(lambda g: t.eq(one.position(g), positions.at(g)))
    )
