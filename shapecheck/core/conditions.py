"""What a program asks of its types and its inputs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from shapecheck import ir
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term


class Counter(Struct, frozen=True):
    """Ranges from 0 up to `extent`: an iteration of a loop, or a position on an axis."""

    variable: Term
    extent: Term


@dataclass(frozen=True)
class Condition:
    claim: Term
    reason: str
    path: Term = t.TRUE
    counters: tuple[Counter, ...] = ()
    """The claim is made for every value of these on the path, which includes their ranges."""
    op: ir.Op | None = field(default=None, compare=False)
    may_take_liberties: bool = False
    """Then it is never assumed: it may be false of the exact sums, and anything would follow from it."""

    @cached_property
    def holds(self) -> Term:
        return t.implies(self.path, self.claim)


@dataclass
class Log:
    """What a program asks of its types and its inputs."""

    legal: list[Condition] = field(default_factory=list)
    defined: list[Condition] = field(default_factory=list)
    limits: list[Term] = field(default_factory=list)
    """Outside these, an unrolled loop means nothing."""
    gaps: list[str] = field(default_factory=list)
    """What had to be left uninterpreted, in words."""
    has_opaque_loop: bool = False
    _by_counters: dict[tuple[Counter, ...], dict[Term, None]] = field(default_factory=dict, init=False)
    _indexed: int = field(default=0, init=False)

    def facts_under(self, counters: tuple[Counter, ...]) -> Iterable[Term]:
        """The distinct run-time conditions that have just these counters, and may be assumed."""
        for condition in self.defined[self._indexed :]:
            if not condition.may_take_liberties:
                self._by_counters.setdefault(condition.counters, {})[condition.holds] = None
        self._indexed = len(self.defined)
        return self._by_counters.get(counters, ())

    def extend(self, other: Log) -> None:
        self.legal += other.legal
        self.defined += other.defined
        self.limits += other.limits
        self.gaps += other.gaps
        self.has_opaque_loop |= other.has_opaque_loop
