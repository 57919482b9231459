"""Shapes, indices and permutations: a length, and an item at each axis.

With a concrete length every operation unrolls. With a symbolic one, items are computed on demand
and `all` is a quantifier.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.terms import Term

Item = TypeVar("Item")
Other = TypeVar("Other")
Mapped = TypeVar("Mapped")


class NeedsConcreteRank(BaseException):
    """Something cannot be said of vectors of symbolic length. The argument says what.

    Not an `Exception`, so that no rule catches it and goes on to prove something else.
    """


class AxisError(Exception):
    """Vectors of different lengths were combined, or an axis is out of range."""


def choose(condition: Term, then: Callable[[], Item], otherwise: Callable[[], Item]) -> Item:
    """A choice between terms, or between values that have a `merged` method."""
    if condition.kind is Kind.TRUTH:
        return then() if condition.data else otherwise()
    first: Any = then()
    second: Any = otherwise()
    if isinstance(first, Term):
        return cast(Item, t.ite(condition, first, second))
    return cast(Item, first.merged(condition, second))


class Vec(Generic[Item]):
    __slots__ = ("_compute", "_computed", "_items", "_locate", "length")

    def __init__(
        self,
        length: Term | int,
        compute: Callable[[Term], Item],
        locate: Callable[[Term], Term] | None = None,
    ) -> None:
        """For a vector of distinct axes, `locate` gives the position at which an axis stands."""
        self.length = t.integer(length)
        self._compute = compute
        self._locate = locate
        self._computed: dict[Term, Item] = {}
        count = self.length.number
        self._items = None if count is None else tuple([compute(axis) for axis in _axes(count)])

    @staticmethod
    def of(items: Iterable[Other]) -> Vec[Other]:
        vec: Vec[Other] = Vec.__new__(Vec)  # It needs only these two, and most vectors are made here.
        vec._items = tuple(items)
        vec.length = t.integer(len(vec._items))
        return vec

    @staticmethod
    def repeat(item: Other, length: Term | int) -> Vec[Other]:
        return Vec(length, lambda _: item)

    @staticmethod
    def identity(length: Term | int) -> Vec[Term]:
        return Vec(length, lambda axis: axis, lambda axis: axis)

    @property
    def is_concrete(self) -> bool:
        return self._items is not None

    @property
    def items(self) -> tuple[Item, ...]:
        if self._items is None:
            raise NeedsConcreteRank("it visits axes one by one")
        return self._items

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def at(self, axis: Term | int) -> Item:
        if not isinstance(axis, Term):
            axis = t.integer(axis)
        if (items := self._items) is not None:
            if axis.kind is Kind.NUMBER and 0 <= (position := int(axis.data)) < len(items):
                return items[position]
            return self._select(items, axis)
        if axis not in self._computed:
            self._computed[axis] = by_cases(axis, self._compute)
        return self._computed[axis]

    @staticmethod
    def _select(items: tuple[Item, ...], axis: Term) -> Item:
        if axis.number is not None or not items:
            raise AxisError(f"axis {axis} is out of range for a vector of length {len(items)}")
        selected = items[-1]
        for position in reversed(range(len(items) - 1)):
            selected = choose(t.eq(axis, position), lambda: items[position], lambda: selected)  # noqa: B023
        return selected

    def map(self, function: Callable[[Item], Mapped]) -> Vec[Mapped]:
        if self._items is not None:
            return Vec.of([function(item) for item in self._items])
        return Vec(self.length, lambda axis: function(self.at(axis)))

    def zip(self, other: Vec[Other], function: Callable[[Item, Other], Mapped]) -> Vec[Mapped]:
        if self._items is not None and other._items is not None:
            if self.length is not other.length:
                raise AxisError(f"vectors of lengths {self.length} and {other.length} do not match")
            return Vec.of([function(*pair) for pair in zip(self._items, other._items)])
        return Vec(self.length, lambda axis: function(self.at(axis), other.at(axis)))

    def all(self, holds: Callable[[Item], Term]) -> Term:
        if self._items is not None:
            return t.all_of([holds(item) for item in self._items])
        return every(self.length, lambda axis: holds(self.at(axis)))

    def all_with(self, other: Vec[Other], holds: Callable[[Item, Other], Term]) -> Term:
        return self.zip(other, holds).all(lambda held: held)

    def take(self, axes: Vec[Term]) -> Vec[Item]:
        """`result[i] = self[axes[i]]`, which is how MLIR applies a permutation."""
        return Vec(axes.length, lambda axis: self.at(axes.at(axis)), lambda item: axes.slot(self.slot(item)))

    def window(self, start: Term | int, length: Term | int) -> Vec[Item]:
        return Vec(length, lambda axis: self.at(axis + start), lambda item: self.slot(item) - start)

    def concat(self, other: Vec[Item]) -> Vec[Item]:
        if other.length is t.ZERO or self.length is t.ZERO:
            return other if self.length is t.ZERO else self
        split = self.length
        return Vec(
            split + other.length,
            lambda axis: choose(axis < split, lambda: self.at(axis), lambda: other.at(axis - split)),
            lambda item: t.ite(self.contains(item), self.slot(item), other.slot(item) + split),
        )

    def with_item(self, position: Term, item: Item) -> Vec[Item]:
        return Vec(
            self.length, lambda axis: choose(t.eq(axis, position), lambda: item, lambda: self.at(axis))
        )

    def merged(self, condition: Term, other: Vec[Item]) -> Vec[Item]:
        return self.zip(other, lambda then, otherwise: choose(condition, lambda: then, lambda: otherwise))

    def shifted(self: Vec[Term], by: Term) -> Vec[Term]:
        return Vec(self.length, lambda axis: self.at(axis) + by, lambda item: self.slot(item - by))

    def slot(self: Vec[Any], item: Term) -> Term:
        """The position of an axis in this vector of axes. Meaningless for one that it lacks."""
        if self._items is not None:
            return _position(item, self._items)
        if self._locate is None:
            raise NeedsConcreteRank("it computes a list of axes by more than selecting and joining others")
        return by_cases(item, self._locate)

    def contains(self: Vec[Any], item: Term) -> Term:
        """Exact if `is_selection` holds."""
        if self._items is not None:
            return t.any_of([t.eq(each, item) for each in self._items])
        slot = self.slot(item)
        return t.within(slot, self.length) & t.eq(self.at(slot), item)

    def is_selection(self: Vec[Term], rank: Term) -> Term:
        """Distinct axes below `rank`. With a symbolic length, this also checks `locate`."""
        return every(
            self.length, lambda slot: t.within(self.at(slot), rank) & t.eq(self.slot(self.at(slot)), slot)
        )

    def is_permutation(self: Vec[Term], rank: Term) -> Term:
        return t.eq(self.length, rank) & self.is_selection(rank) & every(rank, self.contains)

    def inverse(self: Vec[Term]) -> Vec[Term]:
        return Vec(self.length, self.slot, self.at)


def every(length: Term, holds: Callable[[Term], Term]) -> Term:
    if length.number is None:
        return t.forall(length, holds(t.AXIS))
    return t.all_of([holds(axis) for axis in _axes(length.data)])


@lru_cache(maxsize=64)
def _axes(count: int) -> tuple[Term, ...]:
    return tuple(map(t.integer, range(count)))


@lru_cache(maxsize=4096)
def _position(item: Term, items: tuple[Term, ...]) -> Term:
    position = t.integer(-1)
    for index in reversed(range(len(items))):
        position = t.ite(t.eq(items[index], item), t.integer(index), position)
    return position


def by_cases(axis: Term, compute: Callable[[Term], Item]) -> Item:
    """Lifts choices out of an axis, so that a permutation meets its inverse directly and cancels."""
    for weight, choice in t.monomials(axis)[0]:
        if choice.kind is Kind.ITE:
            condition, then, otherwise = choice.args
            return choose(
                condition,
                lambda: by_cases(axis + (then - choice) * weight, compute),  # noqa: B023
                lambda: by_cases(axis + (otherwise - choice) * weight, compute),  # noqa: B023
            )
    return compute(axis)
