"""Ops that have no model."""

from __future__ import annotations

from shapecheck.ir.program import Op, Role, holding, op_class
from shapecheck.ir.types import Value


@op_class
class Foreign(Op):
    """Named by `spelling`."""

    operands: tuple[Value, ...] = ()
    """With the values that its regions capture, in order of first use."""
    text: tuple[str | int, ...] = holding(Role.REMARK, default=())
    """As it was read, without its result names, aliases and locations.

    A number stands for the operand at that position, or past the operands for a name of its own.
    """
    is_whole_body: bool = holding(Role.REMARK, default=False)
    """Whether it stands for all of a function's body, which could not be taken apart."""


@op_class
class Unsupported(Foreign):
    """Nothing can be said of a function that holds one."""

    reason: str = ""
    obstacles: tuple[str, ...] = holding(Role.REMARK, default=())
    """For a whole body, all ops and types in it that are not modelled."""


@op_class
class Malformed(Foreign):
    """A modelled op that MLIR's verifier rejects for the number or kind of its parts."""

    reason: str
