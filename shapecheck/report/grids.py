"""Draws tensors as small grids."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from shapecheck.report.style import paint, printable
from shapecheck.results import Grids

_GAP = "    "


def draw_tensor(shape: Sequence[int], cells: Sequence[str]) -> list[str]:
    width = max(map(len, cells), default=0)
    rows = _rows([printable(cell).rjust(width) for cell in cells], shape, "  ")
    labels = row_labels([0] * len(shape), shape) if len(shape) > 1 else [""] * len(rows)
    return [label + row for label, row in zip(labels, rows)]


def draw_difference(grids: Grids, colour: bool) -> list[str]:
    """Both results side by side, with a cell that differs in brackets."""
    if not grids.differs:
        return []
    sides = [
        ["?" if cell is None else printable(cell) for cell in side] for side in (grids.before, grids.after)
    ]
    width = max(len(cell) for side in sides for cell in side)

    def draw(cell: str, differs: bool) -> str:
        return paint(f"[{cell:>{width}}]", "red", colour) if differs else f" {cell:>{width}} "

    before, after = (_rows(list(map(draw, side, grids.differs)), grids.window, "") for side in sides)
    labels = row_labels(grids.origin, grids.window)
    row_width = (width + 2) * (grids.window[-1] if grids.window else 1)
    padding = " " * (len(" before") - row_width)
    lines = [" " * len(labels[0]) + " before".ljust(row_width) + _GAP + " after"]
    lines += [
        (label + left + padding + _GAP + right).rstrip() for label, left, right in zip(labels, before, after)
    ]
    if None in grids.before + grids.after:
        lines.append("? is an unspecified element")
    return lines


def _rows(cells: list[str], window: Sequence[int], separator: str) -> list[str]:
    length = max(window[-1], 1) if window else 1
    return [separator.join(cells[start : start + length]) for start in range(0, len(cells), length)]


def row_labels(origin: Sequence[int], window: Sequence[int]) -> list[str]:
    """The index of each row, as NumPy would write it: `[1, 0, 2:6]`."""
    if not window:
        return [""]
    columns = f"{origin[-1]}:{origin[-1] + window[-1]}"
    outer = itertools.product(*(range(start, start + size) for start, size in zip(origin[:-1], window[:-1])))
    labels = [f"[{', '.join([*map(str, index), columns])}]" for index in outer]
    width = max(map(len, labels), default=0)
    return [label.ljust(width + 2) for label in labels]
