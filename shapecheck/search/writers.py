"""Guesses the one iteration that writes a given place."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from shapecheck.core.scope import Scope
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import mentions, split_by, substitute, subterms
from shapecheck.symbolic.terms import Term

_MAX_GUESSES = 12


def guess_writer(scope: Scope, counters: Sequence[Term], writes: Term) -> list[Term] | None:
    """Terms free of the counters, and equal to them wherever `writes` holds in the scope.

    Guesses come from the comparisons in `writes`. A quotient of a counter is solved for as if it
    were one itself, which undoes the delinearizing of a fused loop.
    """
    facts = [*scope.facts, writes]
    quotients = [term for term in subterms([writes]) if term.kind is Kind.DIV and term.args[0] in counters]

    @cache
    def is_negative(scale: Term) -> bool:
        return scale.data < 0 if scale.number is not None else scope.run.oracle.proves(facts, scale <= 0)

    solved: dict[Term, Term] = {}
    tried = set()
    progress = True
    while progress and not all(counter in solved for counter in counters):
        progress = False
        for unknown in [each for each in (*counters, *quotients) if each not in solved]:
            guesses = dict.fromkeys(iterations_near(substitute(writes, solved), unknown, is_negative))
            for guess in list(guesses)[:_MAX_GUESSES]:
                if mentions(guess, counters) or (unknown, guess) in tried:
                    continue
                tried.add((unknown, guess))
                if scope.run.oracle.proves(facts, t.eq(unknown, guess)):
                    solved[unknown], progress = guess, True
                    break
    return [solved[counter] for counter in counters] if all(each in solved for each in counters) else None


def iterations_near(writes: Term, unknown: Term, is_negative: Callable[[Term], bool]) -> Iterator[Term]:
    """The last value that a comparison allows, or the first; then those of interleaved and single writes."""
    bounds, interleaved = [], []
    for atom in subterms([writes]):
        if atom.kind not in (Kind.NONNEGATIVE, Kind.ZERO, Kind.DIV) or atom is unknown:
            continue
        scale, rest = split_by(atom.args[0], unknown)
        if scale is t.ZERO:
            continue
        if atom.kind is Kind.DIV:
            interleaved.append(rest % atom.args[1])
        elif is_negative(scale):
            bounds.append(rest // -scale)
        else:
            bounds.append(t.ceildiv(-rest, scale))
    yield from sorted(bounds, key=lambda guess: (guess.number is not None, len(subterms([guess]))))
    yield from (*interleaved, t.ZERO)
