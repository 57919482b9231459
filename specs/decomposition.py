"""Lowering pack, unpack and pad to simpler ops."""

from _triggers import apply_patterns

from shapecheck import Match, build, identity, rule, where

DECOMPOSE = apply_patterns("linalg.decompose_pack_unpack")


@rule("decompose-pack", upstream="DecomposeOuterUnitDimsPackOpPattern", transform=DECOMPOSE)
def decompose_pack(m: Match) -> None:
    """A pack into one tile for each tiled axis is a pad, a transpose and an insert."""
    pack = m.pack()
    layout, rank = pack.layout, pack.layout.rank
    outer = layout.outer(pack.shape)
    m.require("each tiled axis has one tile", (outer[layout.tiled_axes] == 1).all())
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

    positions = layout.permutation.inverse()[layout.untiled_axes].sorted()
    transposed = build.transpose(source, layout.permutation[positions].concat(layout.tiled_axes))
    kept = positions.concat(identity(layout.tiles.length).shifted(rank))
    window = layout.to_packed(where(layout.is_tiled, 1, sizes), layout.tiles)
    m.replace(pack, build.insert_slice(transposed, pack.dest, 0, window, kept=kept))


decompose_pack.variant(
    "before-145879", "Takes untiled sizes from the source, where they may be ?.", kind="invalid-ir"
)
