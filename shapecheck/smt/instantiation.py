"""Chooses the axes at which to use a fact that holds of every axis.

A fact that speaks of `size(p(axis))` is wanted wherever `size(x)` has come up, and there the axis is
`inverse(p)(x)`. Any choice is sound; a good one keeps the query small.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from shapecheck.smt.axes import AxisCase, AxisFacts
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.rewriting import mentions, substitute
from shapecheck.symbolic.terms import Term

Access = tuple[Function, Term]
"""A vector or a permutation, and a position at which it is read."""


def accesses(terms: Iterable[Term], seen: set[Term]) -> Iterator[Access]:
    """Passes over, and adds to, `seen`."""
    for term in postorder(terms, seen.__contains__):
        seen.add(term)
        if term.kind is Kind.CALL and len(term.args) == 1:
            yield term.data, term.args[0]
            if term.data.inverse:
                yield term.data.inverted(), term


@dataclass(frozen=True, eq=False)
class Universal:
    """`selector` stands for: `body` holds for each AXIS below `length`."""

    selector: Term
    length: Term
    body: Term
    _instances: dict[Term, Term] = field(default_factory=dict)
    _in_cases: dict[tuple[AxisCase, Term], Term] = field(default_factory=dict)

    def within(self, axes: AxisFacts, case: AxisCase, axis: Term) -> Term:
        """What the selector says of the axis, in the case."""
        if (case, axis) not in self._in_cases:
            plain = axes.simplify(axis, case)
            applies = self.selector & axes.simplify(t.within(plain, self.length), case)
            holds = t.TRUE if applies is t.FALSE else axes.simplify(self.at(plain), case)
            self._in_cases[case, axis] = t.implies(applies, holds)
        return self._in_cases[case, axis]

    def at(self, axis: Term) -> Term:
        if axis not in self._instances:
            self._instances[axis] = substitute(self.body, {t.AXIS: axis})
        return self._instances[axis]

    @cached_property
    def _patterns(self) -> dict[Function, list[Term]]:
        found = [
            (function, word) for function, word in accesses([self.body], set()) if mentions(word, [t.AXIS])
        ]
        # Permutations come up everywhere, so they select only the facts that speak of nothing else.
        of_vectors = [(function, word) for function, word in found if not function.inverse]
        patterns: dict[Function, list[Term]] = {}
        for function, word in of_vectors or found:
            patterns.setdefault(function, []).append(word)
        return patterns

    def axes_for(self, wanted: Iterable[Access]) -> Iterator[Term]:
        for function, position in wanted:
            for word in self._patterns.get(function, ()):
                yield from _solutions(word, position)


@lru_cache(maxsize=16384)
def _solutions(word: Term, position: Term) -> tuple[Term, ...]:
    """The values of AXIS that may make a chain of shifts and permutations equal to the position."""
    moving = [(weight, part) for weight, part in t.monomials(word)[0] if mentions(part, [t.AXIS])]
    if len(moving) != 1 or abs(moving[0][0]) != 1:
        return ()
    weight, part = moving[0]
    target = position if word is part else (position - word) * weight + part
    if part.kind is Kind.CALL and part.data.inverse:
        return _solutions(part.args[0], t.call(part.data.inverted(), target))
    if part.kind is Kind.ITE:
        return (*_solutions(part.args[1], target), *_solutions(part.args[2], target))
    return (target,) if part is t.AXIS else ()
