"""The words in which theorems on groups are stated."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.owned import OwnedGrouping, operands_of
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, every

Claim = Callable[[Term], Term]


@dataclass(frozen=True)
class Theorem:
    hypotheses: tuple[Term, ...]
    conclusion: Term
    is_incidental: bool = False
    """It is not worth trying to prove the hypotheses."""

    def mapped(self, rewritten: Claim) -> Theorem:
        return Theorem(tuple(map(rewritten, self.hypotheses)), rewritten(self.conclusion), self.is_incidental)


@dataclass(frozen=True)
class Grouped:
    """Sizes in groups, and perhaps an index into them. Each is read up to the rank of the groups."""

    groups: OwnedGrouping
    sizes: Vec[Term]
    index: Vec[Term] | None = None

    @staticmethod
    def of(call: Term) -> Grouped:
        """The operands of a product or a position."""
        groups, operands = operands_of(call)
        return Grouped(groups, *reversed(operands))

    @property
    def coordinates(self) -> Vec[Term]:
        assert self.index is not None
        return self.index

    def owner(self, axis: Term) -> Term:
        return self.groups.owners.at(axis)

    def product(self, group: Term) -> Term:
        return self.groups.product_of(group, self.sizes)

    def position(self, group: Term) -> Term:
        return self.groups.ravel_of(group, self.coordinates, self.sizes)

    def is_unit(self, axis: Term) -> Term:
        return t.eq(self.sizes.at(axis), 1)

    def on_each_axis(self, holds: Claim) -> Term:
        return every(self.groups.rank, holds)

    def in_each_group(self, holds: Claim) -> Term:
        return every(self.groups.count, holds)

    def agree(self, left: Vec[Term], right: Vec[Term]) -> Term:
        return self.on_each_axis(lambda axis: t.eq(left.at(axis), right.at(axis)))

    def per_axis(self, item: Claim) -> Vec[Term]:
        return Vec(self.groups.rank, item)

    @property
    def is_inside(self) -> Term:
        return self.on_each_axis(lambda axis: t.within(self.coordinates.at(axis), self.sizes.at(axis)))

    @property
    def loses_only_units(self) -> Term:
        count = self.groups.count
        return self.on_each_axis(lambda axis: t.within(self.owner(axis), count) | self.is_unit(axis))
