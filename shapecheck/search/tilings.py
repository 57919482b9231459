"""The sizes at whose multiples a function's behaviour changes: tiles, steps, factors and bounds."""

from __future__ import annotations

from shapecheck import ir

MAX_TILE = 1024


def cuts(function: ir.Function) -> list[ir.Cut]:
    """By the ops outside any region. The function may compute their parts."""
    return [cut for op in function.body.ops for cut in op.cuts()]


def static_tiles(function: ir.Function) -> list[int]:
    ops = list(function.body.walk_expanded())
    constants = {op.result: op.scalar_constant for op in ops if op.scalar_constant is not None}
    tiles = [tile for op in ops for tile in op.periods(constants)]
    return [abs(tile) for tile in tiles if isinstance(tile, int) and 1 < abs(tile) <= MAX_TILE]
