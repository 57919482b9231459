"""Checks what a guesser hands in. A wrong guess costs a proof, and never gives one."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.core.scope import Scope
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.rewriting import mentions
from shapecheck.symbolic.terms import Term


def sole_writer(scope: Scope, counters: Sequence[Term], writes: Term) -> list[Term] | None:
    """Terms free of the counters, proved equal to them wherever `writes` holds in the scope."""
    guess = scope.run.guesser.writer(scope, counters, writes)
    if guess is None or mentions(guess, counters):
        return None
    facts = [*scope.facts, writes]
    claims = [t.eq(counter, term) for counter, term in zip(counters, guess, strict=True)]
    return guess if all(scope.run.oracle.proves(facts, claim) for claim in claims) else None


def simplest(scope: Scope, value: Term) -> Term:
    """A simpler term if the scope's facts prove it equal, or else the same one."""
    guess = scope.run.guesser.simpler(scope, value)
    return guess if guess is value or scope.run.oracle.proves(scope.facts, t.eq(value, guess)) else value
