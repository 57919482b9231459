"""The changes that a hunt tries on one op, beside those that follow from its types and its declaration.

A change need not keep sizes consistent, since the hunt derives those anew. It must keep ranks right.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.shrinking import Axis, Fields
from shapecheck.ir.registry import Part

_Op = TypeVar("_Op", bound=ir.Op)

Input = ir.TensorInput | int | None
Held = Mapping[ir.Value, Input]
"""The shape or the number of each value, in one run."""


@dataclass(frozen=True)
class Change:
    what: str
    """Follows the name of the op, as in `has the stride 2`."""
    fields: Fields = field(default_factory=dict)
    """A number that is new in a mixed list stays, and the others give way to it."""
    arguments: Held = field(default_factory=dict)
    """New ones, which the fields use."""
    ops: tuple[ir.Op, ...] = ()
    """Likewise. They go at the start of the function."""
    sizes: Mapping[Axis, int] = field(default_factory=dict)
    """Those that some axes must come to have."""


class Varying(Generic[_Op]):
    def __init__(self, op: _Op, held: Held) -> None:
        self.op, self.held = op, held

    def changes(self) -> Iterator[Change]:
        return iter(())

    def numbers(self, field: str, now: int) -> tuple[int, ...]:
        """Those to try in a place of a mixed list."""
        return 0, 1, now + 1

    def droppable(self) -> dict[Axis, Fields]:
        """The axes that a type may leave out, each with the fields that let it."""
        return {}


varies: Part[type[Varying[Any]]] = Part("a way to vary", "varying")


def varying_of(op: ir.Op, held: Held) -> Varying[Any]:
    return (varies.of(type(op)) or Varying)(op, held)


def constant(number: int, type: ir.Type) -> ir.Op:
    return Constant(value=number, results=(ir.Value(type, f"c{number}" if type == ir.INDEX else "cst"),))


def with_item(items: tuple[Any, ...], at: int, item: object) -> tuple[Any, ...]:
    return *items[:at], item, *items[at + 1 :]


def swaps(items: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """With two neighbours exchanged, and rotated, which is not its own inverse."""
    for at in range(len(items) - 1):
        yield *items[:at], items[at + 1], items[at], *items[at + 2 :]
    if len(items) > 2:
        yield *items[1:], items[0]
