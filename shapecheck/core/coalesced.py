"""Follows a coalesced loop as the nest that it stands for, so that no index needs a division."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import chain, islice

from shapecheck.core.certificates import nest_of
from shapecheck.core.conditions import Counter
from shapecheck.core.loop_summary import Iteration
from shapecheck.core.scope import Scope
from shapecheck.symbolic.indexing import ravel
from shapecheck.symbolic.tensors import SymbolicIndex
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


@dataclass(frozen=True)
class Nest:
    scope: Scope
    """Of its body."""
    digits: SymbolicIndex
    """Its counters."""
    extents: Vec[Term]
    iteration: SymbolicIndex
    """The loop's own counters, in terms of the digits."""


def nest_for(outside: Scope, trips: Vec[Term], body: Iteration) -> Nest | None:
    """None unless the body takes a counter apart by division."""
    terms = [
        *(condition.holds for condition in body.scope.log.defined),
        *(term for write in body.writes for term in (write.happens, write.element)),
    ]
    shapes = [nest_of(outside, each, terms) or [each.extent] for each in map(Counter, body.counters, trips)]
    extents = Vec.of(chain(*shapes))
    if len(extents) == len(trips):  # not mutated: it only saves time
        return None
    scope, digits = replace(outside.aside(), counts_digits=True).each(extents)
    remaining = iter(digits)
    iteration = Vec.of(ravel(list(islice(remaining, len(shape))), shape) for shape in shapes)
    return Nest(scope, digits, extents, iteration)
