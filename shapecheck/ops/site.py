"""Where an op is applied, and where its conditions go."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Protocol

from shapecheck import ir
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import (
    Index,
    Scalar,
    Size,
    Tensor,
    TensorType,
    Type,
    Value,
    in_bounds,
    same_type,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

_WORK_PER_OP = 40


class Illegal(Exception):
    """An op breaks MLIR's verifier, whatever its sizes."""

    def __init__(self, op: ir.Op | None, reason: str) -> None:
        super().__init__(reason)
        self.op = op
        self.reason = reason


class NotModelled(Exception):
    def __init__(self, op: ir.Op | None, reason: str) -> None:
        super().__init__(reason)
        self.op = op
        self.reason = reason


class TooMuchWork(Exception):
    """An element depends on too many others to be written down."""


@dataclass(frozen=True)
class Counter:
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
        """The distinct run-time conditions that have just these counters."""
        for condition in self.defined[self._indexed :]:
            self._by_counters.setdefault(condition.counters, {})[condition.holds] = None
        self._indexed = len(self.defined)
        return self._by_counters.get(counters, ())

    def extend(self, other: Log) -> None:
        self.legal += other.legal
        self.defined += other.defined
        self.limits += other.limits
        self.gaps += other.gaps
        self.has_opaque_loop |= other.has_opaque_loop


@dataclass(frozen=True)
class Arithmetic:
    """An elementwise op, apart from its operands."""

    name: str
    source: ir.ScalarType
    target: ir.ScalarType
    predicate: str = ""
    flags: tuple[str, ...] = ()


class Oracle(Protocol):
    def proves(self, facts: Sequence[Term], goal: Term) -> bool: ...

    def proves_refinement(self, facts: Sequence[Term], before: Term, after: Term) -> bool: ...

    def check_time(self) -> None:
        """Raises once the time for the whole check is up."""

    def fold(self, arithmetic: Arithmetic, operands: Sequence[int]) -> int | None:
        """The result on constants, or None if that is unspecified."""


@dataclass
class OpaqueCall:
    path: Term
    operands: Sequence[Value]
    results: list[Value]
    is_matched: bool = False


@dataclass
class Run:
    """What the two programs of a pair share while they are evaluated."""

    llvm: int
    oracle: Oracle
    unroll: int = 0
    """How many iterations to follow of a loop that has no summary. With 0 it is left opaque."""
    work_left: int = 30_000
    in_after: bool = False
    opaque_calls: dict[object, list[OpaqueCall]] = field(default_factory=dict)
    _numbers: Iterator[int] = field(default_factory=count)

    def name(self, stem: str) -> str:
        return f"{stem}!{next(self._numbers)}"

    def allow_for_op(self) -> None:
        self.work_left += _WORK_PER_OP

    def spend(self) -> None:
        self.work_left -= 1
        if self.work_left < 0:
            raise TooMuchWork
        self.oracle.check_time()


@dataclass(frozen=True)
class Scope:
    run: Run
    log: Log
    outer_logs: tuple[Log, ...] = ()
    """Their run-time conditions may be assumed here: they are of before, or are checked earlier."""
    path: Term = t.TRUE
    counters: tuple[Counter, ...] = ()
    point: tuple[Term, ...] | None = None
    """Tells one execution of a region from the others. None outside any that repeats."""
    loop_indices: Index | None = None
    """Of the innermost `linalg.generic`."""

    def where(self, condition: Term) -> Scope:
        return replace(self, path=self.path & condition)

    def aside(self) -> Scope:
        """With a log of its own, to be merged later or dropped."""
        return replace(self, log=Log(), outer_logs=(*self.outer_logs, self.log))

    def on_demand(self, point: Index) -> Scope:
        """For computing an element later. The logs will have grown by then, so none may be assumed."""
        return replace(self, log=Log(), outer_logs=()).at(point.items)

    def at(self, point: Sequence[Term]) -> Scope:
        return replace(self, point=(*(self.point or ()), *point))

    def local_name(self, stem: str) -> str:
        """For what a region binds. Like regions get like names, so that their terms are shared.

        Where an element is computed on demand, its index may mention any such name, so a new one is made.
        """
        depth = len(self.counters)
        return f"{stem}@{depth}" if len(self.point or ()) == depth else self.run.name(stem)

    def local_index(self, stem: str, length: int) -> Index:
        name = self.local_name(stem)
        return Vec(length, lambda axis: t.variable(f"{name}.{axis}"))

    def count(self, extents: Vec[Term]) -> tuple[Scope, Index]:
        """The scope of what runs once for each index below `extents`, and that index."""
        index = self.local_index("i", len(extents))
        return replace(self, counters=(*self.counters, *map(Counter, index, extents))).at(index.items), index

    def each(self, extents: Vec[Term]) -> tuple[Scope, Index]:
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


class Region(Protocol):
    block: ir.Block

    def __call__(self, scope: Scope, arguments: Sequence[Value]) -> list[Value]:
        """The values that it yields, then those that its `parallel_insert_slice` ops give."""


@dataclass(frozen=True)
class Site:
    scope: Scope
    name: str
    result_types: tuple[Type, ...]
    op: ir.Op | None = None
    parent: ir.Op | None = None

    @property
    def llvm(self) -> int:
        return self.scope.run.llvm

    @property
    def result_type(self) -> TensorType:
        assert isinstance(self.result_types[0], TensorType)
        return self.result_types[0]

    def within(self, scope: Scope) -> Site:
        return replace(self, scope=scope)

    def require(self, holds: Term | bool, reason: str) -> None:
        """A rule of the static verifier."""
        holds = t.truth(holds)
        if holds is t.FALSE:
            raise Illegal(self.op, f"{self.name}: {reason}")
        if holds is not t.TRUE:
            self.scope.log.legal.append(Condition(holds, f"{self.name}: {reason}"))

    def not_modelled(self, reason: str) -> NotModelled:
        return NotModelled(self.op, reason)

    def require_result_like(self, operand: Tensor) -> None:
        self.require(same_type(self.result_type, operand.type), "the result has the type of the destination")

    def define(self, holds: Term, reason: str) -> None:
        """What the op needs at run time."""
        scope = self.scope
        if t.implies(scope.path, holds) is not t.TRUE:
            scope.log.defined.append(Condition(holds, f"{self.name}: {reason}", scope.path, scope.counters))

    def index(self, operand: Scalar) -> Term:
        self.define(t.specified(operand.value), "an operand is specified")
        return operand.value

    def result(self, shape: Vec[Term], element_at: Callable[[Index], Term], number: int = 0) -> Tensor:
        type = self.result_types[number]
        assert isinstance(type, TensorType)
        agrees = type.sizes.all_with(
            shape, lambda size, value: t.implies(size.static, t.eq(size.value, value))
        )
        self.define(agrees, "the run-time sizes agree with the result type")
        sizes = type.sizes.zip(
            shape, lambda size, value: Size(t.ite(size.static, size.value, value), size.static)
        )
        run = self.scope.run

        def counted(index: Index) -> Term:
            run.spend()
            return element_at(index)

        return Tensor(TensorType(sizes, type.element, type.encoding), counted)

    def updated(self, dest: Tensor, element_at: Callable[[Index], Term]) -> Tensor:
        """The result of a destination-style op."""
        self.require_result_like(dest)
        return replace(self, result_types=(dest.type,)).result(dest.shape, element_at)

    def scalar(self, value: Term) -> Scalar:
        assert isinstance(self.result_types[0], ir.ScalarType)
        return Scalar(value, self.result_types[0])
