"""What the calling convention has not resolved has no meaning."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.iree_bindings.op import (
    CountHint,
    PushConstant,
    Resolved,
    Subspan,
    WorkgroupCount,
    WorkgroupId,
)
from shapecheck.mlir.reading.statement import NotModelled


@expansion(PushConstant, Subspan, WorkgroupId, WorkgroupCount, CountHint)
def unresolved(op: ir.Op, ops: Expander) -> Sequence[ir.Value]:
    raise NotModelled("it is modelled only at the top level of a dispatch's function")


@expansion(Resolved)
def resolved(op: Resolved, ops: Expander) -> Sequence[ir.Value]:
    return ops.include(op.meaning)


def resolving(op: ir.Op, meaning: ir.Block) -> Resolved:
    return Resolved(meaning=meaning, results=op.results, spelling=op.name, location=op.location)
