"""Decomposing a pad, and a pack or an unpack of single tiles, into slices.

An insert with a static size of 0 may not verify, but it is folded to its destination as soon as it is built.
"""

from itertools import pairwise

from _sources import LINALG_TRANSFORMS
from _triggers import apply_patterns

from shapecheck import Axes, Layout, Match, Pack, Tensor, Unpack, Vector, build, identity, rule, where

DECOMPOSE = apply_patterns("linalg.decompose_pack_unpack")


def outer_shape(m: Match, layout: Layout, packed: Tensor) -> Vector:
    """The outer sizes by unpacked axis. LLVM 22 applies the permutation where its inverse is meant."""
    return packed.shape[layout.permutation] if m.variant == "llvm-22" else layout.outer(packed.shape)


def without_tiled_outer_axes(layout: Layout) -> tuple[Axes, Axes]:
    """The packed axes that are left, and the unpacked axis that each of them runs along."""
    positions = layout.permutation.inverse()[layout.untiled_axes].sorted()
    inner = identity(layout.tiles.length).shifted(layout.rank)
    return positions.concat(inner), layout.permutation[positions].concat(layout.tiled_axes)


@rule(
    "decompose-pack",
    upstream="DecomposeOuterUnitDimsPackOpPattern",
    source=LINALG_TRANSFORMS,
    transform=DECOMPOSE,
)
def decompose_pack(m: Match) -> None:
    """A pack into one tile for each tiled axis is a pad, a transpose and an insert."""
    pack = m.pack(padding=False if m.variant == "equal-sizes" else None)
    layout = pack.layout
    outer = outer_shape(m, layout, pack)
    m.require("each tiled axis has one tile", (outer[layout.tiled_axes] == 1).all())
    if m.variant in ("llvm-22", "equal-sizes"):
        m.replace(pack, pack_as_llvm_22(m, pack))
        return
    m.require("no size is a static 0, inside which no offset verifies", (outer != 0).all())

    source = pack.source
    sizes = where(layout.is_tiled, layout.tile_by_axis, source.shape.or_else(layout.outer(pack.dest.sizes)))
    untiled = source.shape if m.variant == "before-145879" else sizes.attribute
    shape = where(layout.is_tiled, sizes.attribute, untiled)
    if pack.padding is None:
        source = build.cast(source, shape)
    else:
        source = build.pad(
            source, 0, where(layout.is_tiled, sizes - source.sizes, 0), pack.padding, shape=shape
        )

    kept, order = without_tiled_outer_axes(layout)
    transposed = build.transpose(source, order)
    window = layout.to_packed(where(layout.is_tiled, 1, sizes), layout.tiles)
    m.replace(pack, build.insert_slice(transposed, pack.dest, 0, window, kept=kept))


def pack_as_llvm_22(m: Match, pack: Pack) -> Tensor:
    """Leaves the untiled axes in their order, and casts nothing."""
    layout, source = pack.layout, pack.source
    untiled = [axis for axis in layout.permutation if axis not in list(layout.tiled_axes)]
    # Upstream looks these up in the packed shape, although they are axes of the source.
    swapped = [axis for pair in pairwise(untiled) if pair[0] > pair[1] for axis in pair]
    m.require("untiled axes are swapped only where both are 1", (pack.shape[swapped] == 1).all())
    if m.variant == "equal-sizes":
        m.require("a swap is misjudged", bool(swapped) and not {*layout.permutation[swapped]} & {*untiled})
        m.require("the untiled sizes are 2", (source.shape[untiled] == 2).all())
        m.require("every size is static", (source.shape.concat(pack.shape) > 0).all())
    if m.case((pack.shape == 0).any() & pack.shape[: layout.rank].is_static.all()):
        return pack.dest

    tiles = layout.tiles.folded
    sizes = source.sizes.put(layout.tiled_axes, tiles)
    if pack.padding is not None:
        high = where(layout.is_tiled, sizes - source.sizes, 0)
        source = build.pad(source, 0, high, pack.padding, shape=sizes.attribute)
    order = layout.untiled_axes.concat(layout.tiled_axes)
    transposed = build.transpose(source, order, build.empty(sizes[order], element=source.element))
    # Each outer size becomes an attribute, and a ? is a negative number.
    return build.insert_slice(transposed, pack.dest, 0, pack.shape[: layout.rank].or_else(-1).concat(tiles))


