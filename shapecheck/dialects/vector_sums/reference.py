"""What only some releases ask of a contraction. The expansions check the rest."""

from __future__ import annotations

from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.dialects.vector_sums.op import Contract
from shapecheck.ir import AffineDim


@verifies(Contract)
def verify_contract(op: Contract, context: Context) -> Complaints:
    reduced = {AffineDim(loop) for loop, kind in enumerate(op.iterators) if kind == "reduction"}
    if context.llvm >= 23 and not all(reduced <= set(map.results) for map in op.maps[:2]):
        yield "since LLVM 23, each reduction loop must run along both operands"
