"""Guesses the term of which two rows of an unrolled program are instances."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import permutations

from msgspec import structs

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Folded, is_fold
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import conjuncts, rebuild, split_by
from shapecheck.symbolic.terms import Term

_UNORDERED = (Kind.AND, Kind.OR, Kind.MIN, Kind.PRODUCT)


class _Unlike(Exception):
    """Two terms differ in more than their numbers."""


def guess_pattern(
    first: Sequence[Term], second: Sequence[Term], position: Term
) -> tuple[list[Term], Term] | None:
    """Terms that are `first` at 0 and `second` at 1, and the one position at which the first holds."""
    between = _Between(position)
    try:
        condition = between(first[0], second[0])
        solution = _solution(condition, position)
        return None if solution is None else ([condition, *map(between, first[1:], second[1:])], solution)
    except _Unlike:
        return None


def _solution(condition: Term, position: Term) -> Term | None:
    """From two bounds that leave room for one position."""
    bounds = [each.args[0] for each in conjuncts([condition]) if each.kind is Kind.NONNEGATIVE]
    for upper, lower in permutations(bounds, 2):
        scale, rest = split_by(upper, position)
        if scale.number is not None and (upper + lower).number in range(-scale.number):
            return rest // -scale
    return None


class _Between:
    """Draws a line through each pair of numbers that stand in the same place."""

    def __init__(self, position: Term) -> None:
        self._position = position
        self._pair = cache(self._paired)
        self._outline = cache(self._outlined)
        self._depth = 0

    def __call__(self, one: Term, other: Term) -> Term:
        return one if one is other else self._pair(one, other)

    def _paired(self, one: Term, other: Term) -> Term:
        if {one.kind, other.kind} & {Kind.SUM, Kind.NUMBER} and not (one.boolean or other.boolean):
            return self._polynomial(one, other)
        if is_fold(one) and is_fold(other):
            return self._fold(one, other)
        if (one.kind, one.data, len(one.args)) != (other.kind, other.data, len(other.args)):
            raise _Unlike
        olds, news = one.args, other.args
        if one.kind in _UNORDERED or (one.kind is Kind.CALL and one.data.commutative):
            olds, news = (tuple(sorted(args, key=self._outline)) for args in (olds, news))
        return rebuild(one, list(map(self, olds, news)))

    def _polynomial(self, one: Term, other: Term) -> Term:
        old, new = ({atom: weight for weight, atom in t.monomials(each)[0]} for each in (one, other))
        gone, come = (sorted(a.keys() - b.keys(), key=self._outline) for a, b in ((old, new), (new, old)))
        if gone and [old[atom] for atom in gone] != [new[atom] for atom in come]:
            raise _Unlike
        moving = []
        for before, after in zip(gone, come):
            moving.append(self(before, after) * old[before])
            one, other = one - before * old[before], other - after * old[before]
        if (other - one).number is None and any(
            atom.kind is not Kind.VARIABLE for _, atom in t.monomials(other - one)[0]
        ):
            raise _Unlike
        return t.total([*moving, one, (other - one) * self._position])

    def _fold(self, one: Term, other: Term) -> Term:
        calls = Folded.of(one), Folded.of(other)
        old, new = (call.opened(f"{self._position.data}.{self._depth}") for call in calls)
        if (old.counters, old.accumulators, calls[0].number) != (
            new.counters,
            new.accumulators,
            calls[1].number,
        ):
            raise _Unlike
        self._depth += 1
        extents, steps = (
            tuple(map(self, *pair)) for pair in ((old.extents, new.extents), (old.steps, new.steps))
        )
        fold = structs.replace(old, extents=extents, domain=self(old.domain, new.domain), steps=steps)
        self._depth -= 1
        element = fold.results(list(map(self, calls[0].inits, calls[1].inits)))[calls[0].number]
        return (
            t.specified(element) if one.boolean else element.args[1] if element.kind is Kind.ITE else element
        )

    def _outlined(self, term: Term) -> tuple[int, int]:
        """A digest that ignores numbers, and their sum. Both rows order their parts alike by these."""
        if term.kind in (Kind.SUM, Kind.NUMBER):
            atoms, constant = t.monomials(term)
            parts = [(weight, *self._outline(atom)) for weight, atom in atoms]
            return sum(weight * shape for weight, shape, _ in parts), constant + sum(
                each[2] for each in parts
            )
        if not term.args or is_fold(term):
            return (0 if is_fold(term) else term.digest), 0
        shapes, numbers = zip(*map(self._outline, term.args))
        name = t.variable(term.data.name).digest if term.kind is Kind.CALL else 0
        return hash((term.kind, name, *sorted(shapes))), sum(numbers)
