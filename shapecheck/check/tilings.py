"""The sizes at whose multiples a function's behaviour changes: tiles, steps, factors and bounds."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from shapecheck import ir

MAX_TILE = 1024
_CUTTING = re.compile(r"arith\.(\w*div|rem|mul|min|max|cmp|and)")


@dataclass(frozen=True)
class Cut:
    """By a pack, an unpack or a loop outside any region. The function may compute its parts."""

    tile: ir.Mixed
    tensor: ir.Value | None = None
    """None for a loop."""
    axis: int = 0


def cuts(function: ir.Function) -> Iterator[Cut]:
    for op in function.body.ops:
        if isinstance(op, ir.Pack | ir.Unpack):
            plain = op.source if isinstance(op, ir.Pack) else op.dest
            yield from (Cut(tile, plain, axis) for tile, axis in zip(op.tiles, op.inner_dims_pos))
        else:
            yield from map(Cut, _tiles_of(op))


def static_tiles(function: ir.Function) -> list[int]:
    ops = list(function.body.walk())
    constants: dict[object, object] = {op.result: op.value for op in ops if isinstance(op, ir.Constant)}
    tiles = [constants.get(tile, tile) for op in ops for tile in _tiles_of(op)]
    maps = [map for op in ops if isinstance(op, ir.Generic) for map in op.maps]
    maps += [op.map for op in ops if isinstance(op, ir.Affine)]
    tiles += [factor for map in maps for expr in map.results for factor in _factors(expr)]
    tiles += [bound for op in ops for bound in _bounds(op, constants)]
    return [abs(tile) for tile in tiles if isinstance(tile, int) and 1 < abs(tile) <= MAX_TILE]


def _bounds(op: ir.Op, constants: Mapping[object, object]) -> list[object]:
    """The constants that index arithmetic outside affine maps cuts by, and those of a min or a max."""
    if isinstance(op, ir.Affine):
        return list(op.map.results)
    if not isinstance(op, ir.Elementwise) or op.operands[-1].type != ir.INDEX:
        return []
    numbers = [constants.get(operand) for operand in op.operands]
    if op.name.startswith("arith.sh"):
        return [1 << amount for amount in range(MAX_TILE.bit_length()) if amount == numbers[-1]]
    return numbers if _CUTTING.match(op.name) else []


def _tiles_of(op: ir.Op) -> tuple[ir.Mixed, ...]:
    if isinstance(op, ir.Pack | ir.Unpack):
        return op.tiles
    if isinstance(op, ir.For):
        return (op.step,)
    return op.steps if isinstance(op, ir.Forall) else ()


def _factors(expr: ir.AffineExpr) -> Iterator[ir.AffineExpr]:
    if isinstance(expr, ir.AffineBinary):
        yield from (*_factors(expr.left), *_factors(expr.right))
        if expr.operator != "+":
            yield expr.right
