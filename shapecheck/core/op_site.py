"""One use of an op: how its symbolic meaning states conditions and makes results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from inspect import signature
from typing import Concatenate, Protocol

from msgspec import Struct, structs

from shapecheck import ir
from shapecheck.core.conditions import Condition
from shapecheck.core.scope import Scope
from shapecheck.core.stops import Illegal, NotModelled
from shapecheck.ir.registry import Part, RegistrationError, threads
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import has_float_sums
from shapecheck.symbolic.tensors import (
    Scalar,
    Size,
    SymbolicIndex,
    SymbolicTensor,
    TensorType,
    Type,
    Value,
    same_type,
    where_specified,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


class Region(Protocol):
    @property
    def block(self) -> ir.Block: ...

    def __call__(self, scope: Scope, arguments: Sequence[Value]) -> list[Value]:
        """The values that it yields, then those that its `parallel_insert_slice` ops give."""


class Site(Struct, frozen=True):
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

    @property
    def blamed(self) -> ir.Op | None:
        return self.scope.expanding or self.op

    @property
    def origin(self) -> str:
        """The op and its place in the program, in words."""
        op = self.blamed
        return f"{op.name} at {op.location}" if op and op.location else op.name if op else self.name

    def _about(self, reason: str) -> str:
        return f"{self.scope.expanding.name if self.scope.expanding else self.name}: {reason}"

    def within(self, scope: Scope) -> Site:
        return structs.replace(self, scope=scope)

    def require(self, holds: Term | bool, reason: str) -> None:
        """A rule of the static verifier."""
        holds = t.truth(holds)
        if holds is t.FALSE:
            raise Illegal(self.blamed, self._about(reason))
        if holds is not t.TRUE:
            self.scope.log.legal.append(Condition(holds, self._about(reason)))

    def not_modelled(self, reason: str) -> NotModelled:
        return NotModelled(self.blamed, reason)

    def require_result_like(self, operand: SymbolicTensor) -> None:
        self.require(same_type(self.result_type, operand.type), "the result has the type of the destination")

    def define(self, holds: Term, reason: str) -> None:
        """What the op needs at run time."""
        scope = self.scope
        if t.implies(scope.path, holds) is not t.TRUE:
            takes_liberties = scope.run.in_after and has_float_sums(holds)
            scope.log.defined.append(
                Condition(
                    holds, self._about(reason), scope.path, scope.counters, self.blamed, takes_liberties
                )
            )

    def traps_unless(self, holds: Term, reason: str) -> None:
        """What only the compiled op needs."""
        run = self.scope.run
        run.after_may_trap |= run.in_after and holds is not t.TRUE
        if run.as_compiled:
            self.define(holds, reason)

    def index(self, operand: Scalar) -> Term:
        self.define(t.specified(operand.value), "an operand is specified")
        return where_specified(operand.value)

    def result(
        self, shape: Vec[Term], element_at: Callable[[SymbolicIndex], Term], number: int = 0
    ) -> SymbolicTensor:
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

        def counted(index: SymbolicIndex) -> Term:
            run.spend()
            return element_at(index)

        return SymbolicTensor(TensorType(sizes, type.element, type.encoding), counted)

    def updated(self, dest: SymbolicTensor, element_at: Callable[[SymbolicIndex], Term]) -> SymbolicTensor:
        """The result of a destination-style op."""
        self.require_result_like(dest)
        return structs.replace(self, result_types=(dest.type,)).result(dest.shape, element_at)

    def scalar(self, value: Term) -> Scalar:
        assert isinstance(self.result_types[0], ir.ScalarType)
        return Scalar(value, self.result_types[0])


Meaning = Callable[Concatenate[Site, ...], Value | Sequence[Value]]
"""Takes the op's fields by name, lifted, and gives its result or a list of them."""


def _misfit(op: type, function: Meaning) -> str | None:
    assert issubclass(op, ir.Op)
    try:
        signature(function).bind(
            None, **{name: None for name, role in op.roles.items() if role is not ir.Role.REMARK}
        )
    except TypeError as error:
        return f"does not take its fields: {error}"
    return None


meaning: Part[Meaning] = Part(
    "a symbolic meaning",
    "symbolic",
    required=True,
    unless=threads,
    effects="shapecheck.core.buffers.effects",
    fault=_misfit,
)


def meaning_in(op: type[ir.Op]) -> Meaning:
    found = meaning.of(op)
    if found is None:
        raise RegistrationError(f"{op.__name__} has no symbolic meaning")
    return found
