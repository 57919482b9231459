"""The ways in which lifting a program ends early."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.symbolic.node import TooMuchWork

__all__ = ["Illegal", "NotModelled", "TooMuchWork"]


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
