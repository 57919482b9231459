"""Gives each op that names a function or a global that very thing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.ir.cloning import with_ops
from shapecheck.ir.registry import NamedPart
from shapecheck.ir.symbols import Reference, Symbol, Unread
from shapecheck.mlir.reading.attribute_parser import AttributeParser
from shapecheck.mlir.reading.attributes import Attributes
from shapecheck.mlir.reading.cursor import Cursor
from shapecheck.mlir.reading.limits import MAX_CALL_DEPTH, MAX_INLINED_OPS

defines_symbol: NamedPart[Callable[[Attributes, int | None], Symbol | None]] = NamedPart("a symbol", "syntax")
"""For an op of a module: what it defines, from its attributes and the release. None if that has no model.

It may raise `Rejected`.
"""

parses_symbol: NamedPart[Callable[[Cursor, AttributeParser], Attributes]] = NamedPart("a form", "syntax")
"""The custom form of such an op."""

REGIONS = "its regions"
"""Among those attributes, the text of its regions."""


def linked(symbols: Sequence[Symbol]) -> dict[Symbol, ir.Function]:
    """For each function among the symbols of one module, the same with its references filled in."""
    linker = _Linker(symbols)
    return {each: linker.function(each) for each in symbols if isinstance(each, ir.Function)}


class _Linker:
    def __init__(self, symbols: Sequence[Symbol]) -> None:
        counts = Counter(each.name for each in symbols)
        modelled = (each for each in symbols if not isinstance(each, Unread))
        self._symbols: dict[str, Symbol] = {each.name: each for each in modelled if counts[each.name] == 1}
        self._open: list[ir.Function] = []
        self._done: dict[ir.Function, ir.Function] = {}
        self._sizes: Counter[ir.Function] = Counter()
        """In ops, with every call inlined."""
        self._depths: Counter[ir.Function] = Counter()

    def function(self, function: ir.Function) -> ir.Function:
        if function not in self._done:
            ops = list(function.body.walk())
            self._sizes[function] = len(ops)
            self._open.append(function)
            refers = any(isinstance(op, Reference) for op in ops)
            self._done[function] = (
                replace(function, body=with_ops(function.body, self._op)) if refers else function
            )
            self._open.pop()
        return self._done[function]

    def _op(self, op: ir.Op) -> ir.Op:
        if not isinstance(op, Reference):
            return op
        callee, caller = self._symbols.get(op.symbol), self._open[-1]
        if not isinstance(callee, ir.Function):
            return replace(op, target=callee)
        if callee in self._open:
            return replace(op, target=None, why_unlinked="it is recursive")
        too_deep = replace(op, target=None, why_unlinked=f"calls nest more than {MAX_CALL_DEPTH} deep")
        if len(self._open) > MAX_CALL_DEPTH:
            return too_deep
        target = self.function(callee)
        if self._depths[callee] == MAX_CALL_DEPTH:
            return too_deep
        if self._sizes[caller] + self._sizes[callee] > MAX_INLINED_OPS:
            return replace(op, target=None, why_unlinked=f"inlining it gives over {MAX_INLINED_OPS:,} ops")
        self._sizes[caller] += self._sizes[callee]
        self._depths[caller] = max(self._depths[caller], self._depths[callee] + 1)
        return replace(op, target=target)
