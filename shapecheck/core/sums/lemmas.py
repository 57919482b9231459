"""What a match of two sums lets the rest of a proof use."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from msgspec import Struct

from shapecheck.core.sums.liberties import Liberties
from shapecheck.smt.elements import refines
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Definition, Folded, functions_in, is_fold
from shapecheck.symbolic.node import postorder
from shapecheck.symbolic.rewriting import conjuncts, substitute, subterms
from shapecheck.symbolic.tensors import where_specified
from shapecheck.symbolic.terms import Term


class Lemma(Struct, frozen=True):
    """Given the liberties, `after` refines `before` wherever `where` holds."""

    where: Term
    before: Term
    after: Term
    liberties: Liberties

    @property
    def formula(self) -> Term:
        return t.implies(self.where, refines(self.before, self.after))


def exact_formulas(lemmas: Sequence[Lemma]) -> list[Term]:
    """One that took a liberty may be false, as 0.0 == -0.0 is, and anything would follow from it."""
    return [lemma.formula for lemma in lemmas if not lemma.liberties]


def at_each_read(lemmas: Sequence[Lemma], claim: Term, counters: Collection[Term]) -> list[Lemma]:
    """A claim may name a matched sum in another way, such as row 0 where the lemma has row `i`."""
    calls = [each for each in subterms([claim]) if is_fold(each)]
    found = []
    for lemma in lemmas:
        found.append(lemma)
        matched = where_specified(lemma.after)
        for number, call in enumerate(calls if is_fold(matched) else ()):
            if call is not matched and call.data == matched.data:
                # The lemma holds in every iteration, and each read may meet it in another one.
                copy = {counter: t.variable(f"{counter.data}'{number}") for counter in counters}
                args = (substitute(each, copy) for each in matched.args)
                where = t.all_of([substitute(lemma.where, copy), *map(t.eq, call.args, args)])
                read = Folded.of(call)
                found.append(
                    Lemma(where, substitute(lemma.before, copy), read.results[read.number], lemma.liberties)
                )
    return found


def reaches_each_read(lemma: Lemma, claim: Term) -> bool:
    """Not if the claim reads the sum inside another fold, or reads only a piece of what was matched."""
    matched = where_specified(lemma.after)
    folds = _definitions_in([matched])
    # `at_each_read` finds the other calls of a fold, unless they are pieces of this one.
    is_whole = is_fold(matched) and Folded.of(matched).definition not in _definitions_in(matched.args)
    sides = lemma.before, lemma.after
    reached = {*map(where_specified, sides), *conjuncts([t.specified(side) for side in sides])}
    for call in filter(is_fold, postorder([claim], reached.__contains__)):
        own = Folded.of(call).definition
        if is_whole and own == Folded.of(matched).definition:
            continue
        if not folds.isdisjoint([own, *_definitions_in(own.fold.terms)]):
            return False
    return True


def _definitions_in(terms: Sequence[Term]) -> set[Definition]:
    return {function.fold[0] for function in functions_in(terms) if function.fold}


def with_liberties_taken(lemmas: Sequence[Lemma], after: Term) -> Term:
    """After, if each sum that was matched by a liberty came out as it does in before."""
    if not any(lemma.liberties for lemma in lemmas):
        return after
    replacements: dict[Term, Term] = {}
    for lemma in reversed(lemmas):
        # A sum that was matched exactly is replaced by itself, so that its formula still speaks of it.
        applies = lemma.where & t.specified(lemma.before) if lemma.liberties else t.FALSE
        for value in dict.fromkeys([lemma.after, where_specified(lemma.after)]):
            replacements[value] = t.ite(applies, lemma.before, replacements.get(value, value))
        for condition in conjuncts([t.specified(lemma.after)]):
            replacements[condition] = applies | replacements.get(condition, condition)
    return substitute(after, replacements)
