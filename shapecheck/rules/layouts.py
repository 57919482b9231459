"""The attributes that a pack and an unpack share, and moving vectors between their two sides."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim, as_index
from shapecheck.rules.trace import current
from shapecheck.rules.unknowns import is_increasing
from shapecheck.rules.vectors import Axes, Vector, as_axes, ceildiv, repeat, vector
from shapecheck.symbolic import terms as t


class Layout:
    """`inner_dims_pos`, `inner_tiles` and `outer_dims_perm`. The permutation is never left out."""

    __slots__ = ("_untiled_axes", "permutation", "tiled_axes", "tiles")

    def __init__(
        self,
        tiled_axes: Vector | Sequence[Any],
        tiles: Vector | Sequence[Any],
        permutation: Vector | Sequence[Any],
    ) -> None:
        self.tiled_axes = as_axes(tiled_axes)
        self.tiles = Vector(vector(tiles)._vec.map(as_index))
        self.permutation = as_axes(permutation)
        self._untiled_axes: Axes | None = None
        if self.permutation._terms.length is t.ZERO and self.tiled_axes._terms.length is not t.ZERO:
            raise Misuse("a layout spells out its permutation; for none, give identity(rank)")

    def __eq__(self, other: object) -> bool:
        raise Misuse("layouts have no ==; match one with layout=other.layout, or compare their parts")

    __hash__ = object.__hash__

    @property
    def rank(self) -> Dim:
        """Of the unpacked tensor."""
        return self.permutation.length

    @property
    def is_tiled(self) -> Vector:
        return self.tiled_axes.mask(self.rank)

    @property
    def untiled_axes(self) -> Axes:
        """In order."""
        if self._untiled_axes is None:
            return (~self.is_tiled).axes()
        current().given(is_increasing(self._untiled_axes._terms))
        return self._untiled_axes

    @property
    def tile_by_axis(self) -> Vector:
        """1 on an untiled axis."""
        return repeat(1, self.rank).put(self.tiled_axes, self.tiles)

    def outer(self, packed: Vector) -> Vector:
        """The outer items of a packed vector, in the order of the unpacked axes."""
        return packed[: self.rank][self.permutation.inverse()]

    def inner(self, packed: Vector) -> Vector:
        return packed[self.rank :]

    def to_packed(self, outer: Vector | Sequence[Any], inner: Any = 0) -> Vector:
        """The inverse of `outer` and `inner`. One inner item stands for itself on every tile."""
        tail = inner if isinstance(inner, Vector | Sequence) else repeat(inner, self.tiles.length)
        return vector(outer)[self.permutation].concat(tail)

    def packed_sizes(self, sizes: Vector) -> Vector:
        """The sizes of a fresh destination, for a source of the given ones."""
        counts = ceildiv(sizes[self.tiled_axes], self.tiles)
        return self.to_packed(sizes.put(self.tiled_axes, counts), self.tiles)


def as_layout(value: object) -> Layout:
    if not isinstance(value, Layout):
        raise Misuse(f"a Layout is needed here, not {value!r}")
    return value
