"""Proves that one element refines another, where either may have folds anywhere inside it.

Each outermost fold of one is matched with its counterpart in the other. That gives lemmas, with which
the folds can stay the uninterpreted calls that they are. Matching two folds compares their terms in the
same way, so layer after layer is proved from the inside out.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import Protocol

from msgspec import Struct, field, structs

from shapecheck.core.sums.lemmas import (
    Lemma,
    at_each_read,
    exact_formulas,
    reaches_each_read,
    with_liberties_taken,
)
from shapecheck.core.sums.liberties import NONE, Liberties
from shapecheck.core.sums.matching import Match
from shapecheck.core.sums.pairing import Reindexing
from shapecheck.core.sums.parts import Part
from shapecheck.core.sums.roots import Root, Roots
from shapecheck.core.sums.settling import follows, is_impossible, settled
from shapecheck.core.sums.steps import Unchainer, companions
from shapecheck.core.sums.theorems import Theorem
from shapecheck.smt.elements import prove_refinement, refines
from shapecheck.smt.prover import Facts
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Accumulator, has_folds, is_fold
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.rewriting import subterms
from shapecheck.symbolic.tensors import where_specified
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.unrolling import Unroller

_STEM = "sum#"
_MAX_FAILED_MATCHES = 24
_MAX_UNROLLED_STEPS = 64
_LONG_SUMS = 200
"""In subterms."""


class SumGuesser(Protocol):
    def counterparts(self, before: Sequence[Root], after: Sequence[Root]) -> Iterator[tuple[Root, Root]]:
        """The pairs that may be equal, likeliest first."""

    def reindexings(self, before: Part, after: Part) -> Iterator[Reindexing]:
        """The ways in which the points of two parts may line up, likeliest first."""


class Misses(Struct):
    """What a proof could not show."""

    obligations: list[Facts] = field(default_factory=list)
    """Each is true where an obligation fails."""
    sums: list[tuple[Root, Root]] = field(default_factory=list)
    """That were not lined up, innermost first."""


class Refiner:
    def __init__(self, guesser: SumGuesser, allowed: Liberties) -> None:
        self._guesser = guesser
        self._allowed = allowed
        self._numbers = count()
        self._theorems: dict[object, list[Theorem]] = {}
        self.used = NONE
        """By all the proofs so far."""
        self.misses = Misses()
        """Of the last attempt."""

    @cached_property
    def exact(self) -> Refiner:
        """One that takes no liberty."""
        return Refiner(self._guesser, NONE)

    def proves(self, facts: Facts, before: Term, after: Term) -> bool:
        self._numbers, self.misses = count(), Misses()
        liberties = self._refinement(facts, before, after)
        self.used |= liberties or NONE
        return liberties is not None

    def _new_name(self) -> str:
        return f"{_STEM}{next(self._numbers)}"

    def _refinement(self, facts: Facts, before: Term, after: Term) -> Liberties | None:
        """The liberties that a proof took, or None if there is no proof."""
        if before is after:
            return NONE
        if not has_folds([before, after]):
            found = NONE if prove_refinement(facts, before, after) else None
        else:
            found = self._with_folds(facts.assume(t.specified(before)), *settled(facts, [before, after]))
        if found is None:
            self._fails_where(facts.assume(~refines(before, after)))
        return found

    def proves_claim(self, facts: Facts, claim: Term) -> bool:
        """Of after, such as that a sum is not 0, from what is known of the sums of before."""
        return all(self.proves_together([(facts, claim)]))

    def proves_together(
        self, claims: Sequence[tuple[Facts, Term]], counters: Collection[Term] = ()
    ) -> Iterator[bool]:
        """Whether each claim follows from its facts, with the liberties that any of them takes."""
        found = [self._lemmas_on(facts, claim) for facts, claim in claims]
        taken = [
            structs.replace(lemma, where=t.all_of([lemma.where, *facts.formulas]))
            for (facts, _), lemmas in zip(claims, found)
            for lemma in lemmas
            if lemma.liberties
        ]
        for (facts, claim), lemmas in zip(claims, found):
            loosened = with_liberties_taken(at_each_read(taken, claim, counters), claim)
            is_consistent = all(reaches_each_read(lemma, claim) for lemma in taken)
            holds = is_consistent and facts.assume(*exact_formulas(lemmas)).prove(loosened)
            self.used = self.used.union(*(lemma.liberties for lemma in taken if holds))
            yield holds

    def _lemmas_on(self, facts: Facts, claim: Term) -> list[Lemma]:
        if facts.quickly_prove(claim):
            return []
        self._numbers, self.misses = count(), Misses()
        known = t.all_of(each for each in facts.formulas if has_folds([each]))
        return list(self._lemmas(facts, known, claim))

    def _fails_where(self, facts: Facts) -> None:
        self.misses.obligations.append(facts)

    def _with_folds(self, facts: Facts, before: Term, after: Term) -> Liberties | None:
        old, new = ({each.data for each in subterms([side]) if is_fold(each)} for side in (before, after))
        if (
            old & new  # not mutated: it only saves a query
            and follows(facts, refines(before, after))
        ):
            return NONE
        found = self._by_lemmas(facts, before, after, self._lemmas(facts, before, after))
        if found != NONE:
            unroll = Unroller(_MAX_UNROLLED_STEPS)
            flat = unroll(before), unroll(after)
            # Z3 can take minutes to find that two long sums which wrap around do differ.
            if found is None and not has_folds(flat) and len(subterms(flat)) > _LONG_SUMS:
                facts.prover.expect_hard_question()
            if (
                not has_folds(flat)  # not mutated: it only saves a query
                and follows(facts, refines(*flat))
            ):
                return NONE
        return found

    def _by_lemmas(
        self, facts: Facts, before: Term, after: Term, proved: Iterator[Lemma]
    ) -> Liberties | None:
        lemmas = []
        for lemma in proved:
            if lemma.formula is refines(before, after):
                return lemma.liberties
            lemmas.append(lemma)
        known = facts.assume(*exact_formulas(lemmas))
        holds = prove_refinement(known, before, with_liberties_taken(lemmas, after))
        return NONE.union(*(lemma.liberties for lemma in lemmas)) if holds else None

    def _lemmas(self, facts: Facts, before: Term, after: Term) -> Iterator[Lemma]:
        old, new = Roots(before, facts, self._new_name, False), Roots(after, facts, self._new_name, True)
        matched: dict[Root, Term] = {}
        for pair in self._guesser.counterparts(old.against(new), new.against(old)):
            where = pair[0].path & pair[1].path
            # Arithmetic outside a reduction has no liberties, so two sums that are written out need no lemma.
            is_needed = t.any_of(~matched.get(root, t.FALSE) for root in pair if root.origins)
            if is_impossible(facts, where & is_needed) or len(self.misses.sums) > _MAX_FAILED_MATCHES:
                continue
            liberties = self._remembered_match(facts.assume(where), *pair)
            if liberties is None:
                self.misses.sums.append(pair)
            else:
                matched.update({root: matched.get(root, t.FALSE) | where for root in pair})
                yield Lemma(where, pair[0].element, pair[1].element, liberties)

    def _remembered_match(self, facts: Facts, before: Root, after: Root) -> Liberties | None:
        elements = before.element, after.element
        if before.element is after.element:
            return NONE
        theorems = self._theorems.setdefault((before.origins, after.origins), [])
        for theorem in theorems:
            if theorem.applies(facts, elements, lambda variable: variable.data.startswith(_STEM)):
                return theorem.liberties
        liberties = self._match(facts, before, after)
        if liberties is not None:
            theorems.append(Theorem(facts.formulas, elements, liberties))
        return liberties

    def _match(self, facts: Facts, before: Root, after: Root) -> Liberties | None:
        if before.summands is None or after.summands is None or before.combiner != after.combiner:
            return self._as_steps(facts, before.element, after.element)
        assert before.combiner is not None and before.combiner.monoid is not None
        monoid, sides = before.combiner.monoid, (before.summands, after.summands)
        if monoid.rounds and any(side.is_regrouped for side in sides):
            # Both may group their terms alike, and then no liberty is needed.
            as_written = self._as_written(facts, before.element, after.element)
            if as_written is not None:
                return as_written
        match = self._attempt(facts)
        if not match.of_sums(monoid, sides):
            return None
        # In a branch where neither side has a fold the additions are plain ones, which take no liberty.
        plain = ~t.any_of(side.reduces for side in sides)
        if not (match.used and monoid.rounds) or is_impossible(facts, plain):
            return frozenset(match.used)
        there, terms = facts.assume(plain), (side.single_terms for side in sides)
        within_terms = self._by_operands(there, before.element, after.element, terms)
        return None if within_terms is None else within_terms | match.used

    def _as_written(self, facts: Facts, before: Term, after: Term) -> Liberties | None:
        old, new = where_specified(before), where_specified(after)
        if is_fold(old) or not (old.kind is new.kind is Kind.CALL and old.data == new.data):
            return self._as_steps(facts, before, after)
        return self._by_operands(facts, before, after, (old.args, new.args))

    def _by_operands(
        self, facts: Facts, before: Term, after: Term, operands: Iterable[Sequence[Term]]
    ) -> Liberties | None:
        """Only the sums inside each side's operands are matched. What combines those stays as it is."""
        old, new = (t.call(Function("operands"), *each) for each in operands)
        return self._by_lemmas(facts, before, after, self._lemmas(facts, old, new))

    def _attempt(self, facts: Facts) -> Match:
        return Match(facts, self._guesser.reindexings, self._refinement, self._fails_where, self._allowed)

    def _as_steps(self, facts: Facts, before: Term, after: Term) -> Liberties | None:
        (old, position), (new, same_position) = companions(facts, before), companions(facts, after)
        if (len(old), position) != (len(new), same_position):
            return None
        now, anything = ([Accumulator(self._new_name(), None) for _ in old] for _ in range(2))
        held = (
            [each.element for each in now],
            [t.ite(*each.variables, other.element) for each, other in zip(now, anything)],
        )
        sides = [Unchainer(facts, own, self._new_name)(elements) for own, elements in zip(held, (old, new))]
        if not all(side.origins for side in sides):  # not mutated: it only ends the descent
            return None
        match = self._attempt(facts)
        holds = match.all_refine(facts, sides[0].start, sides[1].start) and match.of_steps(
            held, [side.parts for side in sides]
        )
        return frozenset(match.used) if holds else None
