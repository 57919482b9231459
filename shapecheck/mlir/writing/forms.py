"""What a family registers to print its ops by hand."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from msgspec import Struct, field

from shapecheck import ir
from shapecheck.ir.registry import NamedPart, Part

UNIT = ""


class GenericForm(Struct):
    groups: Sequence[Sequence[ir.Mixed]]
    """The operands by segment. Numbers among them are left out."""
    attributes: dict[str, str] = field(default_factory=dict)
    regions: Sequence[ir.Block | None] = ()
    has_segments: bool = False

    @property
    def segments(self) -> list[list[ir.Value]]:
        return [[item for item in group if isinstance(item, ir.Value)] for group in self.groups]


class Printer(Protocol):
    llvm: int

    def values(self, *items: ir.Mixed) -> str: ...

    def typed(self, values: Sequence[ir.Value]) -> str:
        """`%a, %b : f32, f32`."""

    def lines(self, ops: Iterable[ir.Op]) -> list[str]: ...

    def region(
        self, owner: ir.Op, block: ir.Block, *, header: bool = True, implicit_end: bool = False
    ) -> str:
        """With `implicit_end`, a terminator without operands is left out."""

    def terminator(self, name: str, yields: Sequence[ir.Value], inner: Sequence[ir.Op] | None = None) -> str:
        """`inner` are the ops of its own region, if it has one."""


prints: Part[Callable[[Any, Printer], str | None]] = Part("a custom form", "printing")
"""What follows the op's name. None if MLIR's parser would refuse that, or infer another op from it."""

prints_as_spelled: NamedPart[Callable[[Any, Printer], str | None]] = NamedPart("a short form", "printing")
"""For a name that is read as a more general op. None if the name would now stand for another op."""

prints_generic: Part[Callable[[Any, int], GenericForm]] = Part("a generic form", "printing")

prints_body: Part[Callable[[Any, ir.Block, Printer], list[str]]] = Part("a layout of its body", "printing")
"""For a body that does not end in the usual terminator."""

respells: Part[Callable[[Any, int], list[ir.Op]]] = Part("a spelling by release", "printing")
"""The op as a release can spell it, after any others that compute the operands which that release wants."""

prints_target: Part[Callable[[Any], str]] = Part("a form for its global", "printing")
"""For an op that refers to a global: the op of the module that defines that."""

names_itself: Part[Callable[[Any, int], str]] = Part("a name by release", "printing")


def types_of(values: Iterable[ir.Value]) -> list[ir.Type]:
    return [value.type for value in values]


def without_braces(text: str | None, llvm: int) -> str | None:
    """From LLVM 24 on, some ops give their attributes as bare keywords."""
    return text.replace("{", "").replace("}", "") if text and llvm >= 24 else text


def are_indices(*items: ir.Mixed) -> bool:
    return all(isinstance(item, int) or item.type == ir.INDEX for item in items)
