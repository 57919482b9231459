"""Checks what a guesser hands in. A wrong guess costs a proof, and never gives one."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.core.conditions import Counter
from shapecheck.core.scope import Scope
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import mentions, substitute, subterms
from shapecheck.symbolic.terms import Term


def sole_writer(scope: Scope, counters: Sequence[Term], writes: Term) -> list[Term] | None:
    """Terms free of the counters, proved equal to them wherever `writes` holds in the scope."""
    guess = scope.run.guesser.writer(scope, counters, writes)
    if guess is None or mentions(guess, counters):
        return None
    facts = [*scope.facts, writes]
    claims = [t.eq(counter, term) for counter, term in zip(counters, guess, strict=True)]
    return guess if all(scope.run.oracle.proves(facts, claim) for claim in claims) else None


def last_writer(scope: Scope, counter: Term, writes: Term) -> Term | None:
    """A term free of the counter. If `writes` holds of any iteration, this is the last that it holds of."""
    guess = scope.run.guesser.last_writer(scope, counter, writes)
    if guess is None or mentions(guess, [counter]):
        return None
    claim = substitute(writes, {counter: guess}) & (counter <= guess)
    return guess if scope.run.oracle.proves([*scope.facts, writes], claim) else None


def nest_of(scope: Scope, counter: Counter, terms: Sequence[Term]) -> list[Term] | None:
    """The trip counts of a nest whose iterations, in row-major order, are those of the counter."""
    guess, trips = scope.run.guesser.nest(counter, terms), counter.extent
    if guess is None or not _symbols(guess) <= _symbols([trips]):
        return None
    nest_runs = t.all_of(count > 0 for count in guess)
    claim = t.implies(nest_runs | (trips > 0), nest_runs & t.eq(t.product(guess), trips))
    return guess if scope.run.oracle.proves(scope.facts, claim) else None


def _symbols(terms: Sequence[Term]) -> set[Term]:
    return {term for term in subterms(terms) if term.kind in (Kind.VARIABLE, Kind.CALL)}


def simplest(scope: Scope, value: Term) -> Term:
    """A simpler term if the scope's facts prove it equal, or else the same one."""
    return undivided(scope, _if_equal(scope, value, scope.run.guesser.simpler(scope, value)))


def undivided(scope: Scope, value: Term) -> Term:
    """Within a coalesced loop, a digit in place of each division that takes it out of the counter."""
    if not scope.counts_digits or scope.loop_indices is not None:
        return value
    return _if_equal(scope, value, scope.run.guesser.undivided(scope, value))


def _if_equal(scope: Scope, value: Term, guess: Term) -> Term:
    if guess is value:
        return value
    same = t.eq(t.specified(value), t.specified(guess)) & t.eq(value, guess)
    return guess if scope.run.oracle.proves(scope.facts, same) else value
