"""How products and positions in groups of any length relate, whatever vectors they are of.

Each needs an induction over the axes, which no solver does. A proof trusts them, and may be given any.
"""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.grouped import Claim, Grouped, Theorem
from shapecheck.symbolic.groups.grouping import Grouping
from shapecheck.symbolic.groups.owned import OwnedGrouping
from shapecheck.symbolic.tensors import equal
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, every


def _same_sizes(one: Grouped, other: Grouped) -> tuple[Term, ...]:
    return t.eq(one.groups.rank, other.groups.rank), one.agree(one.sizes, other.sizes)


def _same_owners(one: Grouped, other: Grouped) -> tuple[Term, ...]:
    return t.eq(one.groups.rank, other.groups.rank), equal(one.groups.owners, other.groups.owners)


def _same_but_for_units(one: Grouped, other: Grouped) -> Term:
    def agrees(axis: Term) -> Term:
        same_owner = t.eq(one.owner(axis), other.owner(axis))
        return t.TRUE if same_owner is t.TRUE else same_owner | one.is_unit(axis)

    return one.on_each_axis(agrees)


def _same_products(one: Grouped, other: Grouped) -> Term:
    return one.in_each_group(lambda group: t.eq(one.product(group), other.product(group)))


def same_product(one: Grouped, other: Grouped) -> Theorem:
    """A unit may be in any group."""
    return Theorem((*_same_sizes(one, other), _same_but_for_units(one, other)), _same_products(one, other))


def same_position(one: Grouped, other: Grouped) -> Iterator[Theorem]:
    """Inside the sizes, equal indices and equal positions go together."""
    alike = (*_same_sizes(one, other), _same_but_for_units(one, other), one.is_inside)
    same_index = one.agree(one.coordinates, other.coordinates)
    same_positions = one.in_each_group(lambda group: t.eq(one.position(group), other.position(group)))
    yield Theorem((*alike, same_index), same_positions)
    yield Theorem((*alike, other.is_inside, one.loses_only_units, same_positions), same_index)


def cancelled(one: Grouped, other: Grouped) -> Theorem:
    """Where products are equal, a factor differs only if a second one differs or is 0."""
    differs = one.sizes.zip(other.sizes, lambda size, second: ~t.eq(size, second))
    excuses = differs.zip(one.sizes, lambda does, size: does | t.eq(size, 0))

    def is_excused(axis: Term) -> Term:
        group = one.owner(axis)
        is_equal = t.eq(one.product(group), other.product(group))
        return t.implies(differs.at(axis) & is_equal, one.groups.several_of(group, excuses))

    return Theorem(_same_owners(one, other), one.on_each_axis(is_excused))


def collapsed_twice(inner: Grouped, outer: OwnedGrouping) -> Theorem:
    """The product of products is the product over the joined groups, and so it is with positions."""
    count = inner.groups.count
    products = Vec(count, inner.product)
    positions = None if inner.index is None else Vec(count, inner.position)
    in_steps = Grouped(outer, products, positions)
    joined = OwnedGrouping(inner.groups.owners.map(outer.owners.at), outer.count)
    at_once = Grouped(joined, inner.sizes, inner.index)
    fits = (t.eq(count, outer.rank), inner.loses_only_units)
    if inner.index is None:
        return Theorem(fits, _same_products(in_steps, at_once))
    return Theorem(
        (*fits, inner.groups.is_in_order_on(inner.groups.all_axes), inner.is_inside),
        in_steps.in_each_group(lambda group: t.eq(in_steps.position(group), at_once.position(group))),
    )


def of_two_axes(one: Grouped, first: Claim, second: Claim) -> Theorem:
    """The product or the position where each group has only units besides the given axes."""
    groups = one.groups

    def is_named(axis: Term) -> Term:
        group = one.owner(axis)
        is_neutral = one.is_unit(axis) & (t.TRUE if one.index is None else t.eq(one.index.at(axis), 0))
        return t.eq(axis, first(group)) | t.eq(axis, second(group)) | is_neutral

    def is_worked_out(group: Term) -> Term:
        low, high = first(group), second(group)
        items, neutral = (one.sizes, t.ONE) if one.index is None else (one.index, t.ZERO)
        value = one.product(group) if one.index is None else one.position(group)
        both = items.at(low) * one.sizes.at(high) + (0 if one.index is None else items.at(high))
        only_low = t.eq(value, t.ite(groups.has(group, low), items.at(low), neutral))
        if low is high:
            return only_low
        with_high = t.ite(
            groups.has(group, low), (low >= high) | t.eq(value, both), t.eq(value, items.at(high))
        )
        return t.ite(groups.has(group, high), with_high, only_low)

    return Theorem((one.on_each_axis(is_named),), one.in_each_group(is_worked_out))


def one_each(one: Grouped, is_dynamic: Vec[Term], kept: Vec[Term]) -> Theorem:
    """If the groups give the type that dropping static 1s gives, they too do no more than drop them.

    Each of the other sizes needs a group with one of them in it, and there are none to spare.
    """
    groups = one.groups
    counts = one.per_axis(lambda axis: is_dynamic.at(axis) | ~one.is_unit(axis))

    def is_matched(group: Term) -> Term:
        shows = groups.any_of(group, is_dynamic) | ~t.eq(one.product(group), 1)
        return t.implies(counts.at(kept.at(group)), shows)

    hypotheses = (
        groups.is_in_order_on(groups.all_axes),
        every(kept.length - 1, lambda slot: kept.at(slot) < kept.at(slot + 1)),
        one.on_each_axis(lambda axis: t.implies(counts.at(axis), kept.contains(axis))),
        every(kept.length, is_matched),
    )
    return Theorem(
        hypotheses, one.on_each_axis(lambda a: t.implies(counts.at(a), t.eq(kept.at(one.owner(a)), a)))
    )


