"""Prints `tensor.from_elements`, whose parser counts the elements."""

from __future__ import annotations

import math

from shapecheck.dialects.elements.op import FromElements
from shapecheck.mlir.writing.declared import declared_custom_form
from shapecheck.mlir.writing.forms import (
    Printer,
    prints,
)


@prints(FromElements)
def _print_from_elements(op: FromElements, printer: Printer) -> str | None:
    shape = op.result.tensor_type.shape
    has_its_elements = None not in shape and len(op.elements) == math.prod(size or 0 for size in shape)
    return declared_custom_form(op, printer) if has_its_elements else None
