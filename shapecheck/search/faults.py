"""Finds models: of before's conditions alone, or of a check that fails."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import Struct

from shapecheck.core.conditions import Condition, Counter
from shapecheck.core.problem import Problem
from shapecheck.results import Kind
from shapecheck.search.smallest import ModelFinder, Preferences
from shapecheck.smt.elements import refines
from shapecheck.smt.model import Model
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.rewriting import substitute
from shapecheck.symbolic.tensors import Scalar, shape_of
from shapecheck.symbolic.terms import Term

if TYPE_CHECKING:
    from shapecheck.concrete.differences import Position

_MAX_POINTS = 512
_MAX_VALUES_PER_COUNTER = 16


class Fault(Struct, frozen=True):
    """A model in which a check fails. It has yet to be replayed."""

    model: Model
    position: Position | None


def finder(
    problem: Problem, solver: Solver, formulas: Sequence[Term], numbers: Sequence[Term], small: bool = False
) -> ModelFinder:
    """Its models also satisfy the premises that have counters, at every point if these are few.

    A `small` one is much quicker on products, but misses the models in which their factors are large.
    """

    def broken(model: Model) -> list[Term]:
        found = (
            next((each for each in _points(schema, model) if not model.holds(each)), None)
            for schema in problem.schemas
        )
        return [each for each in found if each is not None]

    return ModelFinder(solver.small_query(formulas) if small else solver.query(formulas), numbers, broken)


def _points(schema: Condition, model: Model) -> Iterator[Term]:
    def assignments(counters: Sequence[Counter], chosen: dict[Term, Term]) -> Iterator[dict[Term, Term]]:
        if not counters:
            yield chosen
            return
        extent = model.number(substitute(counters[0].extent, chosen))
        for value in dict.fromkeys([*range(min(extent, _MAX_VALUES_PER_COUNTER)), max(extent - 1, 0)]):
            yield from assignments(counters[1:], {**chosen, counters[0].variable: t.integer(value)})

    return (
        substitute(schema.holds, chosen) for chosen in islice(assignments(schema.counters, {}), _MAX_POINTS)
    )


class FaultSearch:
    def __init__(
        self, problem: Problem, check: Kind, solver: Solver, preferences: Preferences, small: bool = False
    ) -> None:
        self._problem = problem
        self._check = check
        self._preferences = preferences
        self._formulas = problem.failure(check)
        self._finder = finder(problem, solver, self._formulas, preferences.numbers, small)

    def faults(self, assumptions: Sequence[Term], distinguished_by: Sequence[Term]) -> Iterator[Fault]:
        """Each is the smallest that differs from those before it in one of the given terms."""
        kept = list(assumptions)
        while (model := self._finder.find(kept)) is not None:
            model = self._finder.smallest(model, kept, self._preferences)
            # Evaluating them makes the model list the elements that they read.
            model.constant(t.all_of(self._formulas))
            yield Fault(model, self._position(model))
            fit = t.all_of(t.within(index + 2**63, 2**64) for index in self._indices())
            is_the_same = t.all_of(t.eq(term, model.constant(term)) for term in distinguished_by)
            kept.append(~is_the_same if model.holds(fit) else fit)

    def _indices(self) -> Iterator[Term]:
        """Those of the results. A model is of no use unless they fit in 64 bits."""
        for result in (*self._problem.before, *self._problem.after):
            is_index = isinstance(result, Scalar) and result.type.is_index
            yield from [result.at(shape_of(result))] if is_index else shape_of(result)

    def _position(self, model: Model) -> Position | None:
        if self._check != "value":
            return None
        inside = [each for each in self._problem.elements if model.holds(each.is_inside)]
        wrong = [each for each in inside if not model.holds(refines(each.before, each.after))] or inside
        return (wrong[0].number, tuple(map(model.number, wrong[0].index))) if wrong else None
