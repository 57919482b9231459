"""The attributes that a pack and an unpack share, and moving vectors between their two sides."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from shapecheck.rules.applying import as_sizes
from shapecheck.rules.building import put
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim, as_index
from shapecheck.rules.structure import current_structure, running
from shapecheck.rules.unknowns import is_increasing
from shapecheck.rules.vectors import Axes, Vector, as_axes, ceildiv, repeat, terms_of, vec_of, vector
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Size, values
from shapecheck.symbolic.vectors import Vec


class Layout:
    """`inner_dims_pos`, `inner_tiles` and `outer_dims_perm`. The permutation is never left out."""

    __slots__ = ("permutation", "tiled_axes", "tiles")

    def __init__(
        self,
        tiled_axes: Vector | Sequence[Any],
        tiles: Vector | Sequence[Any],
        permutation: Vector | Sequence[Any],
    ) -> None:
        self.tiled_axes = as_axes(tiled_axes)
        self.tiles = Vector(vec_of(vector(tiles)).map(as_index))
        self.permutation = as_axes(permutation)
        if terms_of(self.permutation).length is t.ZERO and terms_of(self.tiled_axes).length is not t.ZERO:
            raise Misuse("a layout spells out its permutation; for none, give identity(rank)")
        if (structure := running.get(None)) and structure.is_any_rank:
            ones = Vec.repeat(Size.fixed(1), terms_of(self.permutation).length)
            structure.clues.tilings.append(values(put(ones, terms_of(self.tiled_axes), as_sizes(self.tiles))))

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
        return (~self.is_tiled).axes()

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


class MatchedLayout(Layout):
    """One whose untiled axes the match has named, so that they are known at a symbolic rank too."""

    __slots__ = ("_untiled_axes",)

    def __init__(self, tiled_axes: Axes, tiles: Vector, permutation: Axes, untiled_axes: Axes) -> None:
        super().__init__(tiled_axes, tiles, permutation)
        self._untiled_axes = untiled_axes

    @property
    def untiled_axes(self) -> Axes:
        current_structure().given(is_increasing(terms_of(self._untiled_axes)))
        return self._untiled_axes


def as_layout(value: object) -> Layout:
    if not isinstance(value, Layout):
        raise Misuse(f"a Layout is needed here, not {value!r}")
    return value
