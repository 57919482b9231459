"""Prints the one view whose form depends on the release."""

from __future__ import annotations

from shapecheck.dialects.views.op import AssumeAlignment
from shapecheck.mlir.writing.forms import Printer, prints


@prints(AssumeAlignment)
def _print_assume_alignment(op: AssumeAlignment, printer: Printer) -> str | None:
    if any(result.type != op.source.type for result in op.results):
        return None
    return f" {printer.values(op.source)}, {op.alignment} : {op.source.type}"
