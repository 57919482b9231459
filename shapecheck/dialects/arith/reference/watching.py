"""Tells a `Watch` where an elementwise op overflows or makes poison."""

from __future__ import annotations

import math
from collections.abc import Callable

from msgspec import structs

from shapecheck.concrete.numbers import Cell, cell_text, decode_float
from shapecheck.concrete.watch import Watch
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.arith.reference.operation import Operation
from shapecheck.ir import ScalarType

_MAY_WRAP = ("addi", "subi", "muli", "shli", "trunci")


def _is_finite(cell: Cell, type: ScalarType) -> bool:
    return cell is None or not type.is_float or math.isfinite(decode_float(cell, type))


def watched(op: Elementwise, function: Callable[..., Cell], watch: Watch) -> Callable[..., Cell]:
    operation = Operation.of(op)
    if operation.name == "select":
        # It only moves cells, and in a masked read of a buffer those are marks rather than numbers.
        return function
    checked = structs.replace(operation, flags=("nsw",))

    def run(*cells: Cell) -> Cell:
        result = function(*cells)
        if None in cells:
            return result
        if result is None:
            texts = (cell_text(cell, each.element_type) for cell, each in zip(cells, op.operands))
            watch.poisoners.setdefault(op, " and ".join(texts))
            return 0 if op in watch.healed else None
        if operation.target.is_float:
            if not _is_finite(result, operation.target):
                # An infinity that the op was given, as the start of a maximum, is no overflow.
                watch.has_overflowed |= result not in cells
                types = (each.element_type for each in op.operands)
                watch.has_left_the_finite |= all(map(_is_finite, cells, types))
        elif operation.name in _MAY_WRAP:
            watch.has_overflowed |= checked(*cells) is None
        return result

    return run
