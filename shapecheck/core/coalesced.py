"""Summarises a coalesced loop as the nest that it stands for, so that no index needs a division."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain, islice

from msgspec import structs

from shapecheck.core.certificates import nest_of
from shapecheck.core.conditions import Counter
from shapecheck.core.loop_summary import Carried, Iteration, Write, summarise, write_in
from shapecheck.core.op_site import Site
from shapecheck.core.scope import Scope
from shapecheck.symbolic.indexing import ravel
from shapecheck.symbolic.tensors import SymbolicIndex, Value, in_bounds
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

Step = Callable[[Scope, SymbolicIndex, Sequence[Carried]], Sequence[Write] | None]
"""Evaluates the body of a loop at an iteration."""


def summarise_as_nest(
    site: Site, trips: Vec[Term], body: Iteration, step: Step, may_fold: bool
) -> list[Value] | None:
    """None unless the body takes a counter apart by division.

    Iterations that `may_fold` run in order, and become one loop inside another. Any others keep all their
    counters in one loop, where each is checked against every other.
    """
    counters = map(Counter, body.counters, trips)
    shapes = [nest_of(site.scope, counter, body.terms) or [counter.extent] for counter in counters]
    all_extents = list(chain(*shapes))
    if len(all_extents) == len(trips):  # not mutated: it only saves time
        return None

    def iteration(digits: Sequence[Term]) -> SymbolicIndex:
        remaining = iter(digits)
        return Vec.of(ravel(list(islice(remaining, len(shape))), shape) for shape in shapes)

    def loop(site: Site, outer_digits: Sequence[Term], inits: Sequence[Value]) -> list[Value] | None:
        extents = Vec.of(all_extents[len(outer_digits) :][: 1 if may_fold else None])
        scope, own = structs.replace(site.scope.aside(), counts_digits=True).each(extents)
        carried = [Carried(scope, init, f"carried{number}") for number, init in enumerate(inits)]
        digits = [*outer_digits, *own]
        if len(digits) == len(all_extents):
            writes = step(scope, iteration(digits), carried)
        else:
            inner = loop(site.within(scope), digits, [each.value for each in carried])
            writes = None if inner is None else list(map(write_in, inner, carried))
        if writes is None:
            return None
        level = Iteration(scope, own, in_bounds(own, extents), carried, writes)
        results = summarise(site, level, extents if may_fold else None)
        if results is not None:
            site.scope.log.extend(scope.log)
        return results

    return loop(site, (), [each.init for each in body.carried])
