"""Chooses the axes at which to use a fact that holds of every axis.

A fact that speaks of `size(p(axis))` is wanted wherever `size(x)` has come up, and there the axis is
`inverse(p)(x)`. Any choice is sound; a good one keeps the query small.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations

from shapecheck.smt.axes import AxisCase, AxisFacts
from shapecheck.smt.frame import SOME_AXIS, gives_axes
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.owned import Extent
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


@dataclass(eq=False)
class Universal:
    """`selector` stands for: `body` holds for each AXIS below `length`."""

    selector: Term
    length: Term
    body: Term
    other: Term | None = None
    """In a claim on pairs of axes, what stands for the second. The claim holds for any value of it."""
    is_theorem: bool = False
    _instances: dict[Term, Term] = field(default_factory=dict)
    _in_cases: dict[tuple[AxisFacts, AxisCase, Term], Term] = field(default_factory=dict)

    def within(self, axes: AxisFacts, case: AxisCase, axis: Term) -> Term:
        """What the selector says of the axis, in the case."""
        if (axes, case, axis) not in self._in_cases:
            plain = axes.simplify(axis, case)
            applies = self.selector & axes.simplify(t.within(plain, self.length), case)
            holds = t.TRUE if applies is t.FALSE else axes.simplify(self.at(plain), case)
            self._in_cases[axes, case, axis] = t.implies(applies, holds)
        return self._in_cases[axes, case, axis]

    def at(self, axis: Term) -> Term:
        if axis is SOME_AXIS:  # not mutated: it only saves time
            return self.body
        if axis not in self._instances:
            self._instances[axis] = substitute(self.body, {t.AXIS: axis})
        return self._instances[axis]

    @cached_property
    def reads(self) -> list[Access]:
        return list(accesses([self.body], set()))

    @cached_property
    def _patterns(self) -> dict[Function, list[Term]]:
        found = [(function, word) for function, word in self.reads if mentions(word, [t.AXIS])]
        # Permutations come up everywhere, so they select only the facts that speak of nothing else.
        of_vectors = [(function, word) for function, word in found if not function.inverse]
        patterns: dict[Function, list[Term]] = {}
        for function, word in of_vectors or found:
            patterns.setdefault(function, []).append(word)
        return patterns

    @cached_property
    def _patterns_on_groups(self) -> dict[Function, list[Term]]:
        """A theorem is wanted only where what it is about has come up."""
        about = {f: words for f, words in self._patterns.items() if isinstance(f.definition, Term)}
        return {f: words for f, words in about.items() if any(solutions(each, t.AXIS) for each in words)}

    @property
    def patterns(self) -> dict[Function, list[Term]]:
        return (self.is_theorem and self._patterns_on_groups) or self._patterns

    @cached_property
    def relates_neighbours(self) -> bool:
        """Each instance would then call for the next."""
        pairs = (pair for words in self._patterns.values() for pair in combinations(words, 2))
        return any((one - other).number is not None for one, other in pairs)

    @cached_property
    def subjects(self) -> frozenset[Function]:
        """The vectors that it speaks of."""
        return frozenset(function for function, _ in self.reads if not gives_axes(function))

    @cached_property
    def groupings(self) -> frozenset[Function]:
        """The unknown groupings that it speaks of, by the functions that give the group of an axis."""
        return _groupings(self.body)

    @cached_property
    def searches_groups(self) -> bool:
        return searches_groups(self.body)

    def triggers(self, position: Term) -> dict[Term, list[Term]]:
        """For each axis at which it may be wanted, the reads at `position` that call for it."""
        found: dict[Term, dict[Term, None]] = {}
        for function in self.patterns:
            for axis in self.axes_for([(function, position)]):
                found.setdefault(axis, {})[t.call(function, position)] = None
        return {axis: list(reads) for axis, reads in found.items()}

    def axes_for(self, wanted: Iterable[Access]) -> Iterator[Term]:
        patterns = self.patterns
        for function, position in wanted:
            for word in patterns.get(function, ()):
                yield from solutions(word, position)


@lru_cache(maxsize=4096)
def searches_groups(formula: Term) -> bool:
    """Whether it asks if a group has some kind of axis. Each such fact brings in an axis of its own."""
    return any(
        function.boolean and function.definition is not None for function, _ in accesses([formula], set())
    )


@lru_cache(maxsize=4096)
def _groupings(formula: Term) -> frozenset[Function]:
    found: set[Function] = set()
    for function in {each.data for each in postorder([formula]) if each.kind is Kind.CALL}:
        if isinstance(function.definition, Extent):
            found.add(function)
        elif isinstance(function.definition, Term):
            found |= _groupings(function.definition)
    return frozenset(found)


@lru_cache(maxsize=16384)
def solutions(word: Term, position: Term) -> tuple[Term, ...]:
    """The values of AXIS that may make a chain of shifts and permutations equal to the position."""
    moving = [(weight, part) for weight, part in t.monomials(word)[0] if mentions(part, [t.AXIS])]
    if len(moving) != 1 or abs(moving[0][0]) != 1:
        return ()
    weight, part = moving[0]
    target = position if word is part else (position - word) * weight + part
    if part.kind is Kind.CALL and part.data.inverse:
        return solutions(part.args[0], t.call(part.data.inverted(), target))
    if part.kind is Kind.CALL and part.data.undone_by:
        return solutions(part.args[0], t.call(part.data.undone_by, target))
    if part.kind is Kind.ITE:
        return (*solutions(part.args[1], target), *solutions(part.args[2], target))
    return (target,) if part is t.AXIS else ()
