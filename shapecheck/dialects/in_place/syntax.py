"""Reads an op on buffers with the builder of its form on tensors."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from msgspec import structs

from shapecheck import ir
from shapecheck.dialects.in_place.op import OnBuffers
from shapecheck.mlir.reading.statement import (
    SEGMENTS,
    Builder,
    NotModelled,
    Rejected,
    Statement,
    builds_on_buffers,
)


def on_buffers(
    statement: Statement, builder: Builder, destinations: Collection[int], only_moves: bool = False
) -> ir.Op:
    """On tensors, the op would have a result for each of the operands at `destinations`."""
    given = {at: each for at, each in enumerate(statement.operands) if isinstance(each.type, ir.MemRefType)}
    tensors = {at: ir.Value(each.memref_type.tensor, each.name) for at, each in given.items()}
    written = [at for at in given if at in destinations]
    if not given or (written and statement.results):
        raise NotModelled("it mixes results with buffers")
    types = [*(each.type for each in statement.results), *(tensors[at].type for at in written)]
    operands = [tensors.get(at, each) for at, each in enumerate(statement.operands)]
    inner = structs.replace(statement, operands=operands, results=tuple(map(ir.Value, types)))
    op = builder(inner)
    statement.regions = inner.regions
    op = replace(op, results=inner.results, location=statement.location, spelling=statement.name)
    return OnBuffers(
        buffers=tuple(given.values()),
        written=tuple(map(list(given).index, written)),
        body=ir.Block(tuple(tensors.values()), (op,), op.results),
        only_moves=only_moves,
    )


@builds_on_buffers("linalg")
def _structured(statement: Statement, builder: Builder) -> ir.Op:
    count, segments = len(statement.operands), statement.attributes.get(SEGMENTS)
    if statement.name in ("linalg.pack", "linalg.unpack"):
        if statement.is_older_than(23):
            raise Rejected("before LLVM 23, it works only on tensors")
        return on_buffers(statement, builder, [1])
    inits = segments[-1] if isinstance(segments, tuple) and len(segments) == 2 else None
    if not isinstance(inits, int):
        inits = count // 2 if statement.name == "linalg.reduce" else 1
    return on_buffers(statement, builder, range(count - inits, count))
