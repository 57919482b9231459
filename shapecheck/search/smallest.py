"""Finds the smallest model of some formulas."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec import Struct

from shapecheck.smt.model import Model
from shapecheck.smt.solver import FULL_BUDGET, QUICK_BUDGET, Answer, Query
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

# Nonlinear models are found quickly in a small box. The last box is the range of `index`.
_BOXES = (4, 16, 1 << 10, (1 << 63) - 1)

Refinement = Callable[[Model], Sequence[Term]]
"""Gives further facts that a model breaks, if there are any."""

_MAX_REFINEMENTS = 24


class Preferences(Struct, frozen=True):
    numbers: Sequence[Term]
    """Kept near zero."""
    wishes: Sequence[Term] = ()
    """Granted in order where possible, before the numbers are made small."""
    afterthoughts: Sequence[Term] = ()
    """Likewise, but afterwards."""


class ModelFinder:
    def __init__(self, query: Query, numbers: Sequence[Term], refine: Refinement = lambda model: ()) -> None:
        self.query = query
        self._numbers = numbers
        self._refine = refine

    def attempt(self, assumptions: Sequence[Term], budget: int = QUICK_BUDGET) -> Model | Answer:
        for _ in range(_MAX_REFINEMENTS):
            answer = self.query.check(assumptions, budget)
            if answer != "sat":
                return answer
            model = self.query.model()
            if not (broken := self._refine(model)):
                return model
            self.query.add(broken)
        return "unknown"

    def find(self, assumptions: Sequence[Term] = ()) -> Model | None:
        for limit in _BOXES:
            box = t.all_of((number >= -limit) & (number <= limit) for number in self._numbers)
            found = self.attempt([*assumptions, box], FULL_BUDGET // 4)
            if isinstance(found, Model):
                return found
            if found == "unsat" and box not in self.query.core([box]):
                break
        return None

    def smallest(self, model: Model, assumptions: Sequence[Term], preferences: Preferences) -> Model:
        """Improves on a model of the assumptions."""
        kept = list(assumptions)
        size = t.total(t.maximum(number, -number) for number in preferences.numbers)
        # Room for the wishes, without leaving the region in which models come quickly.
        kept.append(size <= 4 * (model.number(size) + len(preferences.numbers)))
        model = self.grant(model, kept, preferences.wishes)
        too_small = -1
        while too_small + 1 < model.number(size):
            middle = (too_small + model.number(size)) // 2
            found = self.attempt([*kept, size <= middle])
            if isinstance(found, Model) and found.number(size) <= middle:
                model = found
            else:
                too_small = middle
        kept.append(size <= model.number(size))
        return self.grant(model, kept, preferences.afterthoughts)

    def grant(self, model: Model, kept: list[Term], wishes: Sequence[Term]) -> Model:
        """Grants each wish in turn if it can, and adds it to `kept`. Tries all at once, then each half."""
        wanted = t.all_of(wishes)
        found = model if model.holds(wanted) else self.attempt([*kept, wanted])
        if isinstance(found, Model):
            kept.append(wanted)
            return found
        if len(wishes) > 1:
            model = self.grant(model, kept, wishes[: len(wishes) // 2])
            model = self.grant(model, kept, wishes[len(wishes) // 2 :])
        return model
