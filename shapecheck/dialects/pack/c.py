"""C for pack and unpack."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.c.statements import compute, require_same_elements
from shapecheck.c.writer import CWriter, writes_c
from shapecheck.dialects.pack.op import Pack, Unpack


def _layout(out: CWriter, op: Pack | Unpack, plain: ir.Value) -> str:
    require_same_elements(op, op.source)
    tiled, outer = (
        out.listed(op.inner_dims_pos),
        out.listed(op.outer_dims_perm or range(plain.tensor_type.rank)),
    )
    return f"(layout){{.tiled = {tiled}, .tiles = {out.indices(op.tiles)}, .outer = {outer}}}"


@writes_c(Pack)
def pack(out: CWriter, op: Pack) -> None:
    padding = f"&{out.name(op.padding)}" if op.padding else "NULL"
    compute(out, op, "pack", out.name(op.source), out.name(op.dest), padding, _layout(out, op, op.source))


@writes_c(Unpack)
def unpack(out: CWriter, op: Unpack) -> None:
    compute(out, op, "unpack", out.name(op.source), out.name(op.dest), _layout(out, op, op.dest))
