"""C for fill, copy, transpose and broadcast."""

from __future__ import annotations

from shapecheck.c.c_text import bytes_in
from shapecheck.c.statements import compute, map_elements
from shapecheck.c.writer import CWriter, writes_c
from shapecheck.dialects.arith.c import converted
from shapecheck.dialects.moves.op import Broadcast, Copy, Fill, Transpose


def _spread(out: CWriter, op: Fill | Copy, element: str) -> None:
    compute(out, op, "splat", bytes_in(op.init.element_type), f"{out.name(op.init)}->shape", element)


@writes_c(Fill)
def fill(out: CWriter, op: Fill) -> None:
    _spread(out, op, converted(out.name(op.value), op.value.element_type, op.init.element_type))


@writes_c(Copy)
def copy(out: CWriter, op: Copy) -> None:
    def convert(elements: list[str]) -> str:
        return converted(elements[0], op.source.element_type, op.init.element_type, op.unsigned)

    if op.source.tensor_type.rank:
        out.step(op)
        map_elements(out, op.result, [op.source, op.init], convert)
    else:
        _spread(out, op, convert([f"get({out.name(op.source)}, 0)"]))


@writes_c(Transpose)
def transpose(out: CWriter, op: Transpose) -> None:
    compute(out, op, "transpose", out.name(op.source), out.name(op.init), out.listed(op.permutation))


@writes_c(Broadcast)
def broadcast(out: CWriter, op: Broadcast) -> None:
    kept = out.listed(axis for axis in range(op.init.tensor_type.rank) if axis not in op.dimensions)
    compute(out, op, "broadcast", out.name(op.source), out.name(op.init), kept)
