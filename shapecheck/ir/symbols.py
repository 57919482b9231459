"""What a module defines beside its functions, and the ops that refer to those by name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from shapecheck.ir.packed import Numbers
from shapecheck.ir.program import Function, Op, Role, holding, op_class
from shapecheck.ir.types import Type

ELSEWHERE = "elsewhere"
"""Stands for the initial value of a global that is only declared."""


class External(Struct, frozen=True):
    """A function without a body."""

    name: str
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]
    is_pure: bool = False
    only_reads: frozenset[int] = frozenset()
    """The positions of the buffers that it promises not to write."""
    fault: str | None = None
    """Why the verifier rejects it."""
    promises: tuple[str, ...] = ()
    """As those of a function with a body."""
    never_reads: frozenset[int] = frozenset()
    """The positions of the arguments whose elements it promises not to read."""

    def access(self, position: int) -> str | None:
        """The `bufferization.access` of an argument, unless that promises nothing."""
        if position in self.never_reads:
            return "none" if position in self.only_reads else "write"
        return "read" if position in self.only_reads else None


@dataclass(frozen=True)
class Global:
    name: str
    type: Type
    constant: Numbers | None
    """As in `arith.constant`. None if it may be written."""
    initial: Numbers | None = field(default=None, compare=False)
    """Of one that may be written, if it is known."""
    unread: object = field(default=None, compare=False)
    """What stands for an initial value that it has, but that cannot be read or is given elsewhere."""
    fault: str | None = None
    """Why the verifier rejects it."""
    visibility: str = field(default="private", compare=False)

    @property
    def is_defined_elsewhere(self) -> bool:
        return self.unread == ELSEWHERE


class Export(Struct, frozen=True):
    """A name under which a container offers one of its functions. Outside, it is `container::name`."""

    name: str
    function_name: str
    function: Function | None = None


class Unread(Struct, frozen=True):
    """A symbol without a model. Nothing is linked to it, but no other may have its name."""

    name: str


Symbol = Function | External | Global | Export | Unread


@op_class
class Reference(Op):
    """The reader fills in `target` once it has seen the whole module."""

    symbol: str
    target: Symbol | None = holding(Role.DATA, default=None)
    why_unlinked: str = holding(Role.REMARK, default="it is not in this module")

    @property
    def has_effects(self) -> bool:
        return True

    @property
    def uses_vscale(self) -> bool:
        return super().uses_vscale or (isinstance(self.target, Function) and self.target.uses_vscale)

    def blamed_for(self, inner: Op | None) -> Op:
        return inner if inner and isinstance(self.target, Function) else self


def references(function: Function) -> Iterator[Reference]:
    """One for each symbol that a function depends on."""
    seen, pending = {function.name}, [function]
    while pending:
        for op in pending.pop().body.walk():
            if isinstance(op, Reference) and op.target and op.symbol not in seen:
                seen.add(op.symbol)
                yield op
                pending += [op.target] if isinstance(op.target, Function) else []
