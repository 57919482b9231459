"""Pairs points of one side with points of the other, by re-indexings that are guessed elsewhere.

A link relates two points only where its two maps undo each other, so whatever was guessed, it is one
to one. What is left to prove is quantifier-free: see `Pairing`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct, field

from shapecheck.core.sums.parts import Part, precedes
from shapecheck.core.sums.settling import is_impossible
from shapecheck.smt.prover import Facts
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import mentions, substitute, subterms
from shapecheck.symbolic.terms import Term

BEFORE, AFTER = 0, 1

Reindexing = tuple[Sequence[Term], Sequence[Term]]
"""Before's counters in terms of after's, and after's in terms of before's."""


class Link(Struct, frozen=True, eq=False, dict=True):
    positions: tuple[int, int]
    """Of the parts, on their sides. One part may stand in several positions."""
    parts: tuple[Part, Part]
    reindexing: Reindexing

    def _map(self, side: int) -> dict[Term, Term]:
        """The counters of a side, in terms of the other side's."""
        return dict(zip(self.parts[side].counters, self.reindexing[side], strict=True))

    def seen_from(self, side: int, term: Term) -> Term:
        return substitute(term, self._map(1 - side))

    def covers(self, side: int) -> Term:
        """That a point of this side has a partner."""
        returns = (t.eq(counter, value) for counter, value in self._map(side).items())
        has_partner = t.all_of([self.parts[1 - side].domain, *returns])
        return self.parts[side].domain & self.seen_from(side, has_partner)

    @cached_property
    def plain_side(self) -> int:
        """Whose counters describe the link with fewer divisions."""
        before, after = (sum(each.kind is Kind.DIV for each in subterms(map)) for map in self.reindexing)
        return AFTER if before <= after else BEFORE

    @cached_property
    def domain(self) -> Term:
        return self.covers(self.plain_side)

    def terms(self, side: int) -> list[Term]:
        """At the points of `domain`."""
        return [self.seen_from(self.plain_side, term) for term in self.parts[side].terms]

    def order(self, side: int) -> list[Term]:
        return [self.seen_from(self.plain_side, term) for term in self.parts[side].order]


class Pairing(Struct):
    """No point is in two links. The caller proves that linked terms agree, and what the others are."""

    facts: Facts
    sides: tuple[Sequence[Part], Sequence[Part]]
    held: Sequence[Term] = ()
    """The variables that change from one step to the next."""
    links: list[Link] = field(default_factory=list)

    def _covered(self, side: int, position: int) -> Term:
        return t.any_of(link.covers(side) for link in self.links if link.positions[side] == position)

    def admits(self, link: Link) -> bool:
        bound = {*self.held, *(counter for side in self.sides for part in side for counter in part.counters)}
        for side in (BEFORE, AFTER):
            if mentions(link.reindexing[side], bound - set(link.parts[1 - side].counters)):
                return False
        taken = (self._covered(side, at) & link.covers(side) for side, at in enumerate(link.positions))
        return all(is_impossible(self.facts, each) for each in taken)

    def left_over(self, side: int) -> Iterator[tuple[Part, Term]]:
        """The parts that may have points with no partner, and the condition for being such a point."""
        for position, part in enumerate(self.sides[side]):
            unpaired = part.domain & ~self._covered(side, position)
            if not is_impossible(self.facts, unpaired):
                yield part, unpaired

    def inversion(self) -> Term | None:
        """A condition, not ruled out, on which two pairs come in one order before and in the other after."""
        for first in self.links:
            counters = first.parts[first.plain_side].counters
            copy = {counter: t.variable(f"{counter.data}'") for counter in counters}
            old, new = ([substitute(term, copy) for term in first.order(side)] for side in (BEFORE, AFTER))
            domain = substitute(first.domain, copy)
            for second in self.links:
                swapped = precedes(old, second.order(BEFORE)) & precedes(second.order(AFTER), new)
                inverted = domain & second.domain & swapped
                if not is_impossible(self.facts, inverted):
                    return inverted
        return None
