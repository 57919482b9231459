"""What only some releases ask of a transfer, a gather or a scatter. The expansions check the rest."""

from __future__ import annotations

from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.dialects.transfers.op import (
    Gather,
    Scatter,
    Transfer,
    TransferRead,
    TransferWrite,
    vector_axes,
)
from shapecheck.ir import TensorType


def verify_masking(op: Transfer, context: Context) -> Complaints:
    """For a transfer that has a mask, of its own or around it."""
    if context.llvm < 20 and not vector_axes(op.permutation_map):
        yield "before LLVM 20, a transfer with a mask must run along an axis of its base"


@verifies(TransferRead, TransferWrite)
def verify_transfer(op: Transfer, context: Context) -> Complaints:
    if op.mask:
        yield from verify_masking(op, context)
    if context.llvm < 20 and (0, False) in zip(op.permutation_map.results, op.in_bounds):
        yield "before LLVM 20, an axis that it repeats along must be in bounds"


@verifies(Gather, Scatter)
def verify_gather_or_scatter(op: Gather | Scatter, context: Context) -> Complaints:
    if context.llvm >= 23 and op.alignment and isinstance(op.base.type, TensorType):
        yield "since LLVM 23, it may state an alignment only on a memref"
    if isinstance(op, Scatter) and context.llvm < 21 and op.vector.vector_type.rank > 1:
        yield "before LLVM 21, its vectors must have one axis"
    if isinstance(op, Scatter) and context.llvm < 22 and op.results:
        yield "before LLVM 22, its base must be a memref"
