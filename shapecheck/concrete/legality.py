"""What the checks of every family are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence, Sized
from typing import Any

from msgspec import Struct

from shapecheck.concrete.wording import counted, list_text
from shapecheck.ir import Block, Function, Mixed, Op, Type, Value
from shapecheck.ir.registry import Part

Complaints = Iterator[str]
"""Only the first is ever asked for, so a check may rely on those before it."""


class Context(Struct, frozen=True):
    llvm: int
    function: Function
    parent: Op | None
    constants: dict[Value, int]
    """The scalar constants defined so far."""

    def constant(self, operand: Mixed) -> int | None:
        return operand if isinstance(operand, int) else self.constants.get(operand)


verifies: Part[Callable[[Any, Context], Complaints]] = Part(
    "a verifier", "reference", required=True, effects="shapecheck.concrete.buffers.effects"
)
"""An op that has an expansion may have one too, for what the expansion does not check."""


def static(operand: Mixed) -> int | None:
    return operand if isinstance(operand, int) else None


def are_compatible(one: Sequence[int | None], other: Sequence[int | None]) -> bool:
    return len(one) == len(other) and all(a is None or b is None or a == b for a, b in zip(one, other))


def expect_count(items: Sized, expected: int, noun: str, cause: str) -> Complaints:
    if len(items) != expected:
        yield f"it has {counted(len(items), noun)}, but {cause} calls for {expected}"


def expect_type(what: str, actual: Type, other: str, expected: Type) -> Complaints:
    if actual != expected:
        yield f"{what} has the type {actual}, but {other} has the type {expected}"


def expect_types(what: str, values: Sequence[Value], expected: Sequence[Type]) -> Complaints:
    actual = [value.type for value in values]
    if actual != list(expected):
        yield f"{what} have the types {list_text(actual)}, but must have {list_text(expected)}"


def expect_body(body: Block, arguments: Sequence[Type], yields: Sequence[Type]) -> Complaints:
    yield from expect_types("the arguments of its region", body.arguments, arguments)
    yield from expect_types("the values that its region yields", body.yields, yields)


def expect_same_elements(one: Value, other: Value) -> Complaints:
    if one.element_type != other.element_type:
        yield f"{one.type} and {other.type} have different element types"


def expect_permutation(name: str, axes: Sequence[int], rank: int) -> Complaints:
    if sorted(axes) != list(range(rank)):
        yield f"{name} {list_text(axes)} is not a permutation of {rank} axes"
