"""Prints `vector.mask`."""

from __future__ import annotations

from shapecheck.dialects.masks.op import Mask
from shapecheck.mlir.writing.forms import Printer, prints, types_of
from shapecheck.mlir.writing.literals import result_types


@prints(Mask)
def _print_mask(op: Mask, printer: Printer) -> str | None:
    body, results = op.body, types_of(op.results)
    if op.passthru and results[:1] != [op.passthru.type]:
        return None
    if len(body.ops) != 1 or body.arguments or body.yields != body.ops[0].results:
        return None
    line = printer.lines(body.ops)[-1]
    inner = line.partition(" = ")[2] if body.yields else line
    arrow = f" -> {result_types(results)}" if results else ""
    return f" {printer.values(*op.used_values())} {{ {inner} }} : {op.mask.type}{arrow}"