decompose_pack.variant(
    "before-145879",
    "Takes untiled sizes from the source, where they may be ?.",
    kind="invalid-ir",
    release="before llvm/llvm-project#145879",
)
decompose_pack.variant("llvm-22", "Assumes that a size is ? on both sides or on neither.", kind="invalid-ir")
decompose_pack.variant(
    "equal-sizes", "LLVM 22 on untiled axes of size 2: the ops verify, but their swap is lost.", kind="value"
)


@rule(
    "decompose-unpack",
    upstream="DecomposeOuterUnitDimsUnPackOpPattern",
    source=LINALG_TRANSFORMS,
    transform=DECOMPOSE,
)
def decompose_unpack(m: Match) -> None:
    """An unpack of one tile for each tiled axis is a slice, a transpose, another slice and an insert."""
    unpack = m.unpack()
    layout, source, dest = unpack.layout, unpack.source, unpack.dest
    outer = outer_shape(m, layout, source)
    m.require("each tiled axis has one tile", (outer[layout.tiled_axes] == 1).all())
    is_empty = dest.shape == 0
    if m.variant is None:
        is_empty |= outer == 0
    if m.case(is_empty.any()):
        m.replace(unpack, dest)
        return
    if m.variant == "llvm-22":
        m.replace(unpack, unpack_as_llvm_22(unpack))
        return

    kept, order = without_tiled_outer_axes(layout)
    tile = build.transpose(build.extract_slice(source, 0, source.sizes, kept=kept), order.inverse())
    m.replace(unpack, build.insert_slice(build.extract_slice(tile, 0, dest.sizes), dest, 0, dest.sizes))


def unpack_as_llvm_22(unpack: Unpack) -> Tensor:
    """Also drops the untiled axes of size 1, and takes the number of a packed axis for an unpacked one."""
    layout, source, dest = unpack.layout, unpack.source, unpack.dest
    outer = list((~layout.is_tiled & (source.shape[: layout.rank] != 1)).axes())
    sizes = where(layout.is_tiled, 1, source.sizes[: layout.rank]).concat(layout.tiles)
    tile = build.extract_slice(source, 0, sizes, kept=[*outer, *range(len(dest.shape), len(sizes))])

    moved = list(layout.permutation[outer])
    axes = [*(outer[sorted(moved).index(axis)] for axis in moved), *layout.tiled_axes]
    transposed = build.transpose(tile, sorted(range(len(axes)), key=axes.__getitem__))
    kept = (layout.is_tiled | (dest.shape != 1)).axes()
    part = build.extract_slice(transposed, [0] * len(kept), dest.sizes[kept], [1] * len(kept))
    return build.insert_slice(part, dest, 0, dest.sizes, kept=kept)


decompose_unpack.variant(
    "llvm-22", "Slices a static 0, and expects the 1s of both types on the same axes.", kind="invalid-ir"
)


@rule(
    "decompose-pad",
    upstream="DecomposePadOpPattern",
    source=LINALG_TRANSFORMS,
    transform=apply_patterns("linalg.decompose_pad"),
)
def decompose_pad(m: Match) -> None:
    """A pad is an insert into a fill."""
    pad = m.pad()
    source = pad.source
    init = build.empty(source.sizes + pad.low + pad.high, shape=pad.shape, element=pad.element)
    filled = build.fill(pad.value, init)
    is_empty = source.shape == 0
    if m.variant is None:
        is_empty |= pad.low.attribute >= pad.shape
    m.replace(
        pad, filled if m.case(is_empty.any()) else build.insert_slice(source, filled, pad.low, source.sizes)
    )


decompose_pad.variant(
    "llvm-22", "Inserts an empty source at the very end, an offset that does not verify.", kind="invalid-ir"
)
