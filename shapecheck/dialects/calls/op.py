"""Calls."""

from __future__ import annotations

from shapecheck.ir import Value
from shapecheck.ir.effects import Outward
from shapecheck.ir.program import op_class
from shapecheck.ir.symbols import Reference


@op_class
class Call(Reference):
    mnemonic = "func.call"

    operands: tuple[Value, ...]


@op_class
class ExternalCall(Outward):
    """Its results, and what it leaves in the buffers that it may write, depend on all such calls so far."""

    symbol: str
    operands: tuple[Value, ...]
    only_reads: frozenset[int]
