"""Moving pack and unpack past reshapes.

A reshape that keeps the rank is folded away before these patterns see it, so the rules pass it over.
"""

from _reassociation import groups_fit
from _sources import LAYOUT_PROPAGATION
from _triggers import PROPAGATE_LAYOUTS

from shapecheck import Groups, Layout, Match, Pack, Tensor, build, ceildiv, identity, rule, singletons

BUBBLE_UP = "BubbleUpPackOpThroughReshapeOp"
PUSH_DOWN = "PushDownUnPackOpThroughReshapeOp"


def expanded_layout(m: Match, layout: Layout, groups: Groups, expanded: Tensor) -> tuple[Layout, Groups]:
    """The same layout for the expanded side of a reshape, and the groups between the two packed tensors."""
    m.require("each tile is static", layout.tiles.is_static.all())
    axes = groups.last(~(expanded.shape <= 1))[layout.tiled_axes]
    sizes = expanded.shape[axes]
    m.require("each size that a tile moves to is static", sizes.is_static.all())
    m.require("each tile divides that size", (sizes % layout.tiles.attribute == 0).all())

    moved = groups.then(singletons(layout.permutation))
    return Layout(axes, layout.tiles, moved.order), moved.gathered().concat(singletons(identity(axes.length)))


@rule(
    "bubble-pack-through-collapse",
    upstream=BUBBLE_UP,
    source=LAYOUT_PROPAGATION,
    trigger=PROPAGATE_LAYOUTS,
)
def bubble_pack_through_collapse(m: Match) -> None:
    """pack(collapse(x)) is collapse(pack(x)), where each tile divides the last size above 1 in its group."""
    collapse = m.collapse_shape()
    source = collapse.source
    if m.case(collapse.rank == source.rank):
        return
    pack = m.pack(collapse)
    layout, groups = expanded_layout(m, pack.layout, collapse.groups, source)

    dest = build.empty(layout.packed_sizes(source.sizes), element=source.element)
    packed = build.pack(source, dest, layout, pack.padding)
    if m.variant == "llvm-22":
        m.replace(pack, build.collapse_shape(packed, groups, shape=pack.shape))
    else:
        m.replace(pack, build.cast(build.collapse_shape(packed, groups), pack.shape))


bubble_pack_through_collapse.variant(
    "llvm-22", "Gives the collapse the old pack's type, which may be static on other axes.", kind="invalid-ir"
)


def require_unpadded_rows(m: Match, pack: Pack, groups: Groups) -> None:
    """The new pack pads the end of a group, which is right only for a group of one row."""
    shape, last = pack.source.shape, groups.last()
    tiles, rows = pack.layout.tile_by_axis.attribute[last], groups.product(shape.put(last, 1))
    is_safe = (shape[last] % tiles == 0) | (tiles == 1) | (rows <= 1)
    m.require("no padding falls between the rows of a group", is_safe.all())


@rule(
    "bubble-pack-through-expand",
    upstream=BUBBLE_UP,
    source=LAYOUT_PROPAGATION,
    trigger=PROPAGATE_LAYOUTS,
)
def bubble_pack_through_expand(m: Match) -> None:
    """pack(expand(x)) is expand(pack(x)), where only the last axis of a group is tiled."""
    expand = m.expand_shape()
    source = expand.source
    if m.case(expand.rank == source.rank):
        return
    pack = m.pack(expand)
    tiled, tiles = pack.layout.tiled_axes, pack.layout.tiles
    is_last = expand.groups.last().mask(expand.rank)
    m.require("each tile is static", tiles.is_static.all())
    m.require("the outer axes are not permuted", pack.layout.permutation.is_identity)
    m.require("only the last axis of a group is tiled", (source.rank == 0) | is_last[tiled].all())
    if m.variant != "llvm-22":
        m.require("an expand from rank 0 is not tiled", (source.rank > 0) | (tiles.length == 0))
    if m.variant == "static-only":
        m.require("every size is static", expand.shape.concat(pack.shape).is_static.all())
    if m.variant is None and pack.padding is not None:
        require_unpadded_rows(m, pack, expand.groups)

    if m.variant == "llvm-22" and m.case(source.rank == 0):
        tiled = tiled[:0]
    layout = Layout(expand.groups.owners[tiled], tiles, identity(source.rank))
    sizes = source.sizes[layout.tiled_axes]
    counts = ceildiv(sizes, tiles[: sizes.length])
    dest = build.empty(source.sizes.put(layout.tiled_axes, counts).concat(tiles), element=source.element)
    groups = m.inferred_groups(pack.shape, dest.shape)
    packed = build.pack(source, dest, layout, pack.padding)
    if m.variant == "llvm-22":
        m.replace(pack, build.expand_to_type(packed, groups, pack.shape))
        return
    origins = expand.groups.concat(singletons(identity(tiles.length)))
    m.require("each group has the size of its axis", groups_fit(pack.shape, dest.shape, groups, origins))
    m.replace(pack, build.expand_shape(packed, groups, pack.dest.sizes))


bubble_pack_through_expand.variant(
    "llvm-22",
    "Tiles an expand from rank 0, and gives the new expand no sizes where a group has two ?.",
    kind="invalid-ir",
)
bubble_pack_through_expand.variant(
    "static-only",
    "Declines each ?, but still moves the padding of each row to the end of its group.",
    kind="value",
)


@rule(
    "push-unpack-through-expand",
    upstream=PUSH_DOWN,
    source=LAYOUT_PROPAGATION,
    trigger=PROPAGATE_LAYOUTS,
)
def push_unpack_through_expand(m: Match) -> None:
    """expand(unpack(x)) is unpack(expand(x)), where each tile divides the last size above 1 in its group."""
    unpack = m.unpack()
    expand = m.expand_shape(unpack)
    if m.case(expand.rank == unpack.rank):
        return
    layout, groups = expanded_layout(m, unpack.layout, expand.groups, expand)

    sizes = layout.packed_sizes(expand.output_shape)
    if m.variant == "llvm-22":
        expanded = build.expand_to_type(unpack.source, groups, sizes.attribute)
    else:
        source = build.cast(unpack.source, groups.product(sizes.attribute))
        expanded = build.expand_shape(source, groups, sizes)
    dest = build.empty(layout.outer(expanded.sizes) * layout.tile_by_axis, element=expand.element)
    m.replace(expand, build.unpack(expanded, dest, layout))


push_unpack_through_expand.variant(
    "llvm-22", "Types the new expand from the old one, whatever is static in its source.", kind="invalid-ir"
)
