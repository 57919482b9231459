"""Shapes, lists of indices and permutations in a rule. Operators work axis by axis."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import copy_context
from functools import partial, reduce
from typing import Any, Self, overload

from shapecheck.rules.conditions import (
    Condition,
    PerAxis,
    all_of,
    as_condition,
    compile_time,
    is_run_time,
    term_of,
)
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim, Index, as_axis, as_index, as_number, compute, fixed
from shapecheck.rules.structure import current_structure
from shapecheck.rules.unknowns import first_position, is_increasing, permutation_of
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.rewriting import BINDERS, subterms
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import NeedsConcreteRank, Vec, choose, every


def _item(value: object) -> Any:
    return as_condition(value) if isinstance(value, Condition | bool) else as_number(value)


def _lifted(function: Callable[..., Any], reflected: bool = False) -> Callable[[Vector, Any], Vector]:
    def method(self: Vector, other: Any) -> Vector:
        return Vector(_zipped(function, *((other, self) if reflected else (self, other))))

    return method


class Vector(PerAxis):
    """A `Dim`, an `Index` or a `Condition` for each axis."""

    __slots__ = ("_vec",)

    def __init__(self, vec: Vec[Any]) -> None:
        self._vec = vec

    __add__, __radd__ = _lifted(operator.add), _lifted(operator.add, reflected=True)
    __sub__, __rsub__ = _lifted(operator.sub), _lifted(operator.sub, reflected=True)
    __mul__, __rmul__ = _lifted(operator.mul), _lifted(operator.mul, reflected=True)
    __floordiv__, __rfloordiv__ = _lifted(operator.floordiv), _lifted(operator.floordiv, reflected=True)
    __mod__, __rmod__ = _lifted(operator.mod), _lifted(operator.mod, reflected=True)
    __and__ = __rand__ = _lifted(operator.and_)
    __or__ = __ror__ = _lifted(operator.or_)
    __eq__ = _lifted(operator.eq)  # type: ignore[assignment]
    __ne__ = _lifted(operator.ne)  # type: ignore[assignment]
    __lt__ = _lifted(operator.lt)
    __le__ = _lifted(operator.le)
    __gt__ = _lifted(operator.gt)
    __ge__ = _lifted(operator.ge)
    same_value = _lifted(lambda left, right: left.same_value(right))
    or_else = _lifted(lambda left, right: left.or_else(right))

    def __neg__(self) -> Vector:
        return self * -1

    def __invert__(self) -> Vector:
        return Vector(self._vec.map(operator.invert))

    @property
    def is_static(self) -> Vector:
        return Vector(self._vec.map(lambda item: item.is_static))

    @property
    def attribute(self) -> Vector:
        return Vector(self._vec.map(lambda item: item.attribute))

    @property
    def constant(self) -> Vector:
        return Vector(self._vec.map(lambda item: item.constant))

    @property
    def folded(self) -> Vector:
        return Vector(self._vec.map(lambda item: as_index(item).folded))

    def is_as_static_as(self, other: Vector) -> Condition:
        """Whether this has a number wherever `other` has."""
        return (self.is_static | ~vector(other).is_static).all()

    def all(self) -> Condition:
        if self._vec.is_concrete:
            return all_of(self._vec)
        body = as_condition(self._vec.at(t.AXIS))
        return Condition(t.forall(self._vec.length, term_of(body)), is_run_time(body))

    def none(self) -> Condition:
        return (~self).all()

    def any(self) -> Condition:
        return ~self.none()

    def axes(self) -> Axes:
        """The positions at which the condition holds, in order. Each symbolic one splits the rule in two."""
        if not self._vec.is_concrete:
            raise NeedsConcreteRank("it lists the axes on which a condition holds")
        holds = [current_structure().fork(compile_time(item, ".axes()")) for item in self._vec]
        return as_axes([axis for axis, held in enumerate(holds) if held])

    def first(self) -> Dim:
        """The first position at which the condition holds, or else the length."""
        holds = Vec(as_length(self.length), lambda axis: compile_time(self._vec.at(axis), ".first()"))
        return fixed(first_position(current_structure(), holds))

    def product(self) -> Any:
        return reduce(operator.mul, self._vec, fixed(1))

    @property
    def length(self) -> Dim:
        return fixed(self._vec.length)

    def __len__(self) -> int:
        return len(self._vec)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._vec)

    def __bool__(self) -> bool:
        raise Misuse("a vector has no truth value; use .all(), .any() or .none(), and &, | and ~")

    def __repr__(self) -> str:
        return str(list(self._vec)) if self._vec.is_concrete else "<Vector>"

    @overload
    def __getitem__(self, key: int | Dim) -> Any: ...
    @overload
    def __getitem__(self, key: slice | Axes | Sequence[int | Dim]) -> Self: ...
    def __getitem__(self, key: Any) -> Any:
        """With axes, `v[p][i]` is `v[p[i]]`, which is how MLIR applies a permutation."""
        if isinstance(key, slice):
            return self._taken(self._span(key))
        if isinstance(key, Vector | Sequence):
            axes = terms_of(as_axes(key))
            self._expect_in_range(axes)
            return self._taken(axes)
        axis = self._position(key)
        self._expect_in_range(Vec.of([axis]))
        return self._vec.at(axis)

    def _position(self, key: object) -> Term:
        is_from_the_end = isinstance(key, int) and not isinstance(key, Dim) and key < 0
        return as_axis(key) + (self._vec.length if is_from_the_end else 0)

    def _span(self, key: slice) -> Vec[Term]:
        if key.step is not None:
            raise Misuse("a slice of a vector takes no step")
        start = t.ZERO if key.start is None else self._position(key.start)
        stop = self._vec.length if key.stop is None else self._position(key.stop)
        current_structure().expect(
            (start >= 0) & (start <= stop) & (stop <= self._vec.length),
            lambda: f"[{start}:{stop}] is out of range for a vector of length {len(self)}",
        )
        return Vec.identity(_plain(stop - start)).shifted(start)

    def _expect_in_range(self, axes: Vec[Term]) -> None:
        current_structure().expect(
            axes.all(lambda axis: t.within(axis, self._vec.length)),
            lambda: f"{list(axes)} is out of range for a vector of length {len(self)}",
        )

    def _taken(self, axes: Vec[Term]) -> Vector:
        return Vector(self._vec.take(axes))

    def concat(self, other: Vector | Sequence[Any]) -> Vector:
        return Vector(self._vec.concat(vec_of(vector(other))))

    def put(self, axes: Axes | Sequence[int | Dim], items: Any) -> Vector:
        """A copy with `items[j]` at `axes[j]`. One item stands for itself at each of the axes."""
        places = as_axes(axes)
        self._expect_in_range(terms_of(places))
        where = located(places)
        new = _zipped(lambda _, item: item, places, items)

        def item(axis: Term) -> Any:
            return choose(where.contains(axis), lambda: new.at(where.slot(axis)), lambda: self._vec.at(axis))

        return Vector(Vec(self._vec.length, item))


class Axes(Vector):
    """A permutation, or a list of some axes. Iterating over it gives Python numbers."""

    __slots__ = ("_terms",)

    def __init__(self, axes: Vec[Term] | Vector | Iterable[int | Dim]) -> None:
        terms = axes if isinstance(axes, Vec) else terms_of(as_axes(axes))
        super().__init__(terms.map(fixed))
        self._terms = terms

    def __iter__(self) -> Iterator[int]:
        return map(operator.index, self._vec)

    def _taken(self, axes: Vec[Term]) -> Axes:
        return Axes(self._terms.take(axes))

    def shifted(self, by: Dim | int) -> Axes:
        return Axes(self._terms.shifted(as_axis(by)))

    def concat(self, other: Vector | Sequence[Any]) -> Axes:
        return Axes(self._terms.concat(terms_of(as_axes(other))))

    def inverse(self) -> Axes:
        terms = self._terms
        current_structure().expect(terms.is_permutation(terms.length), lambda: f"{self} is not a permutation")
        return Axes(terms.inverse())

    def sorted(self) -> Axes:
        terms, structure = self._terms, current_structure()
        if terms.is_concrete:
            return as_axes(sorted(self))
        # Some permutation sorts any vector, so naming it narrows nothing.
        ordered = terms.take(permutation_of(structure, "order", terms.length))
        structure.given(every(terms.length - 1, lambda slot: ordered.at(slot) <= ordered.at(slot + 1)))
        return Axes(ordered)

    def mask(self, rank: Dim | int) -> Vector:
        """For each axis below `rank`, whether it is one of these."""
        return repeat(False, rank).put(self, True)

    @property
    def is_identity(self) -> Condition:
        return (self == identity(self.length)).all()


class OrderedAxes(Axes):
    """Axes that the match has given in increasing order."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        taken = super().__getitem__(key)
        if not isinstance(key, OrderedAxes):
            return taken
        # An ordered selection from them is in order too, which a solver could see only by induction.
        current_structure().given(is_increasing(terms_of(taken)))
        return OrderedAxes(terms_of(taken))


