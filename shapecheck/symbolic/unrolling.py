"""Writes folds out step by step, where their extents are known."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from math import prod

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Definition, Folded, in_place_of, is_fold
from shapecheck.symbolic.rewriting import rewrite, substitute
from shapecheck.symbolic.terms import Term


class Unroller:
    """Writes out the folds whose extents are constants, for as long as the steps last."""

    def __init__(self, steps: int, known: Callable[[Term], Term] = lambda term: term) -> None:
        """`known` may put a constant in the place of a subterm."""
        self._steps_left = steps
        self._known = known
        self._done: dict[Term, Term] = {}
        self._results: dict[tuple[Definition, tuple[Term, ...]], list[Term] | None] = {}

    def __call__(self, term: Term) -> Term:
        return rewrite(term, self._step, self._done)

    def _step(self, term: Term) -> Term:
        if not is_fold(term):
            return self._known(term)
        call = Folded.of(term)
        key = (call.definition, call.args)
        if key not in self._results:
            self._results[key] = self._unrolled(call)
        results = self._results[key]
        return term if results is None else in_place_of(term, results)

    def _unrolled(self, call: Folded) -> list[Term] | None:
        # The arguments are put in together with the point, so they may mention any name.
        fold, held = call.definition.fold, call.inits
        given = dict(zip(call.definition.parameters, call.args[2 * len(held) :]))
        extents = [self(substitute(extent, given)).number for extent in fold.extents]
        counts = [max(extent, 0) for extent in extents if extent is not None]
        if len(counts) < len(extents) or prod(counts) > self._steps_left:
            return None
        self._steps_left -= prod(counts)
        for point in product(*map(range, counts)) if all(counts) else ():
            here = {**given, **dict(zip(fold.counters, map(t.integer, point)))}
            for accumulator, element in zip(fold.accumulators, held):
                here.update(accumulator.holding(element))
            is_visited = self(substitute(fold.domain, here))
            if is_visited is not t.FALSE:
                stepped = [self(substitute(step, here)) for step in fold.steps]
                held = [t.ite(is_visited, new, old) for new, old in zip(stepped, held)]
        return held
