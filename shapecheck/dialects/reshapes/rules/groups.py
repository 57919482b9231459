"""The groups of a reshape, as a rule holds them."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, combinations, pairwise
from typing import Any, NoReturn, Self

from shapecheck.core.op_site import Site
from shapecheck.rules.conditions import Condition, compile_time
from shapecheck.rules.fields import Field, Writer
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim, as_number, fixed, product_of
from shapecheck.rules.structure import Structure, current_structure
from shapecheck.rules.unknowns import permutation_of
from shapecheck.rules.vectors import Axes, Vector, as_axes, as_length, identity, terms_of, vec_of, vector
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.derived import Gathered, Joined, Nested, Singletons, can_join, can_nest
from shapecheck.symbolic.groups.grouping import Grouping, ListedGrouping
from shapecheck.symbolic.groups.owned import OwnedGrouping, unknown
from shapecheck.symbolic.tensors import equal
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import NeedsConcreteRank, Vec


class Groups(Sequence[Sequence[int]], Field):
    """Lists of axes. At a concrete rank it is also a tuple of tuples."""

    _grouping: Grouping

    def lifted(self, site: Site) -> Grouping:
        return self._grouping

    def written(self, writer: Writer) -> object:
        return tuple(self)

    @property
    def length(self) -> Dim:
        return fixed(self._grouping.count)

    @property
    def owners(self) -> Axes:
        """The group of each axis, or 0 if there are no groups."""
        grouping = self._grouping
        return Axes(
            Vec(grouping.rank, grouping.owners.at, lambda group: grouping.last(grouping.all_axes).at(group))
        )

    def _items(self, items: Vector | Sequence[Any]) -> Vec[Any]:
        given, rank = vec_of(vector(items)), self._grouping.rank
        current_structure().expect(
            t.eq(given.length, rank), lambda: f"these groups are of {rank} axes, not of {given.length}"
        )
        return given

    def _conditions(self, holds: Vector | Sequence[Any]) -> Vec[Term]:
        return self._items(holds).map(lambda item: compile_time(item, "a condition on groups"))

    def product(self, numbers: Vector | Sequence[Any]) -> Vector:
        return Vector(self._product(self._items(numbers).map(as_number)))

    def _product(self, numbers: Vec[Any]) -> Vec[Any]:
        return product_of(numbers, self._grouping)

    def any(self, holds: Vector | Sequence[Any]) -> Vector:
        return Vector(self._grouping.any(self._conditions(holds)).map(Condition))

    def several(self, holds: Vector | Sequence[Any]) -> Vector:
        """For each group, whether the condition holds on two of its axes or more."""
        return Vector(self._grouping.several(self._conditions(holds)).map(Condition))

    def last(self, holds: Vector | Sequence[Any] | None = None) -> Axes:
        """The highest axis of each group on which the condition holds, or else the highest of all."""
        grouping = self._grouping
        current_structure().expect(grouping.has_no_empty_group, lambda: f"one of the groups {self} is empty")
        return Axes(self._last(grouping.all_axes if holds is None else self._conditions(holds)))

    def _last(self, holds: Vec[Term]) -> Vec[Term]:
        return self._grouping.last(holds)

    def then(self, outer: Groups) -> Groups:
        """The groups of one collapse that does what this one and then `outer` do."""
        count, second = self._grouping.count, grouping_of(outer)
        expect = current_structure().expect
        expect(self._grouping.is_reassociation, lambda: f"no reshape has the groups {self}")
        expect(
            can_nest(self._grouping, second),
            lambda: f"the groups {outer} are not of the {count} axes that {self} leave",
        )
        if isinstance(self, _Concrete) and isinstance(outer, _Concrete):
            return _Listed(
                ([axis for member in group for axis in self[member]] for group in outer), len(self.owners)
            )
        return _Symbolic(Nested(self._grouping, second))

    def concat(self, other: Groups) -> Groups:
        """These groups, and then `other` on as many further axes as it has."""
        first, second = self._grouping, grouping_of(other)
        current_structure().expect(can_join(first, second), lambda: "some of the axes would be in no group")
        if isinstance(self, _Concrete) and isinstance(other, _Concrete):
            rank = len(self.owners)
            return _Listed(
                [*self, *([axis + rank for axis in group] for group in other)], rank + len(other.owners)
            )
        return _made(Joined(first, second))

    @cached_property
    def order(self) -> Axes:
        """The permutation that lists the axes group by group."""
        if isinstance(self, _Concrete):
            return as_axes([axis for group in self for axis in group] or identity(len(self.owners)))
        # Some permutation does so, and `Gathered` needs to know no more of it.
        return Axes(permutation_of(current_structure(), "gathered", self._grouping.rank))

    def gathered(self) -> Groups:
        """The same groups, on axes that `order` has permuted."""
        if isinstance(self, _Concrete):
            return _Listed(
                (range(*ends) for ends in pairwise((0, *accumulate(map(len, self))))), len(self.owners)
            )
        return _Symbolic(Gathered(self._grouping, terms_of(self.order)))


class _Concrete(Groups):
    _rank: int

    @property
    def _grouping(self) -> Grouping:  # type: ignore[override]
        return ListedGrouping(self, self._rank)

    def _product(self, numbers: Vec[Any]) -> Vec[Any]:
        return Vec.of(Vector(numbers)[group].product() for group in self)

    def _last(self, holds: Vec[Term]) -> Vec[Term]:
        """An axis cannot depend on sizes, so each answer is a case of its own."""
        fork, found = current_structure().fork, []
        for group in self:
            axes = sorted(group, reverse=True)
            where = (axis for axis in axes if len(axes) == 1 or fork(holds.at(axis)))
            found.append(t.integer(next(where, max(group, default=-1))))
        return Vec.of(found)


class _ComparedByAxes:
    """Groups compare as they do at a symbolic rank, where a list does not differ from a tuple."""

    def __eq__(self: Any, other: object) -> Any:
        if not isinstance(other, _Concrete):
            return super().__eq__(other)
        return Condition(t.truth(list(map(tuple, self)) == list(map(tuple, other))))

    def __ne__(self, other: object) -> Any:
        return ~(self == other) if isinstance(other, _Concrete) else super().__ne__(other)


class _Listed(_ComparedByAxes, tuple[tuple[int, ...], ...], _Concrete):
    __hash__ = tuple.__hash__

    def __new__(cls, groups: Iterable[Iterable[int]], rank: int = 0) -> Self:
        listed = super().__new__(cls, map(tuple, groups))
        listed._rank = rank
        return listed


class InferredGroups(_ComparedByAxes, list[Sequence[int]], _Concrete):
    """A list, as rule files of release 0.1.0 expect."""

    def __init__(self, groups: Iterable[Sequence[int]], rank: int) -> None:
        super().__init__(groups)
        self._rank = rank


class _Symbolic(Groups):
    def __init__(self, grouping: Grouping, stands_for: type = tuple) -> None:
        self._grouping = grouping
        self._stands_for = stands_for

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that `isinstance` answers as it does at a concrete rank."""
        return self._stands_for

    def _unlisted(self, *_: object) -> NoReturn:
        raise NeedsConcreteRank("it visits the groups of a reshape one by one")

    __len__ = __iter__ = __getitem__ = __hash__ = __repr__ = _unlisted

    def __eq__(self, other: object) -> Condition:  # type: ignore[override]
        if not isinstance(other, Groups):
            self._unlisted()
        mine, theirs = self._grouping, grouping_of(other)
        same_axes = t.eq(mine.count, 0) | t.eq(mine.rank, theirs.rank)
        return Condition(
            t.eq(mine.count, theirs.count)
            & same_axes
            & (t.eq(mine.count, 0) | equal(mine.owners, theirs.owners))
        )

    def __ne__(self, other: object) -> Condition:  # type: ignore[override]
        return ~(self == other)


