"""Guesses the nest that a loop was coalesced from, and the digits that its body takes apart."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from shapecheck.core.conditions import Counter
from shapecheck.core.scope import Scope
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.polynomials import divide
from shapecheck.symbolic.rewriting import mentions, rewrite, subterms
from shapecheck.symbolic.simplifier import Simplifier
from shapecheck.symbolic.terms import Term


def guess_nest(counter: Counter, terms: Sequence[Term]) -> list[Term] | None:
    """Trip counts, outermost first, from what the terms divide the counter by."""
    strides = {counter.variable: t.ONE}
    for term in subterms(terms):
        if term.kind is Kind.DIV:
            parts = t.monomials(term.args[0])[0]
            divided = [strides[part] for weight, part in parts if weight == 1 and part in strides]
            if divided:
                strides[term] = divided[0] * term.args[1]
    if len(strides) == 1:
        return None
    found = [each for each in dict.fromkeys(strides.values()) if _divides(each, counter.extent)]
    found = list(dict.fromkeys([counter.extent, *found, t.ONE]))
    ordered = sorted(found, key=lambda stride: sum(_divides(stride, other) for other in found))
    if len(ordered) < 3 or not all(_divides(inner, outer) for outer, inner in pairwise(ordered)):
        return None
    return [_quotient(outer, inner) for outer, inner in pairwise(ordered)]


def _quotient(dividend: Term, divisor: Term) -> Term:
    return divide(dividend, divisor)[0] if divisor.number is None else dividend // divisor


def _divides(divisor: Term, dividend: Term) -> bool:
    return _quotient(dividend, divisor) * divisor is dividend


def undivided(scope: Scope, value: Term) -> Term:
    """`(i * n + j) div n` is `i`, and so on for more digits."""
    counters = [counter.variable for counter in scope.counters]
    simplifier = Simplifier(partial(scope.run.oracle.proves, scope.facts))

    def step(term: Term) -> Term:
        return simplifier.quotient(*term.args) if term.kind is Kind.DIV and mentions(term, counters) else term

    return rewrite(value, step)
