"""What is known at one point of a program while it is lifted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct, field, structs

from shapecheck import ir
from shapecheck.core.conditions import Counter, Log
from shapecheck.core.stops import TooMuchWork
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.tensors import SymbolicIndex, Value, in_bounds
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

if TYPE_CHECKING:  # Listing rules must not load Z3.
    from shapecheck.core.oracle import Oracle
    from shapecheck.core.recurrences.record import OpaqueLoop

_WORK_PER_OP = 40


class OpaqueCall(Struct):
    path: Term
    operands: Sequence[Value]
    results: list[Value]
    is_matched: bool = False
    is_defined: Term = t.TRUE


class Guesser(Protocol):
    """Search, as the core sees it. `core.certificates` checks each answer."""

    def writer(self, scope: Scope, counters: Sequence[Term], writes: Term) -> list[Term] | None: ...

    def last_writer(self, scope: Scope, counter: Term, writes: Term) -> Term | None: ...

    def nest(self, counter: Counter, terms: Sequence[Term]) -> list[Term] | None: ...

    def undivided(self, scope: Scope, value: Term) -> Term: ...

    def coordinates(self, address: Term, strides: Sequence[Term]) -> list[Term]: ...

    def pattern(
        self, first: Sequence[Term], second: Sequence[Term], position: Term
    ) -> tuple[Sequence[Term], Term] | None: ...

    def simpler(self, scope: Scope, value: Term) -> Term: ...


class Run(Struct):
    """What the two programs of a pair share while they are evaluated."""

    llvm: int
    oracle: Oracle
    guesser: Guesser
    unroll: int = 0
    """How many iterations to follow of a loop that has no summary. With 0 it is left opaque."""
    work_left: int = 30_000
    in_after: bool = False
    as_compiled: bool = False
    """Whether an op is undefined where compiled code traps, though MLIR gives it a result there."""
    after_may_trap: bool = False
    opaque_calls: dict[object, list[OpaqueCall]] = field(default_factory=dict)
    opaque_loops: list[OpaqueLoop] = field(default_factory=list)
    shared_depths: dict[Function, int] = field(default_factory=dict)
    """For an unknown that both programs may use, how many loops are around it.

    It depends on what those carry, though no term shows that.
    """
    unknowns_made: int = 0
    """How often an op was given unknown results, whose terms do not show what it read."""
    _numbers: Iterator[int] = field(default_factory=count)

    def name(self, stem: str) -> str:
        return f"{stem}!{next(self._numbers)}"

    def proves_refinement(self, facts: Sequence[Term], before: Term, after: Term) -> bool:
        """Before takes no liberty, or its conditions would rule out inputs on which it is defined."""
        return self.oracle.proves_refinement(facts, before, after, exactly=not self.in_after)

    def allow_for_op(self) -> None:
        self.work_left += _WORK_PER_OP

    def spend(self) -> None:
        self.work_left -= 1
        if self.work_left < 0:
            raise TooMuchWork
        self.oracle.check_time()


class Scope(Struct, frozen=True):
    run: Run
    log: Log
    outer_logs: tuple[Log, ...] = ()
    """Their run-time conditions may be assumed here: they are of before, or are checked earlier."""
    path: Term = t.TRUE
    counters: tuple[Counter, ...] = ()
    point: tuple[Term, ...] | None = None
    """Tells one execution of a region from the others. None outside any that repeats."""
    loop_indices: SymbolicIndex | None = None
    """Of the innermost `linalg.generic`."""
    counts_digits: bool = False
    """Within a coalesced loop that is followed as the nest that it stands for."""
    expanding: ir.Op | None = None
    """The op of the program whose expansion this is. It gets the blame."""

    @property
    def can_share(self) -> bool:
        """Whether an op here may get the unknown results of one at the same point of the other program.

        An element that is computed on demand belongs to neither, and a generic's accumulators are not seen.
        """
        return len(self.point or ()) == len(self.counters) and self.loop_indices is None

    def where(self, condition: Term) -> Scope:
        return structs.replace(self, path=self.path & condition)

    def aside(self) -> Scope:
        """With a log of its own, to be merged later or dropped."""
        return structs.replace(self, log=Log(), outer_logs=(*self.outer_logs, self.log))

    def on_demand(self, point: SymbolicIndex) -> Scope:
        """For computing an element later. The logs will have grown by then, so none may be assumed."""
        return structs.replace(self, log=Log(), outer_logs=()).at(point.items)

    def at(self, point: Sequence[Term]) -> Scope:
        return structs.replace(self, point=(*(self.point or ()), *point))

    def local_name(self, stem: str) -> str:
        """For what a region binds. Like regions get like names, so that their terms are shared.

        Where an element is computed on demand, its index may mention any such name, so a new one is made.
        """
        depth = len(self.counters)
        return f"{stem}@{depth}" if len(self.point or ()) == depth else self.run.name(stem)

    def local_index(self, stem: str, length: int) -> SymbolicIndex:
        name = self.local_name(stem)
        return Vec(length, lambda axis: t.variable(f"{name}.{axis}"))

    def count(self, extents: Vec[Term]) -> tuple[Scope, SymbolicIndex]:
        """The scope of what runs once for each index below `extents`, and that index."""
        index = self.local_index("i", len(extents))
        return structs.replace(self, counters=(*self.counters, *map(Counter, index, extents))).at(
            index.items
        ), index

    def each(self, extents: Vec[Term]) -> tuple[Scope, SymbolicIndex]:
        scope, index = self.count(extents)
        return scope.where(in_bounds(index, extents)), index

    @property
    def facts(self) -> list[Term]:
        """Oldest first, without those of the regions that have ended."""
        facts: list[Term] = []
        for log in (*self.outer_logs, self.log):
            for depth in range(len(self.counters) + 1):
                facts += log.facts_under(self.counters[:depth])
        return [*facts, self.path]