def _made(grouping: Grouping) -> Groups:
    current_structure().clues.groupings.append(grouping)
    return _Symbolic(grouping)


def grouping_of(groups: object) -> Grouping:
    if not isinstance(groups, Groups):
        raise Misuse(f"the groups of a reshape, or those from group_by, are needed here, not {groups!r}")
    return groups._grouping  # noqa: SLF001


def as_groups(groups: Sequence[Sequence[Any]], rank: Term) -> Groups:
    """For a reshape whose expanded side has this rank."""
    if isinstance(groups, _Symbolic):
        return groups
    if rank.number is None:
        raise NeedsConcreteRank("it gives the groups of a reshape as lists")
    try:
        listed = _Listed((map(operator.index, group) for group in groups), rank.number)
    except TypeError:
        raise Misuse(f"groups are lists of axes, as in [[0, 1], [2]], not {groups!r}") from None
    if not all(0 <= axis < rank.number for group in listed for axis in group):
        raise Misuse(f"the groups {listed} name an axis that rank {rank} does not have")
    return listed


def group_by(owners: Vector | Sequence[Any], count: Dim | int) -> Groups:
    """`count` groups, of which number `g` has the axes whose owner is `g`, in order."""
    terms, total = terms_of(as_axes(owners)), as_length(count)
    grouping = OwnedGrouping(terms, total)
    current_structure().expect(
        grouping.is_well_formed, lambda: f"the owners {list(terms)} are not all among {total} groups"
    )
    if terms.is_concrete and all(each.number is not None for each in (total, *terms)):
        members = (
            [axis for axis, owner in enumerate(terms) if owner.data == group] for group in range(total.data)
        )
        return _Listed(members, len(terms))
    return _made(grouping)


def singletons(permutation: Vector | Sequence[Any]) -> Groups:
    """Group number `g` has the one axis `permutation[g]`."""
    axes = as_axes(permutation).inverse().inverse()  # Only a permutation has an inverse.
    terms = terms_of(axes)
    if terms.is_concrete:
        return _Listed(([axis] for axis in axes), len(terms))
    return _Symbolic(Singletons(terms))


def reassociations(rank: int, count: int) -> list[list[range]]:
    """Each way to cut the axes into `count` runs, of which there is at least one."""
    ways = combinations(range(1, rank), count - 1)
    return [[range(*ends) for ends in pairwise((0, *cuts, rank))] for cuts in ways]


def any_groups(structure: Structure, name: str, rank: Term, count: Term, stands_for: type = tuple) -> Groups:
    """Each reassociation of `rank` axes into `count` groups."""
    structure.given(count <= rank)
    if rank.number is not None and count.number is not None:
        chosen = structure.chooser.choose(reassociations(rank.number, count.number)) if count.number else []
        return _Listed(chosen, rank.number)
    if rank.number is not None:
        raise NeedsConcreteRank("it collapses a fixed rank to a symbolic one")
    # With no group the axes have no owner, and proofs are simpler if they know which it is.
    structure.fork(count > 0)
    grouping = unknown(structure.unique(f"{name}.owner"), rank, count)
    structure.given(grouping.is_reassociation)
    return _Symbolic(grouping, stands_for)
