"""What one run of a rule's function has matched, required and built."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from shapecheck import ir
from shapecheck.ops.site import Condition, Log, Run, Scope
from shapecheck.rules.choices import Chooser, NoMatch
from shapecheck.rules.misuse import Misuse
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

if TYPE_CHECKING:
    from shapecheck.rules.numbers import Index
    from shapecheck.rules.values import Scalar, Tensor


@dataclass(frozen=True, eq=False)
class Application:
    """An op, with its fields as the rule gave them."""

    op: type[ir.Op]
    fields: dict[str, Any]
    result: Tensor | Scalar
    is_matched: bool


@dataclass(frozen=True)
class Guard:
    name: str
    claim: Term


@dataclass(frozen=True)
class SideCondition:
    """Where this fails, the rule's own code would stop with an error at a concrete rank."""

    claim: Term
    premises: tuple[Term, ...]
    """Those that came before it. A later one may mean something only because the claim holds."""


@dataclass
class Trace:
    run: Run
    chooser: Chooser
    rank_limit: int | None
    """None leaves ranks, permutations and selections of axes symbolic."""
    element: ir.ScalarType = ir.F32
    is_feasible: Callable[[Sequence[Term]], bool] = lambda premises: True
    """False only if they contradict each other."""

    premises: Log = field(default_factory=Log)
    obligations: Log = field(default_factory=Log)
    side_conditions: list[SideCondition] = field(default_factory=list)
    guards: list[Guard] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)

    tensors: list[Tensor] = field(default_factory=list)
    scalars: list[Scalar] = field(default_factory=list)
    indices: list[Index] = field(default_factory=list)
    """These three are the matched program's inputs. Indices are listed only at a concrete rank."""
    applications: list[Application] = field(default_factory=list)
    replacements: list[tuple[Tensor | Scalar, Tensor | Scalar]] = field(default_factory=list)

    ranks: list[Term] = field(default_factory=list)
    """Those that the matcher was free to choose."""
    counts: list[Term] = field(default_factory=list)
    """The symbolic numbers of tiled or kept axes."""
    bijections: dict[str, Term] = field(default_factory=dict)
    """The name of each symbolic permutation, and how many axes it permutes."""
    is_matching: bool = False
    has_built: bool = False
    _names: set[str] = field(default_factory=set)

    @property
    def is_any_rank(self) -> bool:
        return self.rank_limit is None

    @property
    def rank(self) -> int:
        return max((rank.data for rank in self.ranks), default=0)

    @property
    def scope(self) -> Scope:
        return Scope(self.run, self.premises if self.is_matching else self.obligations)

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


running: ContextVar[Trace] = ContextVar("running")


def current() -> Trace:
    trace = running.get(None)
    if trace is None:
        raise Misuse("this works only inside a rule's function, while shapecheck runs it")
    return trace
