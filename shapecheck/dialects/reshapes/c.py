"""C for casts and reshapes."""

from __future__ import annotations

import math

from shapecheck.c.c_text import call
from shapecheck.c.statements import compute
from shapecheck.c.writer import CWriter, writes_c
from shapecheck.dialects.reshapes.op import Cast, CollapseShape, ExpandShape


@writes_c(Cast)
def cast(out: CWriter, op: Cast) -> None:
    out.step(op)
    out.define(op.result, out.take(op.source))
    out.expect_type(op.result)


@writes_c(CollapseShape)
def collapse_shape(out: CWriter, op: CollapseShape) -> None:
    compute(out, op, "collapse_shape", out.name(op.source), out.listed(map(len, op.groups)))


def _sizes_by_division(op: ExpandShape, source: str) -> list[str | int]:
    static = op.result.tensor_type.shape
    sizes: list[str | int] = [1 if size is None else size for size in static]
    for number, group in enumerate(op.groups):
        others = math.prod(size for axis in group if (size := static[axis]) is not None)
        for axis in group:
            if static[axis] is None:
                sizes[axis] = call("remaining_size", f"{source}->shape.at[{number}]", others)
    return sizes


@writes_c(ExpandShape)
def expand_shape(out: CWriter, op: ExpandShape) -> None:
    source = out.name(op.source)
    shape = (
        out.listed(_sizes_by_division(op, source))
        if op.output_shape is None
        else out.indices(op.output_shape)
    )
    compute(out, op, "expand_shape", source, out.listed(map(len, op.groups)), shape)
    out.expect_type(op.result)
