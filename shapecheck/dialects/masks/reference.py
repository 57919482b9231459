"""What only some releases ask of a masked op. The expansions check the rest."""

from __future__ import annotations

from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.dialects.masks.op import Mask
from shapecheck.dialects.transfers.op import Transfer
from shapecheck.dialects.transfers.reference import verify_masking


@verifies(Mask)
def verify_mask(op: Mask, context: Context) -> Complaints:
    for inner in op.body.ops:
        if inner.name == "vector.gather" and context.llvm >= 24:
            yield "since LLVM 24, vector.gather cannot be masked"
        if inner.name in ("vector.contract", "vector.gather", "vector.outerproduct") and context.llvm < 17:
            yield f"before LLVM 17, {inner.name} cannot be masked"
        if isinstance(inner, Transfer):
            yield from verify_masking(inner, context)
        if verify := verifies.of(type(inner)):
            yield from verify(inner, context)
