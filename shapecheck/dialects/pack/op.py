"""Pack and unpack. An empty `outer_dims_perm` is the identity."""

from __future__ import annotations

from dataclasses import replace

from shapecheck.ir import Cut, Mixed, Op, Value
from shapecheck.mlir.codecs import AXES
from shapecheck.mlir.declaration import (
    SCALAR,
    TENSOR,
    attribute,
    declare,
    mixed,
    one,
    operand,
    optional,
    same_as,
)

_LAYOUT = (
    "{ outer_dims_perm = $outer_dims_perm}? inner_dims_pos = $inner_dims_pos inner_tiles = [$tiles]"
    " into $dest attr-dict : type($source) -> type($dest)"
)


@declare(
    "linalg.pack",
    " $source{ padding_value($padding : type($padding))}?" + _LAYOUT,
    one(TENSOR, same_as("dest")),
    older=("tensor.pack", 21),
)
class Pack(Op):
    source: Value = operand(TENSOR)
    dest: Value = operand(TENSOR)
    padding: Value | None = optional(SCALAR)
    inner_dims_pos: tuple[int, ...] = attribute(AXES)
    tiles: tuple[Mixed, ...] = mixed("static_inner_tiles")
    outer_dims_perm: tuple[int, ...] = attribute(AXES, default=())

    def without_defaults(self) -> Op:
        return replace(self, outer_dims_perm=_unless_identity(self.outer_dims_perm))

    def cuts(self) -> tuple[Cut, ...]:
        return tuple(Cut(tile, self.source, axis) for tile, axis in zip(self.tiles, self.inner_dims_pos))


@declare("linalg.unpack", " $source" + _LAYOUT, one(TENSOR, same_as("dest")), older=("tensor.unpack", 21))
class Unpack(Op):
    source: Value = operand(TENSOR)
    dest: Value = operand(TENSOR)
    inner_dims_pos: tuple[int, ...] = attribute(AXES)
    tiles: tuple[Mixed, ...] = mixed("static_inner_tiles")
    outer_dims_perm: tuple[int, ...] = attribute(AXES, default=())

    def without_defaults(self) -> Op:
        return replace(self, outer_dims_perm=_unless_identity(self.outer_dims_perm))

    def cuts(self) -> tuple[Cut, ...]:
        return tuple(Cut(tile, self.dest, axis) for tile, axis in zip(self.tiles, self.inner_dims_pos))


def _unless_identity(order: tuple[int, ...]) -> tuple[int, ...]:
    return () if order == tuple(range(len(order))) else order
