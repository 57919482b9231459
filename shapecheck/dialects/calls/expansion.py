"""A call is the body of its callee."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.calls.op import Call, ExternalCall
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.opaque.op import Opaque
from shapecheck.ir.cloning import cloned_block
from shapecheck.ir.effects import StackFrame
from shapecheck.ir.symbols import External
from shapecheck.mlir.reading.statement import NotModelled


@expansion(Call)
def call(op: Call, ops: Expander) -> Sequence[ir.Value]:
    callee, types = op.target, tuple(result.type for result in op.results)
    if callee is None:
        raise NotModelled(f"it calls @{op.symbol}, but {op.why_unlinked}")
    ops.require(isinstance(callee, ir.Function | External), f"@{op.symbol} is not a function")
    assert isinstance(callee, ir.Function | External)
    declared = (
        (callee.inputs, callee.results)
        if isinstance(callee, External)
        else (tuple(each.type for each in callee.arguments), callee.result_types)
    )
    given = tuple(each.type for each in op.operands)
    ops.require((given, types) == declared, f"its type is not that of @{op.symbol}")
    if isinstance(callee, External):
        return _external(op, callee, ops)
    body = cloned_block(replace(callee.body, arguments=()), dict(zip(callee.arguments, op.operands)))
    ops.require(tuple(each.type for each in body.yields) == types, f"@{op.symbol} returns other types")
    return ops.add_many(StackFrame, types, body=body, spelling=op.name)


def _external(op: Call, callee: External, ops: Expander) -> Sequence[ir.Value]:
    if any(isinstance(each, ir.MemRefType) for each in callee.results):
        raise NotModelled(f"@{op.symbol} has no body, so the buffer that it returns may be any")
    named = {"operands": op.operands, "spelling": op.name}
    if op.is_pure:
        return ops.add_many(Opaque, callee.results, signature=f"@{op.symbol}", **named)
    return ops.add_many(ExternalCall, callee.results, symbol=op.symbol, only_reads=callee.only_reads, **named)