def _regrouping(one: Grouped, second: Grouping) -> tuple[Term, ...]:
    """As many groups of as many axes, and the product of the first products is that of all sizes."""
    same_extent = t.eq(one.groups.rank, second.rank) & t.eq(one.groups.count, second.count)
    if isinstance(second, OwnedGrouping):
        return same_extent, one.loses_only_units
    return same_extent, one.loses_only_units, second.is_well_formed


def regrouped_products(one: Grouped, second: Grouping, strays: Vec[Term], totals: Vec[Term]) -> Theorem:
    """Only groups that an axis strays from or into can change, and one alone only beside a product of 0."""
    other = Grouped(OwnedGrouping(second.owners, second.count), one.sizes)
    stay = one.on_each_axis(lambda a: strays.at(a) | one.is_unit(a) | t.eq(one.owner(a), other.owner(a)))
    is_mixed = one.groups.any(strays).zip(second.any(strays), Term.__or__)

    def changes(group: Term) -> Term:
        return is_mixed.at(group) & ~t.eq(one.product(group), totals.at(group))

    def is_alone(group: Term) -> Term:
        second = t.OTHER_AXIS
        excuses = changes(second) | (is_mixed.at(second) & t.eq(totals.at(second), 0))
        return ~(changes(group) & t.within(second, one.groups.count) & ~t.eq(second, group) & excuses)

    hypotheses = (
        *_regrouping(one, second),
        other.loses_only_units,
        stay,
        equal(second.product(one.sizes), totals),
        t.forall(one.groups.count, is_alone(t.AXIS)),
    )
    return Theorem(hypotheses, equal(one.groups.product(one.sizes), totals))


def regrouped_positions(one: Grouped, second: Grouping) -> Iterator[Theorem]:
    """Groups in order that have the same products differ only in where the units go."""
    first, sizes, index = one.groups, one.sizes, one.coordinates
    alike = _regrouping(one, second)
    mine, theirs = first.product(sizes), second.product(sizes)
    yield Theorem((*alike, one.is_inside, mine.all_with(theirs, Term.__le__)), equal(mine, theirs))
    counted = one.per_axis(lambda axis: ~one.is_unit(axis))
    second_in_order = (
        second.is_in_order_on(counted) if isinstance(second, OwnedGrouping) else second.is_reassociation
    )
    in_order = (first.is_in_order_on(first.all_axes), second_in_order)
    same_positions = equal(first.ravel(index, sizes), second.ravel(index, sizes))
    yield Theorem((*alike, one.is_inside, equal(mine, theirs), *in_order), same_positions)


def tiled(one: Grouped, tiles: Grouped, axis_of: Claim, tile_of: Claim, may_pad: bool) -> Iterator[Theorem]:
    """`tiles` counts the tiles of one axis in each group, and so those of the whole group.

    That takes whole tiles. Where it `may_pad`, this also speaks of groups that have at most one row.
    """

    def elsewhere(mine: Vec[Term], theirs: Vec[Term]) -> Term:
        return one.on_each_axis(lambda a: t.eq(a, axis_of(one.owner(a))) | t.eq(mine.at(a), theirs.at(a)))

    def is_whole(group: Term) -> Term:
        axis = axis_of(group)
        return one.groups.has(group, axis) & t.eq(one.sizes.at(axis), tiles.sizes.at(axis) * tile_of(group))

    def has_rows(group: Term, count: int) -> Term:
        if not may_pad:
            return t.FALSE
        rows = one.per_axis(lambda a: t.ite(t.eq(a, axis_of(one.owner(a))), t.ONE, one.sizes.at(a)))
        return one.groups.has(group, axis_of(group)) & t.eq(one.groups.product_of(group, rows), count)

    def products(group: Term) -> Term:
        scaled = t.implies(is_whole(group), t.eq(one.product(group), tiles.product(group) * tile_of(group)))
        return scaled & t.all_of(
            t.implies(has_rows(group, rows), t.eq(each.product(group), each.sizes.at(axis_of(group)) * rows))
            for rows in (0, 1)
            for each in (one, tiles)
        )

    def offset(group: Term) -> Term:
        return one.position(group) - tiles.position(group) * tile_of(group)

    def positions(group: Term) -> Term:
        axis = axis_of(group)
        within_tile = one.coordinates.at(axis) - tiles.coordinates.at(axis) * tile_of(group)
        in_row = t.all_of(t.eq(each.position(group), each.coordinates.at(axis)) for each in (one, tiles))
        return t.implies(is_whole(group), t.eq(offset(group), within_tile)) & t.implies(
            has_rows(group, 1), in_row
        )

    alike = (*_same_owners(one, tiles), elsewhere(one.sizes, tiles.sizes))
    if one.index is None:
        yield Theorem(alike, one.in_each_group(products))
        return
    ends = one.on_each_axis(lambda axis: (axis <= axis_of(one.owner(axis))) | one.is_unit(axis))
    same_rows = elsewhere(one.coordinates, tiles.coordinates)
    yield Theorem((*alike, ends, tiles.is_inside, same_rows), one.in_each_group(positions))
    in_tile = one.in_each_group(lambda group: is_whole(group) & t.within(offset(group), tile_of(group)))
    if not may_pad:
        yield Theorem(
            (*alike, ends, tiles.is_inside, one.is_inside, one.loses_only_units, in_tile), same_rows
        )
