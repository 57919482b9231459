"""What a reshape asks of its groups, and the answers where the groups are plain lists."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import combinations

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.indexing import ravel, unravel
from shapecheck.symbolic.tensors import Size, Sizes, values
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


class Grouping(ABC):
    """`count` groups, among which the axes are shared out. With no group, the axes are in none."""

    count: Term
    owners: Vec[Term]
    """The group of each axis, or 0 if there are no groups."""

    @property
    def rank(self) -> Term:
        return self.owners.length

    @property
    def all_axes(self) -> Vec[Term]:
        return Vec.repeat(t.TRUE, self.rank)

    @property
    def has_no_empty_group(self) -> Term:
        return self.any(self.all_axes).all(lambda has_one: has_one)

    @property
    @abstractmethod
    def is_well_formed(self) -> Term:
        """That it is made of what it expects. Only then do its answers fit its `owners`."""

    @property
    @abstractmethod
    def is_reassociation(self) -> Term:
        """That no group is empty, and that one after the other they give the axes in order."""

    @abstractmethod
    def product(self, sizes: Vec[Term]) -> Vec[Term]: ...

    @abstractmethod
    def any(self, holds: Vec[Term]) -> Vec[Term]: ...

    @abstractmethod
    def last(self, holds: Vec[Term]) -> Vec[Term]:
        """In each group, the highest axis on which it holds, or else the highest of all, or else -1."""

    @abstractmethod
    def ravel(self, index: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        """The row-major position of the index within each group."""

    @abstractmethod
    def unravel(self, positions: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        """The inverse of `ravel`, for positive sizes. It is 0 on an axis that is in no group."""

    @abstractmethod
    def several(self, holds: Vec[Term]) -> Vec[Term]:
        """For each group, that it holds on two of its axes or more."""

    def collapsed(self, sizes: Sizes) -> Sizes:
        is_dynamic = self.any(sizes.map(lambda size: ~size.static))
        return self.product(values(sizes)).zip(is_dynamic, lambda value, dynamic: Size(value, ~dynamic))


class ListedGrouping(Grouping):
    def __init__(self, groups: Sequence[Sequence[int]], rank: int) -> None:
        self.groups = groups
        self.count = t.integer(len(groups))
        owners = {axis: number for number, group in enumerate(groups) for axis in group}
        self.owners = Vec(rank, lambda axis: t.integer(owners.get(axis.data, 0)))

    @property
    def is_well_formed(self) -> Term:
        listed = sorted(axis for group in self.groups for axis in group)
        return t.truth(not self.groups or listed == list(range(len(self.owners))))

    @property
    def is_reassociation(self) -> Term:
        in_turn = [axis for group in self.groups for axis in group]
        return t.truth(not self.groups or (all(self.groups) and in_turn == list(range(len(self.owners)))))

    def _members(self, items: Vec[Term]) -> list[list[Term]]:
        return [[items.at(axis) for axis in group] for group in self.groups]

    def product(self, sizes: Vec[Term]) -> Vec[Term]:
        return Vec.of(map(t.product, self._members(sizes)))

    def any(self, holds: Vec[Term]) -> Vec[Term]:
        return Vec.of(~t.all_of(~each for each in members) for members in self._members(holds))

    def last(self, holds: Vec[Term]) -> Vec[Term]:
        found = []
        for group in self.groups:
            found.append(t.integer(max(group, default=-1)))
            for axis in sorted(group):
                found[-1] = t.ite(holds.at(axis), t.integer(axis), found[-1])
        return Vec.of(found)

    def several(self, holds: Vec[Term]) -> Vec[Term]:
        pairs = (combinations(members, 2) for members in self._members(holds))
        return Vec.of(~t.all_of(~one | ~other for one, other in each) for each in pairs)

    def ravel(self, index: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        return Vec.of(map(ravel, self._members(index), self._members(sizes)))

    def unravel(self, positions: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        index = [t.ZERO] * len(self.owners)
        for group, position, members in zip(self.groups, positions, self._members(sizes)):
            for axis, coordinate in zip(group, unravel(position, members)):
                index[axis] = coordinate
        return Vec.of(index)
