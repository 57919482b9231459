"""The obligations on which one sum, or one fold in fixed order, refines another."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import filterfalse, product

from msgspec import Struct, field

from shapecheck.core.sums.liberties import Liberties, Liberty
from shapecheck.core.sums.pairing import AFTER, BEFORE, Link, Pairing, Reindexing
from shapecheck.core.sums.parts import Part
from shapecheck.core.sums.settling import decided, is_impossible
from shapecheck.core.sums.summands import Summands
from shapecheck.smt.elements import refines
from shapecheck.smt.prover import Facts
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import has_folds
from shapecheck.symbolic.lemmas import at_constants
from shapecheck.symbolic.node import Monoid
from shapecheck.symbolic.rewriting import conjuncts, mentions, substitute, variables_in
from shapecheck.symbolic.terms import Term


class Match(Struct):
    """One attempt, under some facts."""

    facts: Facts
    reindexings: Callable[[Part, Part], Iterable[Reindexing]]
    refinement: Callable[[Facts, Term, Term], Liberties | None]
    """Proves that a term refines another, with the liberties that it gives."""
    fails_where: Callable[[Facts], None]
    """Is told of each obligation that was not proved."""
    allowed: Liberties
    used: set[Liberty] = field(default_factory=set)
    _agree_everywhere: dict[tuple[Part, tuple[Term, ...]], bool] = field(default_factory=dict)

    def of_sums(self, monoid: Monoid, sides: tuple[Summands, Summands]) -> bool:
        pairing = self._paired(sides[BEFORE].parts, sides[AFTER].parts)
        is_fused = any(part.is_fused for side in sides for part in side.parts)
        for side in (BEFORE, AFTER):
            absorbed = [] if is_fused else _absorbed(monoid, sides[1 - side].parts)
            for part, unpaired in pairing.left_over(side):
                if not self._adds_nothing(monoid, side, part, unpaired, absorbed):
                    return False
        if not monoid.rounds:
            return True
        if any(side.is_regrouped for side in sides) or not self._keeps_order(pairing):
            self.used.update([Liberty.REORDER, *[Liberty.FUSE] * is_fused])
        if Liberty.FUSE not in self.used and not all(map(self._rounds_alike, pairing.links)):
            self.used.add(Liberty.FUSE)
        return self.used <= self.allowed

    def of_steps(self, held: Sequence[Sequence[Term]], sides: Sequence[Sequence[Part]]) -> bool:
        """After's `held` refines before's, and must still do so after each step of either or of both."""
        pairing = self._paired(sides[BEFORE], sides[AFTER], variables_in(held[AFTER]))
        for side in (BEFORE, AFTER):
            for part, unpaired in pairing.left_over(side):
                old, new = (part.terms, held[AFTER]) if side == BEFORE else (held[BEFORE], part.terms)
                if not self._holds_at(unpaired, t.all_of(map(refines, old, new))):
                    return False
        return self._keeps_order(pairing)

    def all_refine(self, facts: Facts, before: Sequence[Term], after: Sequence[Term]) -> bool:
        used: set[Liberty] = set()
        for old, new in zip(before, after):
            liberties = self.refinement(facts, old, new)
            if liberties is None:
                return False
            used |= liberties
        self.used |= used
        return True

    def _paired(self, before: Sequence[Part], after: Sequence[Part], held: Sequence[Term] = ()) -> Pairing:
        pairing = Pairing(self.facts, (self._live(before), self._live(after)), held)
        for (first, old), (second, new) in product(*map(enumerate, pairing.sides)):
            for reindexing in self.reindexings(old, new):
                link = Link((first, second), (old, new), reindexing)
                if not is_impossible(self.facts, link.domain) and pairing.admits(link) and self._agrees(link):
                    pairing.links.append(link)
                    break
        return pairing

    def _live(self, parts: Sequence[Part]) -> list[Part]:
        """Without the conditions that the facts settle for a whole part at once."""
        live = []
        for part in parts:
            is_counted = partial(mentions, wanted=part.counters)
            fixed = t.all_of(filterfalse(is_counted, conjuncts([part.domain])))
            truths = decided(self.facts, [fixed])
            if truths.get(fixed) is not t.FALSE:
                live.append(replace(part, domain=substitute(part.domain, truths)))
        return live

    def _agrees(self, link: Link) -> bool:
        before, after = link.parts
        if has_folds(after.terms):
            # The pieces of a peeled sum have one term, whose own sums are best matched only once.
            key = before, tuple(link.seen_from(BEFORE, term) for term in after.terms)
            if key not in self._agree_everywhere:
                self._agree_everywhere[key] = self.all_refine(
                    self.facts.assume(before.domain), before.terms, key[1]
                )
            if self._agree_everywhere[key]:
                return True
        return self.all_refine(self.facts.assume(link.domain), link.terms(BEFORE), link.terms(AFTER))

    def _rounds_alike(self, link: Link) -> bool:
        """Two products that are equal once rounded, such as 0.1 * 10 and 1 * 1, may differ before that."""
        old, new = (part.unrounded for part in link.parts)
        if old is None or new is None:
            return old is new
        before, after = ([link.seen_from(link.plain_side, each)] for each in (old, new))
        return self.all_refine(self.facts.assume(link.domain), before, after)

    def _adds_nothing(
        self, monoid: Monoid, side: int, part: Part, unpaired: Term, absorbed: Sequence[Part]
    ) -> bool:
        def is_one_of(values: Iterable[Part]) -> Term:
            pairs = [(each.domain, (*part.terms, *each.terms)) for each in values]
            return t.any_of(where & refines(terms[side], terms[1 - side]) for where, terms in pairs)

        if part.is_fused:
            self.used.add(Liberty.FUSE)
        exact = is_one_of([*(Part((t.integer(each),)) for each in monoid.identities), *absorbed])
        if monoid.other_zero is None or Liberty.PAD_WITH_ZERO not in self.allowed:
            return self._holds_at(unpaired, exact)
        if not self._proves_at(unpaired, exact):
            self.used.add(Liberty.PAD_WITH_ZERO)
        return self._holds_at(unpaired, exact | is_one_of([Part((t.integer(monoid.other_zero),))]))

    def _keeps_order(self, pairing: Pairing) -> bool:
        inverted = pairing.inversion()
        if inverted is not None:
            self.fails_where(self.facts.assume(inverted))
        return inverted is None

    def _proves_at(self, where: Term, goal: Term) -> bool:
        return self.facts.assume(where, *at_constants(goal)).prove(goal)

    def _holds_at(self, where: Term, goal: Term) -> bool:
        holds = self._proves_at(where, goal)
        if not holds:
            self.fails_where(self.facts.assume(where, ~goal))
        return holds


def _absorbed(monoid: Monoid, others: Sequence[Part]) -> list[Part]:
    """The single terms that change a sum only the first time: any in a maximum, and 0.0 in a float sum."""
    return [
        part
        for part in others
        if not part.counters
        and (
            monoid.is_idempotent
            or (monoid.other_zero is not None and part.terms[0].number == monoid.other_zero)
        )
    ]
