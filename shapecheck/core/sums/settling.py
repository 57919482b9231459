"""What the facts settle: quick proofs, and terms without the choices that are already made."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from shapecheck.smt.prover import Facts
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import is_fold
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import conjuncts, substitute, subterms
from shapecheck.symbolic.terms import Term


def follows(facts: Facts, goal: Term) -> bool:
    return facts.quickly_prove(goal) or (goal.nonlinear and facts.quickly_prove(facts.simplified(goal)))


def is_impossible(facts: Facts, condition: Term) -> bool:
    if facts.quickly_prove(~condition):
        return True
    if not condition.nonlinear:
        return False
    # The conditions with no division are the ones that let a division be simplified.
    narrowed = facts.assume(*(part for part in conjuncts([condition]) if not _divides_by_unknown(part)))
    return narrowed.quickly_prove(narrowed.simplified(~condition))


def _divides_by_unknown(term: Term) -> bool:
    return any(each.kind is Kind.DIV and each.args[1].number is None for each in subterms([term]))


def decided(facts: Facts, conditions: Iterable[Term]) -> dict[Term, Term]:
    """The truth of those conditions that the facts decide, and of the parts of those that hold."""
    found = {}
    for condition in dict.fromkeys(conditions):
        if facts.quickly_prove(condition):
            found.update(dict.fromkeys([condition, *conjuncts([condition])], t.TRUE))
        elif facts.quickly_prove(~condition):
            found[condition] = t.FALSE
    return found


def settled(facts: Facts, terms: Sequence[Term]) -> list[Term]:
    """Equal to the terms where the facts hold, with fewer choices between folds."""
    above_folds: set[Term] = set()
    conditions = []
    for term in subterms(terms):
        if is_fold(term) or not above_folds.isdisjoint(term.args):
            above_folds.add(term)
            if term.kind is Kind.ITE and term.args[0] not in above_folds:
                conditions.append(term.args[0])
    truths = decided(facts, conditions)
    return [substitute(term, truths) for term in terms]
