"""C for extracting and inserting slices."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.c.c_text import call
from shapecheck.c.statements import compute
from shapecheck.c.writer import CWriter, writes_c
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice, ParallelInsertSlice


def _slice(
    out: CWriter, op: ExtractSlice | InsertSlice | ParallelInsertSlice, small: ir.Value
) -> tuple[str, str, str]:
    unmatched = list(small.tensor_type.shape)
    sizes = []
    for size in op.sizes:
        is_kept = unmatched[:1] == [size if isinstance(size, int) else None]
        sizes.append(out.index(size) if is_kept else "DROPPED")
        unmatched = unmatched[is_kept:]
    return out.indices(op.offsets), out.listed(sizes), out.indices(op.strides)


@writes_c(ExtractSlice)
def extract_slice(out: CWriter, op: ExtractSlice) -> None:
    compute(out, op, "extract_slice", out.name(op.source), *_slice(out, op, op.result))


@writes_c(InsertSlice)
def insert_slice(out: CWriter, op: InsertSlice) -> None:
    compute(out, op, "insert_slice", out.name(op.source), out.take(op.dest), *_slice(out, op, op.source))


@writes_c(ParallelInsertSlice)
def parallel_insert_slice(out: CWriter, op: ParallelInsertSlice) -> None:
    out.step(op)
    tensors = f"&{out.shared_outputs[op.dest]}", out.name(op.source), out.name(op.dest)
    out.line(call("parallel_insert_slice", *tensors, *_slice(out, op, op.source)) + ";")
