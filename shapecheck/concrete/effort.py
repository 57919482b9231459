"""What a search for a fault has run so far."""

from __future__ import annotations

from shapecheck.concrete.machine import Budget
from shapecheck.ir import Inputs

_SEARCH_STEPS = 120_000


class Effort:
    """The runs of a search for a fault. Once it is spent, only the inputs that are given are run."""

    def __init__(self, most_steps: int = _SEARCH_STEPS) -> None:
        self._most_steps = most_steps
        self.budgets: list[Budget] = []
        self.compared: list[Inputs] = []
        """The given inputs on which both programs ran."""
        self.overflowed = False
        """Whether a given input was set aside because it needs an index past 64 bits."""

    @property
    def steps(self) -> int:
        return sum(budget.spent for budget in self.budgets)

    @property
    def is_spent(self) -> bool:
        return self.steps > self._most_steps
