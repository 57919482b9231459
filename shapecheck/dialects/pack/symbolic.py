"""For proofs: pack and unpack."""

from __future__ import annotations

from collections.abc import Callable

from msgspec import Struct

from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.pack.op import Pack, Unpack
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Axes, Scalar, Size, Sizes, SymbolicIndex, SymbolicTensor, values
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Item, Vec, choose, every


class Tiling(Struct, frozen=True):
    """The attributes of a pack or an unpack. An axis is one of the unpacked tensor."""

    tiled_axes: Axes
    tiles: Sizes
    permutation: Axes

    @property
    def rank(self) -> Term:
        return self.permutation.length

    def by_axis(self, axis: Term, tiled: Callable[[Term], Item], untiled: Callable[[], Item]) -> Item:
        """`tiled` is given the position of the axis among the tiled ones."""
        return choose(self.tiled_axes.contains(axis), lambda: tiled(self.tiled_axes.slot(axis)), untiled)

    def outer(self, packed: Vec[Item]) -> Vec[Item]:
        """By axis."""
        return packed.window(0, self.rank).take(self.permutation.inverse())

    def inner(self, packed: Vec[Item]) -> Vec[Item]:
        return packed.window(self.rank, self.tiles.length)

    def every_axis(
        self, plain: SymbolicTensor, packed: SymbolicTensor, holds: Callable[[Size, Size, Size], Term]
    ) -> Term:
        """`holds` is given the unpacked size, the outer size and the tile, which is 1 on an untiled axis."""
        outer = self.outer(packed.sizes)

        def on(axis: Term) -> Term:
            size, count = plain.sizes.at(axis), outer.at(axis)
            return self.by_axis(
                axis,
                lambda slot: holds(size, count, self.tiles.at(slot)),
                lambda: holds(size, count, Size.fixed(1)),
            )

        return every(self.rank, on)


def _checked_tiling(
    site: Site, plain: SymbolicTensor, packed: SymbolicTensor, axes: Axes, tiles: Sizes, order: Axes
) -> Tiling:
    rank = plain.rank

    def is_known_zero(tile: Size) -> Term:
        return (tile.static if site.llvm >= 24 else tile.constant) & t.eq(tile.value, 0)

    site.require(tiles.all(lambda tile: ~is_known_zero(tile)), "no constant tile is 0")
    site.require(axes.is_selection(rank), "inner_dims_pos names distinct axes")
    order = Vec.identity(rank) if order.length is t.ZERO else order
    site.require(order.is_permutation(rank), "outer_dims_perm is a permutation")
    site.require(t.eq(tiles.length, axes.length), "there is a tile for each tiled axis")
    site.require(t.eq(packed.rank, rank + axes.length), "the packed rank is the unpacked rank plus the tiles")
    tiling = Tiling(axes, tiles, order)
    inner = tiling.inner(packed.sizes)

    def has_type_of(size: Size, tile: Size) -> Term:
        if site.llvm >= 20:
            return size.identical(tile)
        return t.implies(size.static, tile.constant & t.eq(size.value, tile.value))

    def holds_statically(size: Size, count: Size, tile: Size) -> Term:
        upright = (tile.value > 0) & _counts(site, size.value, count.value, tile.value)
        flipped = (tile.value < 0) & _counts(site, -size.value, count.value, -tile.value)
        return t.implies(size.static & count.static & tile.static, upright | flipped)

    site.require(inner.all_with(tiles, has_type_of), "the inner sizes of the packed type are the tiles")
    site.require(
        tiling.every_axis(plain, packed, holds_statically), "each static outer size counts the tiles"
    )
    if plain.element != packed.element:
        raise site.not_modelled("its source and destination have different element types")
    site.define(tiles.all(lambda tile: tile.value > 0), "each tile is positive")
    site.define(values(inner).all_with(values(tiles), t.eq), "the inner sizes are the tiles")
    counted = tiling.every_axis(plain, packed, lambda *sizes: _counts(site, *(size.value for size in sizes)))
    site.define(counted, "each outer size counts the tiles")
    return tiling


def _counts(site: Site, size: Term, count: Term, tile: Term) -> Term:
    """That `count` is the ceildiv for a positive tile, said without a division. Before 22 it may be more."""
    if site.llvm < 22:
        return count * tile >= size
    return t.eq(count, size) if tile is t.ONE else t.within(count * tile - size, tile)


def _divides_statically(site: Site, size: Size, count: Size, tile: Size) -> Term:
    # A tile or an outer size of 0 makes MLIR's verifier divide by zero.
    by_tile = t.implies(tile.constant, ~t.eq(tile.value, 0) & t.eq(size.value % tile.value, 0))
    by_count = ~t.eq(count.value, 0) & t.eq(size.value % count.value, 0)
    counts = ~tile.constant & count.static & t.truth(site.llvm >= 19)
    return t.implies(size.static, by_tile & t.implies(counts, by_count))


@meaning(Pack)
def pack(
    site: Site,
    source: SymbolicTensor,
    dest: SymbolicTensor,
    padding: Scalar | None,
    inner_dims_pos: Axes,
    tiles: Sizes,
    outer_dims_perm: Axes,
) -> SymbolicTensor:
    site.require(padding is None or padding.type == source.element, "the padding value is an element")
    tiling = _checked_tiling(site, source, dest, inner_dims_pos, tiles, outer_dims_perm)
    is_exact = site.llvm >= 22

    def is_whole(size: Size, count: Size, tile: Size) -> Term:
        return t.eq(size.value, count.value * tile.value) if is_exact else t.eq(size.value % tile.value, 0)

    if padding is None:
        divides = tiling.every_axis(source, dest, lambda *sizes: _divides_statically(site, *sizes))
        site.require(divides, "without a padding value, static sizes are whole numbers of tiles")
        site.define(tiling.every_axis(source, dest, is_whole), "without a padding value, no tile is partial")

    def element_at(index: SymbolicIndex) -> Term:
        outer, inner = tiling.outer(index), tiling.inner(index)

        def position(axis: Term) -> Term:
            return tiling.by_axis(
                axis,
                lambda slot: outer.at(axis) * tiles.at(slot).value + inner.at(slot),
                lambda: outer.at(axis),
            )

        place = Vec(tiling.rank, position)
        if padding is None and is_exact:
            return source.at(place)

        def is_inside(axis: Term) -> Term:
            may_overhang = inner_dims_pos.contains(axis) if is_exact else t.TRUE
            return t.implies(may_overhang, place.at(axis) < source.shape.at(axis))

        outside = t.UNSPECIFIED if padding is None else padding.value
        return choose(every(tiling.rank, is_inside), lambda: source.at(place), lambda: outside)

    return site.updated(dest, element_at)


@meaning(Unpack)
def unpack(
    site: Site,
    source: SymbolicTensor,
    dest: SymbolicTensor,
    inner_dims_pos: Axes,
    tiles: Sizes,
    outer_dims_perm: Axes,
) -> SymbolicTensor:
    tiling = _checked_tiling(site, dest, source, inner_dims_pos, tiles, outer_dims_perm)

    def element_at(index: SymbolicIndex) -> Term:
        def tile_number(axis: Term) -> Term:
            return tiling.by_axis(
                axis, lambda slot: index.at(axis) // tiles.at(slot).value, lambda: index.at(axis)
            )

        inner = index.take(inner_dims_pos).zip(tiles, lambda position, tile: position % tile.value)
        return source.at(Vec(tiling.rank, tile_number).take(tiling.permutation).concat(inner))

    return site.updated(dest, element_at)
