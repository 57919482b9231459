"""Groups of symbolic length, given by the group that owns each axis.

What is computed over such a group is a call on whole vectors. It means nothing to a solver, which learns
of it only from `definitions` and `theorems`.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.grouping import Grouping
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.rewriting import at_axis
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

# Each takes the count of groups, the vector of owners, further vectors, and last a group or an axis.
PRODUCT = Function("product of group")
ANY = Function("any of group", boolean=True)
SOME = Function("some of group")
LAST = Function("last of group")
RAVEL = Function("position in group")
UNRAVEL = Function("coordinate in group")
FUNCTIONS = (PRODUCT, ANY, SOME, LAST, RAVEL, UNRAVEL)


class OwnedGrouping(Grouping):
    """The methods that end in `_of` hold for any number: a group with no axis, or one past the count."""

    def __init__(self, owners: Vec[Term], count: Term) -> None:
        self.owners = owners
        self.count = count

    def _call(self, function: Function, *operands: Vec[Term], at: Term) -> Term:
        vectors = (t.vector(self.rank, each.at(t.AXIS)) for each in (self.owners, *operands))
        return t.call(function, self.count, *vectors, at)

    def has(self, group: Term, axis: Term) -> Term:
        return t.within(axis, self.rank) & t.eq(self.owners.at(axis), group)

    def is_in_order_on(self, counted: Vec[Term]) -> Term:
        """That of two counted axes, the later is never in an earlier group."""
        other = t.OTHER_AXIS

        def follows(axis: Term) -> Term:
            are_counted = t.within(other, axis) & counted.at(other) & counted.at(axis)
            return t.implies(are_counted, self.owners.at(other) <= self.owners.at(axis))

        return t.forall(self.rank, follows(t.AXIS))

    @property
    def is_well_formed(self) -> Term:
        count = self.count
        return self.owners.all(lambda owner: t.within(owner, count) | (t.eq(owner, 0) & t.eq(count, 0)))

    @property
    def is_reassociation(self) -> Term:
        return self.is_in_order_on(self.all_axes) & self.has_no_empty_group

    def product_of(self, group: Term, sizes: Vec[Term]) -> Term:
        return self._call(PRODUCT, sizes, at=group)

    def last_of(self, group: Term, holds: Vec[Term]) -> Term:
        return self._call(LAST, holds, at=group)

    def any_of(self, group: Term, holds: Vec[Term]) -> Term:
        return t.FALSE if holds.at(t.AXIS) is t.FALSE else self._call(ANY, holds, at=group)

    def some_of(self, group: Term, holds: Vec[Term]) -> Term:
        """An axis of the group on which it holds, if there is any."""
        return self._call(SOME, holds, at=group)

    def several_of(self, group: Term, holds: Vec[Term]) -> Term:
        def is_second(axis: Term) -> Term:
            return holds.at(axis) & ~t.eq(axis, self.some_of(self.owners.at(axis), holds))

        return self.any_of(group, Vec(self.rank, is_second))

    def ravel_of(self, group: Term, index: Vec[Term], sizes: Vec[Term]) -> Term:
        return self._call(RAVEL, index, sizes, at=group)

    def product(self, sizes: Vec[Term]) -> Vec[Term]:
        return Vec(self.count, lambda group: self.product_of(group, sizes))

    def any(self, holds: Vec[Term]) -> Vec[Term]:
        return Vec(self.count, lambda group: self.any_of(group, holds))

    def several(self, holds: Vec[Term]) -> Vec[Term]:
        return Vec(self.count, lambda group: self.several_of(group, holds))

    def last(self, holds: Vec[Term]) -> Vec[Term]:
        return Vec(self.count, lambda group: self.last_of(group, holds), self.owners.at)

    def ravel(self, index: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        return Vec(self.count, lambda group: self.ravel_of(group, index, sizes))

    def unravel(self, positions: Vec[Term], sizes: Vec[Term]) -> Vec[Term]:
        owners, members = (t.vector(self.rank, each.at(t.AXIS)) for each in (self.owners, sizes))
        given = t.vector(self.count, positions.at(t.AXIS))
        return Vec(self.rank, lambda axis: t.call(UNRAVEL, self.count, owners, given, members, axis))


def whole(rank: Term) -> OwnedGrouping:
    return OwnedGrouping(Vec.repeat(t.ZERO, rank), t.ONE)


def operands_of(call: Term) -> tuple[OwnedGrouping, list[Vec[Term]]]:
    count, *vectors, _ = call.args
    owners, *operands = (Vec(each.args[0], partial(at_axis, each.args[1])) for each in vectors)
    return OwnedGrouping(owners, count), operands


@dataclass(frozen=True)
class Extent:
    """Of an `unknown` grouping.

    Some functions satisfy these facts whatever the rank and the count are, since a solver keeps them for
    other cases of the rule.
    """

    rank: Term
    count: Term

    def of_owner(self, owner: Term) -> Term:
        has_groups = self.count > 0
        return t.implies(
            t.within(owner.args[0], self.rank), t.ite(has_groups, t.within(owner, self.count), t.eq(owner, 0))
        )

    def of_member(self, member: Term) -> Term:
        (group,) = member.args
        is_counted = t.within(group, self.count) & (self.count <= self.rank)
        has_axes = is_counted | (t.eq(group, 0) & (self.rank > 0))
        # Built raw, since `t.call` would cancel the pair.
        is_owned = t.eq(t.make(Kind.CALL, member.data.undone_by, (member,)), group)
        return is_owned & t.implies(has_axes, t.within(member, self.rank))


def unknown(name: str, rank: Term, count: Term) -> OwnedGrouping:
    """Any grouping with no empty group, so `count` must be at most `rank`.

    Outside the rank its owners are free, and are taken to give every number. Any number will do as the
    chosen axis of an empty group, so there too it is one that the group owns.
    """
    extent = Extent(rank, count)
    owner = Function(f"%{name} of {rank} in {count}", definition=extent, fact=extent.of_owner)
    return OwnedGrouping(Vec(rank, partial(t.call, owner)), count)


def owner_function(groups: OwnedGrouping) -> Function | None:
    """If the grouping is an `unknown` one."""
    owner = groups.owners.at(t.AXIS)
    is_call = owner.kind is Kind.CALL and owner.args == (t.AXIS,)
    return owner.data if is_call and owner.data.definition == Extent(groups.rank, groups.count) else None


def named(name: str, call: Term) -> Function:
    """The function of a group or an axis that has the other arguments of the call built in."""
    owner = owner_function(operands_of(call)[0]) if call.data in (SOME, LAST) else None
    if owner is None:
        return Function(name, call.boolean, definition=call)
    assert isinstance(owner.definition, Extent)
    return Function(name, definition=call, undone_by=owner, fact=owner.definition.of_member)
