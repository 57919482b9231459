"""What only some releases ask of a position or a type. The expansions check the rest."""

from __future__ import annotations

from itertools import accumulate
from operator import mul

from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.dialects.vector_layout.op import POISON_INDEX, ShapeCast, Shuffle, VectorExtract, VectorInsert
from shapecheck.ir import Value, VectorType


def _verify_ranks(vectors: list[Value], context: Context) -> Complaints:
    if context.llvm < 17 and not all(each.vector_type.rank for each in vectors):
        yield "before LLVM 17, its vectors must have an axis"


@verifies(VectorExtract, VectorInsert, Shuffle)
def verify_positions(op: VectorExtract | VectorInsert | Shuffle, context: Context) -> Complaints:
    positions = op.rows if isinstance(op, Shuffle) else op.position
    if context.llvm < 20 and POISON_INDEX in positions:
        yield "before LLVM 20, no position may be negative"
    if context.llvm < 18 and any(isinstance(each, Value) for each in positions):
        yield "before LLVM 18, each position must be a number"
    if not isinstance(op, Shuffle):
        yield from _verify_ranks([op.source if isinstance(op, VectorExtract) else op.dest], context)
    is_lane = isinstance(op, VectorExtract) and len(positions) == op.source.vector_type.rank
    if context.llvm >= 24 and is_lane and isinstance(op.result.type, VectorType):
        yield "since LLVM 24, one lane must be extracted as a scalar"


@verifies(ShapeCast)
def verify_shape_cast(op: ShapeCast, context: Context) -> Complaints:
    yield from _verify_ranks([op.source, op.result], context)
    short, long = sorted((each.vector_type.shape_at(1) for each in (op.source, op.result)), key=len)
    is_regrouping = set(accumulate(short, mul)) <= {1, *accumulate(long, mul)}
    if context.llvm < 21 and len(short) < len(long) and not is_regrouping:
        yield "before LLVM 21, it may change the rank only by joining or splitting axes"
