"""Groups that are made of others, and answer through them. Many proofs then need no theorem."""

from __future__ import annotations

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.grouping import Grouping
from shapecheck.symbolic.groups.owned import OwnedGrouping
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


class Singletons(Grouping):
    """A group for each axis of a permutation."""

    def __init__(self, axes: Vec[Term]) -> None:
        self._axes = axes
        self.count = axes.length
        self.owners = axes.inverse()

    @property
    def is_well_formed(self) -> Term:
        return self._axes.is_permutation(self.count)

    @property
    def is_reassociation(self) -> Term:
        return self._axes.all_with(Vec.identity(self.count), t.eq)

    def product(self, sizes: Vec[Term]) -> Vec[Term]:
        return sizes.take(self._axes)

    def any(self, holds: Vec[Term]) -> Vec[Term]:
        return holds.take(self._axes)

    def several(self, holds: Vec[Term]) -> Vec[Term]:
        return Vec.repeat(t.FALSE, self.count)

    def last(self, holds: Vec[Term]) -> Vec[Term]:
        return self._axes

    def ravel(self, index: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        return index.take(self._axes)

    def unravel(self, positions: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        return positions.take(self.owners)


class _Composite(Grouping):
    def several(self, holds: Vec[Term]) -> Vec[Term]:
        return OwnedGrouping(self.owners, self.count).several(holds)

    def last(self, holds: Vec[Term]) -> Vec[Term]:
        return OwnedGrouping(self.owners, self.count).last(holds)


def can_nest(inner: Grouping, outer: Grouping) -> Term:
    """That the outer groups are of the axes that the inner ones leave."""
    return t.eq(outer.rank, inner.count) & ((inner.count > 0) | t.eq(outer.count, 0))


class Nested(_Composite):
    """Groups of groups. Each lists the axes of its inner groups in turn."""

    def __init__(self, inner: Grouping, outer: Grouping) -> None:
        self._inner, self._outer = inner, outer
        self.count = outer.count
        self.owners = inner.owners.map(lambda group: t.ite(outer.count > 0, outer.owners.at(group), t.ZERO))

    @property
    def is_well_formed(self) -> Term:
        inner, outer = self._inner, self._outer
        return inner.is_well_formed & outer.is_well_formed & inner.is_reassociation & can_nest(inner, outer)

    @property
    def is_reassociation(self) -> Term:
        return self._inner.is_reassociation & self._outer.is_reassociation

    def product(self, sizes: Vec[Term]) -> Vec[Term]:
        return self._outer.product(self._inner.product(sizes))

    def any(self, holds: Vec[Term]) -> Vec[Term]:
        return self._outer.any(self._inner.any(holds))

    def ravel(self, index: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        return self._outer.ravel(self._inner.ravel(index, sizes), self._inner.product(sizes))

    def unravel(self, positions: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        return self._inner.unravel(self._outer.unravel(positions, self._inner.product(sizes)), sizes)


class Gathered(_Composite):
    """The same groups, once `order` has brought the axes of each together."""

    def __init__(self, scattered: Grouping, order: Vec[Term]) -> None:
        self._scattered = scattered
        self._order, self._places = order, order.inverse()
        self.count = scattered.count
        self.owners = scattered.owners.take(order)

    @property
    def is_well_formed(self) -> Term:
        return self._scattered.is_well_formed

    @property
    def is_reassociation(self) -> Term:
        return self._scattered.has_no_empty_group

    def product(self, sizes: Vec[Term]) -> Vec[Term]:
        return self._scattered.product(sizes.take(self._places))

    def any(self, holds: Vec[Term]) -> Vec[Term]:
        return self._scattered.any(holds.take(self._places))

    def ravel(self, index: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        return self._scattered.ravel(index.take(self._places), sizes.take(self._places))

    def unravel(self, positions: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        return self._scattered.unravel(positions, sizes.take(self._places)).take(self._order)


def can_join(first: Grouping, second: Grouping) -> Term:
    """That every axis is in a group, if there is any."""
    all_owned = t.all_of((each.count > 0) | t.eq(each.rank, 0) for each in (first, second))
    return all_owned | t.eq(first.count + second.count, 0)


class Joined(_Composite):
    """The groups of some axes, and then those of the axes behind them."""

    def __init__(self, first: Grouping, second: Grouping) -> None:
        self._first, self._second = first, second
        self.count = first.count + second.count
        self.owners = first.owners.concat(second.owners.shifted(first.count))

    @property
    def is_well_formed(self) -> Term:
        first, second = self._first, self._second
        return first.is_well_formed & second.is_well_formed & can_join(first, second)

    @property
    def is_reassociation(self) -> Term:
        return self._first.is_reassociation & self._second.is_reassociation

    def _front(self, items: Vec[Term]) -> Vec[Term]:
        return items.window(0, self._first.rank)

    def _back(self, items: Vec[Term]) -> Vec[Term]:
        return items.window(self._first.rank, self._second.rank)

    def product(self, sizes: Vec[Term]) -> Vec[Term]:
        return self._first.product(self._front(sizes)).concat(self._second.product(self._back(sizes)))

    def any(self, holds: Vec[Term]) -> Vec[Term]:
        return self._first.any(self._front(holds)).concat(self._second.any(self._back(holds)))

    def ravel(self, index: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        front = self._first.ravel(self._front(index), self._front(sizes))
        return front.concat(self._second.ravel(self._back(index), self._back(sizes)))

    def unravel(self, positions: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        split = self._first.count
        front = self._first.unravel(positions.window(0, split), self._front(sizes))
        return front.concat(
            self._second.unravel(positions.window(split, self._second.count), self._back(sizes))
        )