def vec_of(vector: Vector) -> Vec[Any]:
    return vector._vec  # noqa: SLF001


def terms_of(axes: Axes) -> Vec[Term]:
    return axes._terms  # noqa: SLF001


def located(axes: Axes) -> Vec[Term]:
    """The terms, for code that asks where an axis stands among them."""
    terms = terms_of(axes)
    finds_each = every(terms.length, lambda slot: t.eq(terms.slot(terms.at(slot)), slot))
    current_structure().expect(finds_each, lambda: f"the axes {axes} are not distinct")
    return terms


def _zipped(function: Callable[..., Any], *operands: Any) -> Vec[Any]:
    given = [
        vec_of(vector(each)) if isinstance(each, Vector | Sequence) else _item(each) for each in operands
    ]
    length, *others = [each.length for each in given if isinstance(each, Vec)]
    current_structure().expect(
        t.all_of(t.eq(length, other) for other in others),
        lambda: f"vectors of different lengths are combined: {', '.join(map(str, (length, *others)))}",
    )
    # An item may first be asked for after the rule's function has returned.
    in_rule = partial(copy_context().run, function)
    return Vec(
        length, lambda axis: in_rule(*(each.at(axis) if isinstance(each, Vec) else each for each in given))
    )


def vector(items: Vector | Iterable[Any]) -> Vector:
    """A vector of the given numbers or conditions. A list works wherever a vector is taken."""
    if isinstance(items, Vector):
        return items
    if not isinstance(items, Iterable):
        raise Misuse(f"a vector or a list is needed here, not {items!r}")
    return Vector(Vec.of(map(_item, items)))


