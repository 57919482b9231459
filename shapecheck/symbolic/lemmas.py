"""Formulas that are true of all integers, and that the solver is given beside a query."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from functools import lru_cache

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.rewriting import split_by, subterms
from shapecheck.symbolic.terms import Term

_MAX_CONSTANTS = 4
_SMALL_FACTORS = range(-2, 7)


def definition(term: Term) -> Term:
    """What gives meaning to a term that reaches the solver as an uninterpreted call."""
    if term.kind is Kind.DIV and term.args[1].number is None:
        return _quotient(term)
    return t.all_of(_properties(term, term.data)) if term.kind is Kind.CALL else t.TRUE


def _properties(call: Term, function: Function) -> Iterator[Term]:
    if function.bounds:
        yield (call >= function.bounds[0]) & (call <= function.bounds[1])
    if function.fact:
        yield function.fact(call)
    if function.commutative:
        yield t.eq(call, t.make(Kind.CALL, function, call.args[::-1], call.boolean))
    if function.meaning and (exact := function.meaning(*call.args)) is not None:
        yield t.eq(call, exact)
    elif function.meaning and len(call.args) == 1 and (at_zero := function.meaning(t.ZERO)) is not None:
        # The other program may hold this call already folded, where an axis has size 1.
        yield t.implies(t.eq(call.args[0], 0), t.eq(call, at_zero))
    if function.inverse and call.args[0].kind is not Kind.GROUP:
        # Built raw, since `t.call` would cancel the pair. The group stops this rule from repeating.
        image = t.make(Kind.GROUP, None, (call,))
        yield t.eq(t.make(Kind.CALL, function.inverted(), (image,)), call.args[0])


def at_constants(term: Term) -> list[Term]:
    """What each call in the term is where its operands take a constant branch, such as a padding value."""
    constants: dict[Term, list[Term]] = {}
    lemmas = []
    for node in subterms([term]):
        found = [node] if node.kind is Kind.NUMBER else []
        if node.kind is Kind.ITE:
            found = [*constants[node.args[1]], *constants[node.args[2]]]
        elif node.kind is Kind.CALL and node.data.meaning:
            for args in itertools.product(
                *(dict.fromkeys([arg, t.ZERO, *constants[arg]]) for arg in node.args)
            ):
                if (value := node.data.meaning(*args)) is not None:
                    lemmas.append(t.implies(t.all_of(map(t.eq, node.args, args)), t.eq(node, value)))
                    found += [value] * (value.kind is Kind.NUMBER)
        constants[node] = list(dict.fromkeys(found))[:_MAX_CONSTANTS]
    return lemmas


@lru_cache(maxsize=8192)
def _quotient(quotient: Term) -> Term:
    dividend, divisor = quotient.args
    remainder = dividend - quotient * divisor
    return (
        t.implies(divisor > 0, t.within(remainder, divisor))
        & t.implies(divisor < 0, t.within(-remainder, -divisor))
        & t.implies(t.eq(divisor, 0), t.eq(quotient, 0))
    )


@lru_cache(maxsize=8192)
def multiples(product: Term, factor: Term) -> Term:
    """Unlike the rest here, an assumption: that the factor is small. Gives the product for each value."""
    rest = split_by(product, factor)[0]
    cases = [t.implies(t.eq(factor, value), t.eq(product, rest * value)) for value in _SMALL_FACTORS]
    return t.all_of([t.any_of(t.eq(factor, value) for value in _SMALL_FACTORS), *cases])
