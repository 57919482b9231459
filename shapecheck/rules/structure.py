"""The ranks, axes and cases that one run of a rule's function has chosen, and what it takes as given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field

from shapecheck.core.conditions import Condition, Log
from shapecheck.rules.choices import Chooser, NoMatch
from shapecheck.rules.misuse import Misuse
from shapecheck.search.clues import Clues
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term


@dataclass(frozen=True)
class SideCondition:
    """Where this fails, the rule's own code would stop with an error at a concrete rank."""

    claim: Term
    premises: tuple[Term, ...]
    """Those that came before it. A later one may mean something only because the claim holds."""


@dataclass
class Structure:
    chooser: Chooser
    rank_limit: int | None
    """None leaves ranks, permutations and selections of axes symbolic."""
    is_feasible: Callable[[Sequence[Term]], bool] = lambda premises: True
    """False only if they contradict each other."""

    folds: bool = False
    """Whether index arithmetic folds as `makeComposedFoldedAffineApply` does."""

    premises: Log = field(default_factory=Log)
    side_conditions: list[SideCondition] = field(default_factory=list)
    ranks: list[Term] = field(default_factory=list)
    """Those that the matcher was free to choose."""
    counts: list[Term] = field(default_factory=list)
    """The symbolic numbers of tiled or kept axes."""
    bijections: dict[str, Term] = field(default_factory=dict)
    """The name of each symbolic permutation, and how many axes it permutes."""
    givens: set[Term] = field(default_factory=set)
    """The premises that do not come from an op."""
    clues: Clues = field(default_factory=Clues)
    _names: set[str] = field(default_factory=set)

    @property
    def is_any_rank(self) -> bool:
        return self.rank_limit is None

    @property
    def rank(self) -> int:
        return max((rank.data for rank in self.ranks), default=0)

    @property
    def facts(self) -> list[Term]:
        return [each.holds for each in (*self.premises.legal, *self.premises.defined)]

    def unique(self, stem: str) -> str:
        name, number = stem, 1
        while name in self._names:
            number += 1
            name = f"{stem}{number}"
        self._names.add(name)
        return name

    def given(self, claim: Term, reason: str = "the match") -> None:
        """Narrows the match."""
        if claim is t.FALSE:
            raise NoMatch
        if claim is not t.TRUE:
            self.premises.legal.append(Condition(claim, reason))
            self.givens.add(claim)

    def fork(self, condition: Term) -> bool:
        """Goes on in one of the two cases. A later run takes the other."""
        if condition is t.TRUE or condition is t.FALSE:
            return condition is t.TRUE
        holds = self.chooser.choose((True, False))
        self.given(condition if holds else ~condition, "a case of the rule")
        if not self.is_feasible(self.facts):
            raise NoMatch
        return holds

    def expect(self, claim: Term, complaint: Callable[[], str]) -> None:
        """Something that the rule's own code relies on, such as an axis being in range."""
        if claim is t.TRUE:
            return
        if self.is_any_rank:
            self.side_conditions.append(SideCondition(claim, tuple(self.facts)))
        elif claim is t.FALSE or self.is_feasible([*self.facts, ~claim]):
            raise Misuse(complaint())


running: ContextVar[Structure] = ContextVar("running")


def current_structure() -> Structure:
    structure = running.get(None)
    if structure is None:
        raise Misuse("this works only inside a rule's function, while shapecheck runs it")
    return structure
