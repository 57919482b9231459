"""Calls."""

from __future__ import annotations

from shapecheck.ir import MemRefType, Value
from shapecheck.ir.effects import Outward
from shapecheck.ir.program import op_class
from shapecheck.ir.symbols import External, Reference

_ONLY_THE_VIEW = (
    "a function without a body uses only the shape and the elements of a memref, "
    "and not its address, its strides or the rest of its buffer"
)


@op_class
class Call(Reference):
    mnemonic = "func.call"

    operands: tuple[Value, ...]

    @property
    def is_pure(self) -> bool:
        callee = self.target
        is_marked = isinstance(callee, External) and callee.is_pure
        return is_marked and not any(isinstance(each.type, MemRefType) for each in self.operands)

    @property
    def assumption(self) -> str | None:
        promise = f"@{self.symbol}, being marked nosideeffects, only computes its results from its arguments"
        return promise if self.is_pure else None


@op_class
class ExternalCall(Outward):
    """Its results, and what it leaves in the buffers that it may write, depend on all such calls so far."""

    symbol: str
    operands: tuple[Value, ...]
    only_reads: frozenset[int]

    @property
    def assumption(self) -> str | None:
        takes_a_buffer = any(isinstance(each.type, MemRefType) for each in self.operands)
        return _ONLY_THE_VIEW if takes_a_buffer else None
