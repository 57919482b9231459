"""What only some releases ask of a transfer, a gather or a scatter. The expansions check the rest."""

from __future__ import annotations

from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.dialects.transfers.op import Gather, Scatter, TransferRead
from shapecheck.ir import TensorType


@verifies(TransferRead)
def verify_transfer_read(op: TransferRead, context: Context) -> Complaints:
    if context.llvm < 20 and (0, False) in zip(op.permutation_map.results, op.in_bounds):
        yield "before LLVM 20, an axis that it repeats along must be in bounds"


@verifies(Gather, Scatter)
def verify_alignment(op: Gather | Scatter, context: Context) -> Complaints:
    if context.llvm >= 23 and op.alignment and isinstance(op.base.type, TensorType):
        yield "since LLVM 23, it may state an alignment only on a memref"
