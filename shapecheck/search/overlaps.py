"""Guesses the last of the iterations that write a given place."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, product

from shapecheck.core.scope import Scope
from shapecheck.search.writers import iterations_near
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import conjuncts, mentions, substitute, subterms
from shapecheck.symbolic.terms import Term

_MAX_CANDIDATES = 8
_MAX_CHOICES = 3


def guess_last_writer(scope: Scope, counter: Term, condition: Term) -> Term | None:
    """The end of the loop, or where a comparison stops holding. Failing that, the later of two such
    iterations, as a last tile that was moved back inside the tensor needs."""
    facts = [*scope.facts, condition]
    writes = t.all_of(part for part in conjuncts([condition]) if mentions(part, [counter]))
    (end,) = (each.extent - 1 for each in scope.counters if each.variable is counter)
    found = (
        guess
        for case in _cases(writes, counter)
        for guess in iterations_near(case, counter, lambda scale: scope.run.oracle.proves(facts, scale <= 0))
        if not mentions(guess, [counter])
    )
    candidates = list(dict.fromkeys([end, *found]))[:_MAX_CANDIDATES]

    def writes_at(guess: Term) -> Term:
        return substitute(writes, {counter: guess})

    guesses = [
        *candidates,
        *(t.minimum(end, each) for each in candidates[1:]),
        *(t.ite(writes_at(first), first, second) for first, second in combinations(candidates, 2)),
    ]
    proves = scope.run.oracle.proves
    return next((each for each in guesses if proves(facts, (counter <= each) & writes_at(each))), None)


def _cases(writes: Term, counter: Term) -> Iterator[Term]:
    """With one branch in place of each minimum and choice that hides the counter."""
    choices = [
        term for term in subterms([writes]) if term.kind in (Kind.MIN, Kind.ITE) and mentions(term, [counter])
    ][::-1][:_MAX_CHOICES]
    for branches in product(*(choice.args[-2:] for choice in choices)):
        yield reduce(lambda term, pair: substitute(term, dict([pair])), zip(choices, branches), writes)
