"""C for pad and concat."""

from __future__ import annotations

from shapecheck.c.statements import compute, require_same_elements
from shapecheck.c.writer import CWriter, writes_c
from shapecheck.dialects.elements.c import put_from_body
from shapecheck.dialects.padding.op import Concat, Pad


@writes_c(Pad)
def pad(out: CWriter, op: Pad) -> None:
    require_same_elements(op, op.source)
    source, low = out.name(op.source), out.indices(op.low)
    compute(out, op, "pad", source, low, out.indices(op.high))
    out.expect_type(op.result)
    with out.for_each(f"{out.name(op.result)}->shape") as cursor:
        out.line(f"if (!is_padding(&{cursor}.index, {source}, {low})) continue;")
        put_from_body(out, op, cursor)


@writes_c(Concat)
def concat(out: CWriter, op: Concat) -> None:
    inputs = f"(tensor *[]){{{', '.join(map(out.name, op.inputs))}}}"
    compute(out, op, "concat", op.axis, len(op.inputs), inputs)
    out.expect_type(op.result)
