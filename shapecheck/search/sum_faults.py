"""Finds the inputs on which two sums that were not lined up may differ.

A fault in a tiled sum often shows only past a whole tile, so no short unrolling would meet it. The
obligation that failed says where to look.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice

from shapecheck.core.problem import Elements, Problem
from shapecheck.core.sums.refinement import Misses
from shapecheck.search.faults import Fault
from shapecheck.search.smallest import ModelFinder, Preferences
from shapecheck.search.weights import reads_a_changed_weight
from shapecheck.smt.elements import refines
from shapecheck.smt.model import Model
from shapecheck.smt.solver import QUICK_BUDGET, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Folded, has_folds, is_fold
from shapecheck.symbolic.rewriting import subterms
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.unrolling import Unroller

_MAX_OBLIGATIONS = 6
_MAX_LOOPS = 6
_MAX_UNROLLED_STEPS = 256


class SumFaultSearch:
    def __init__(self, problem: Problem, element: Elements, solver: Solver, preferences: Preferences) -> None:
        self._problem = problem
        self._element = element
        self._solver = solver
        self._preferences = preferences

    def faults(self, misses: Misses) -> Iterator[Fault]:
        """Smallest first. They come again with contents that the solver chose, if it can."""
        obligations = list(dict.fromkeys(t.all_of(each.formulas) for each in misses.obligations))
        suspects = [*obligations[: _MAX_OBLIGATIONS - 2], *obligations[-2:], t.TRUE]
        loops = islice(_later_points([self._element.after, self._element.before], count()), _MAX_LOOPS)
        seen: dict[tuple[int, ...], Model] = {}
        weight = reads_a_changed_weight(self._element)
        for group in ([] if weight is t.FALSE else [weight], suspects, loops):
            models = filter(None, map(self._smallest, dict.fromkeys(group)))
            for model in sorted(models, key=self._size):
                key = tuple(map(model.number, (*self._preferences.numbers, *self._element.index)))
                if seen.setdefault(key, model) is model:
                    yield self._fault(model)
        for model in sorted(seen.values(), key=self._size):
            if filled := self._with_contents(model):
                yield self._fault(filled)

    def _size(self, model: Model) -> tuple[bool, int]:
        numbers = [abs(model.number(each)) for each in self._preferences.numbers]
        return not all(numbers), sum(numbers)

    def _fault(self, model: Model) -> Fault:
        return Fault(model, (self._element.number, tuple(map(model.number, self._element.index))))

    def _smallest(self, suspect: Term) -> Model | None:
        formulas = [*self._problem.facts, self._element.is_inside, suspect]
        # What before needs at each point of its loops is left to the replay: checking it here costs more.
        query = self._solver.small_query if any(each.nonlinear for each in formulas) else self._solver.query
        search = ModelFinder(query(formulas), self._preferences.numbers)
        model = search.find()
        if model is not None:
            model = search.smallest(model, [], self._preferences)
            # Evaluating them makes the model list the elements that they read.
            model.constant(t.all_of(formulas))
        return model

    def _with_contents(self, model: Model) -> Model | None:
        """At given sizes the sums can be written out, and an overflow or a tie can be solved for."""
        fixed = {each: model.constant(each) for each in (*self._preferences.numbers, *self._element.index)}
        unroll = Unroller(_MAX_UNROLLED_STEPS, lambda term: fixed.get(term, term))
        differs = ~refines(unroll(self._element.before), unroll(self._element.after))
        if has_folds([differs]):
            return None
        query = self._solver.query([*self._problem.facts, *(t.eq(*pair) for pair in fixed.items()), differs])
        if query.check(budget=QUICK_BUDGET) != "sat":
            return None
        filled = query.model()
        filled.constant(t.all_of([differs, *self._problem.facts]))
        return filled


def _later_points(terms: Sequence[Term], numbers: Iterator[int]) -> Iterator[Term]:
    """For each loop of each fold, that it gets past its first point."""
    for call in subterms(terms):
        if is_fold(call) and not call.boolean:
            fold = Folded.of(call).opened(f"later#{next(numbers)}")
            yield from (fold.domain & (counter > 0) for counter in fold.counters)
            yield from (fold.domain & inner for inner in _later_points(fold.steps, numbers))