def as_axes(axes: Vector | Iterable[int | Dim]) -> Axes:
    return axes if isinstance(axes, Axes) else Axes(vec_of(vector(axes)).map(as_axis))


def as_length(length: object) -> Term:
    count = as_axis(length)
    current_structure().expect(count >= 0, lambda: f"a length of {count} is negative")
    return _plain(count)


def _plain(length: Term) -> Term:
    """The prover reasons about lengths before it has named what ranges over all axes."""
    if length.args and any(each.kind in BINDERS for each in subterms([length])):
        raise NeedsConcreteRank("it computes a length by searching the axes of a vector or a group")
    return length


def repeat(item: Dim | Index | Condition | int, length: Dim | int) -> Vector:
    return Vector(Vec.repeat(_item(item), as_length(length)))


def identity(length: Dim | int) -> Axes:
    """The axes from 0 up to `length`."""
    return Axes(Vec.identity(as_length(length)))


def _broadcast(function: Callable[..., Any], *operands: Any) -> Any:
    if any(isinstance(each, Vector | Sequence) for each in operands):
        return Vector(_zipped(function, *operands))
    return function(*map(_item, operands))


def where(condition: Any, then: Any, otherwise: Any) -> Any:
    """A choice that the compiler makes, for one item or axis by axis."""

    def pick(holds: Any, first: Any, second: Any) -> Any:
        return choose(compile_time(holds, "where(...)"), lambda: first, lambda: second)

    return _broadcast(pick, condition, then, otherwise)


def minimum(left: Any, right: Any) -> Any:
    return _broadcast(partial(compute, "min"), left, right)


def maximum(left: Any, right: Any) -> Any:
    return _broadcast(partial(compute, "max"), left, right)


def ceildiv(dividend: Any, divisor: Any) -> Any:
    return _broadcast(partial(compute, "ceildiv"), dividend, divisor)
