"""Fields of an op that only its family can lift and print, such as a region."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from shapecheck import ir
from shapecheck.core.op_site import Site
from shapecheck.rules.numbers import Index
from shapecheck.rules.values import Scalar, Tensor
from shapecheck.symbolic.terms import Term


class Writer(Protocol):
    """Writes one function of a concrete instance of a rule."""

    def holds(self, condition: Term) -> bool: ...

    def value(self, value: Tensor | Scalar) -> ir.Value: ...

    def operand(self, index: Index) -> ir.Value: ...

    def emit(self, op: type[ir.Op], type: ir.Type, name: str, **fields: Any) -> ir.Value: ...

    def block(self, arguments: Sequence[ir.Value], yields: Callable[[], Sequence[ir.Value]]) -> ir.Block:
        """Holds the ops that are emitted while `yields` runs."""


class Field(ABC):
    @abstractmethod
    def lifted(self, site: Site) -> object:
        """What the op's symbolic meaning is given."""

    @abstractmethod
    def written(self, writer: Writer) -> object:
        """What the op itself holds."""

    @property
    def uses(self) -> Sequence[object]:
        """The rule's values and indices in it."""
        return ()


Form = Callable[[Any, Writer], ir.Op]
"""Gives an op the form in which a program has it: a name of its own, or a loop around it."""
