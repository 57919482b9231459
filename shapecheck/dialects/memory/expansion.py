"""The memref ops that others define."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.in_place.op import OnBuffers
from shapecheck.dialects.memory.op import AllocaScope, BufferCopy, BufferRank, GetGlobal
from shapecheck.dialects.moves.op import Copy
from shapecheck.ir.effects import Enter, NamedBuffer, StackFrame
from shapecheck.ir.storage import Storage
from shapecheck.ir.symbols import Global
from shapecheck.mlir.reading.statement import NotModelled


@expansion(BufferCopy)
def copy(op: BufferCopy, ops: Expander) -> Sequence[ir.Value]:
    given, wanted = op.source.memref_type, op.target.memref_type
    sizes_agree = all(None in sizes or sizes[0] == sizes[1] for sizes in zip(given.shape, wanted.shape))
    fits = (given.element, given.rank) == (wanted.element, wanted.rank) and sizes_agree
    ops.require(fits, f"its source, {given}, does not fit its target, {wanted}")
    body = ops.block(
        [given.tensor, wanted.tensor],
        lambda source, init: [ops.add(Copy, init.type, source=source, init=init, spelling=op.name)],
    )
    return ops.add_many(
        OnBuffers, (), buffers=(op.source, op.target), written=(1,), body=body, spelling=op.name
    )


@expansion(BufferRank)
def rank(op: BufferRank, ops: Expander) -> Sequence[ir.Value]:
    return [ops.constant(op.source.memref_type.rank)]


@expansion(AllocaScope)
def scope(op: AllocaScope, ops: Expander) -> Sequence[ir.Value]:
    ops.require(len(op.body.yields) == len(op.results), "it yields a value for each result")
    return ops.add_many(StackFrame, [each.type for each in op.body.yields], body=op.body, spelling=op.name)


@expansion(GetGlobal)
def get_global(op: GetGlobal, ops: Expander) -> Sequence[ir.Value]:
    target = op.target
    if not isinstance(target, Global):
        raise NotModelled(f"this module has no global @{op.symbol} whose contents can be read")
    if target.constant is None:
        return [ops.add(NamedBuffer, target.type, symbol=op.symbol, spelling=op.name)]
    ops.require(target.type == op.result.type, f"@{op.symbol} has the type {target.type}")
    type = op.result.memref_type
    if type.strided != replace(type, layout=None).strided:
        raise NotModelled(f"it is not settled how the initial value of @{op.symbol} lies in its layout")
    contents = ops.add(Constant, type.tensor, value=target.constant)
    return [
        ops.add(
            Enter,
            target.type,
            source=contents,
            storage=Storage.CONSTANT,
            identity=f"@{op.symbol}",
            spelling=op.name,
        )
    ]
