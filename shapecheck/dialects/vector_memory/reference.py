"""What only some releases ask of a load or a store. The expansions check the rest."""

from __future__ import annotations

from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.dialects.vector_memory.op import MaskedLoad, MaskedStore, VectorLoad, VectorStore


@verifies(VectorLoad, VectorStore, MaskedLoad, MaskedStore)
def verify_access(op: VectorLoad | VectorStore | MaskedLoad | MaskedStore, context: Context) -> Complaints:
    vector = (op.result if isinstance(op, VectorLoad | MaskedLoad) else op.vector).vector_type
    base, is_masked = op.base.memref_type, isinstance(op, MaskedLoad | MaskedStore)
    if context.llvm >= 22 and vector.rank > base.rank and not is_masked:
        yield "since LLVM 22, its vector must have no more axes than its memref"
    if context.llvm < 20 and vector.rank > 1 and is_masked:
        yield "before LLVM 20, its vectors must have one axis"
    if context.llvm < 18 and not vector.rank:
        yield "before LLVM 18, its vector must have an axis"
    is_exempt = (context.llvm >= 20 and set(vector.lanes) <= {1}) or (context.llvm < 23 and is_masked)
    if base.strided.strides[-1:] not in ((), (1,)) and not is_exempt:
        yield "the last stride of its memref must be 1"
