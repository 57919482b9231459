"""A pack or an unpack that leaves the elements in their linear order is a reshape."""

from _pad_like import is_pad_like
from _reassociation import groups_fit, has_several, origins_of
from _sources import PACK_PATTERNS
from _triggers import SIMPLIFY_PACKS

from shapecheck import Condition, Layout, Match, Tensor, build, rule


def tiles_last_axis(layout: Layout) -> Condition:
    is_last: Condition = (layout.tiles.length == 1) & (layout.tiled_axes == layout.rank - 1).all()
    return layout.permutation.is_identity & is_last


def is_one_dimensional(layout: Layout, plain: Tensor) -> Condition:
    """At most one size, and at most one tile, may be above 1."""
    return ~has_several(~(plain.shape <= 1)) & ~has_several(~(layout.tiles.attribute <= 1))


@rule(
    "pack-to-expand",
    upstream="SimplifyPackToExpandShape",
    source=PACK_PATTERNS,
    trigger=SIMPLIFY_PACKS,
)
def pack_to_expand(m: Match) -> None:
    """A pack that neither pads nor reorders is an expand."""
    pack = m.pack()
    layout, source = pack.layout, pack.source
    m.require("the pack has no padding value", pack.padding is None)
    m.require(
        "it tiles only the last axis, or has one size above 1, or is like a pad",
        tiles_last_axis(layout) | is_one_dimensional(layout, source) | is_pad_like(layout, pack),
    )
    groups = m.inferred_groups(pack.shape, source.shape)
    if m.variant == "llvm-22":
        m.replace(pack, build.expand_to_type(source, groups, pack.shape))
        return
    fits = groups_fit(pack.shape, source.shape, groups, origins_of(layout))
    m.require("each group has the size of its axis", fits)
    m.replace(pack, build.expand_shape(source, groups, pack.dest.sizes))


pack_to_expand.variant("llvm-22", "Gives the expand no sizes where a group has two ?.", kind="invalid-ir")


@rule(
    "unpack-to-collapse",
    upstream="SimplifyUnPackToCollapseShape",
    source=PACK_PATTERNS,
    trigger=SIMPLIFY_PACKS,
)
def unpack_to_collapse(m: Match) -> None:
    """An unpack that neither drops nor reorders elements is a collapse."""
    unpack = m.unpack()
    layout, source = unpack.layout, unpack.source
    is_static = source.shape.is_static.all() & unpack.shape.is_static.all()
    m.require(
        "it is static and tiles only the last axis, or has one size above 1, or is like a slice",
        (tiles_last_axis(layout) & is_static)
        | is_one_dimensional(layout, unpack)
        | is_pad_like(layout, source),
    )
    groups = m.inferred_groups(source.shape, unpack.shape)
    if m.variant is None:
        tiles = layout.tile_by_axis.constant
        m.require("no tile is partial", is_static | ((tiles == 1) | (unpack.shape % tiles == 0)).all())
        fits = groups_fit(source.shape, unpack.shape, groups, origins_of(layout))
        m.require("each group has the size of its axis", fits)
    m.replace(unpack, build.collapse_shape(source, groups, shape=unpack.shape))


unpack_to_collapse.variant("llvm-22", "Keeps the end of a partial tile where the size is ?.", kind="shape")
