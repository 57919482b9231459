"""Moving pack and unpack past reshapes.

A reshape that keeps the rank is folded away before these patterns see it, so the rules pass it over.
"""

from collections.abc import Sequence

from _reassociation import Groups, consecutive_groups, groups_fit
from _sources import LAYOUT_PROPAGATION
from _triggers import PROPAGATE_LAYOUTS

from shapecheck import Layout, Match, Pack, Tensor, Vector, build, ceildiv, identity, rule

BUBBLE_UP = "BubbleUpPackOpThroughReshapeOp"
PUSH_DOWN = "PushDownUnPackOpThroughReshapeOp"


def last_above_one(m: Match, shape: Vector, group: Sequence[int]) -> int:
    """The last axis of the group that may be above 1, or else its very last."""
    above = (axis for axis in reversed(group) if len(group) == 1 or not m.case(shape[axis] <= 1))
    return next(above, group[-1])


def expanded_layout(m: Match, layout: Layout, groups: Groups, expanded: Tensor) -> tuple[Layout, Groups]:
    """The same layout for the expanded side of a reshape, and the groups between the two packed tensors."""
    m.require("each tile is static", layout.tiles.is_static.all())
    axes = [last_above_one(m, expanded.shape, groups[axis]) for axis in layout.tiled_axes]
    sizes = expanded.shape[axes]
    m.require("each size that a tile moves to is static", sizes.is_static.all())
    m.require("each tile divides that size", (sizes % layout.tiles.attribute == 0).all())

    moved = [groups[axis] for axis in layout.permutation]
    permutation = [axis for group in moved for axis in group] or identity(expanded.rank)
    return Layout(axes, layout.tiles, permutation), consecutive_groups([*map(len, moved), *[1] * len(axes)])


@rule(
    "bubble-pack-through-collapse",
    upstream=BUBBLE_UP,
    source=LAYOUT_PROPAGATION,
    trigger=PROPAGATE_LAYOUTS,
    max_rank=3,
)
def bubble_pack_through_collapse(m: Match) -> None:
    """pack(collapse(x)) is collapse(pack(x)), where each tile divides the last size above 1 in its group."""
    collapse = m.collapse_shape()
    source = collapse.source
    if collapse.rank == source.rank:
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
    shape, tiles = pack.source.shape, pack.layout.tile_by_axis.attribute
    for *rows, last in groups:
        if rows and last in list(pack.layout.tiled_axes) and not m.case(shape[last] % tiles[last] == 0):
            is_safe = (tiles[last] == 1) | (shape[rows].product() <= 1)
            m.require("no padding falls between the rows of a group", is_safe)


@rule(
    "bubble-pack-through-expand",
    upstream=BUBBLE_UP,
    source=LAYOUT_PROPAGATION,
    trigger=PROPAGATE_LAYOUTS,
    max_rank=2,
)
def bubble_pack_through_expand(m: Match) -> None:
    """pack(expand(x)) is expand(pack(x)), where only the last axis of a group is tiled."""
    expand = m.expand_shape()
    source = expand.source
    if expand.rank == source.rank:
        return
    pack = m.pack(expand)
    tiled, tiles = list(pack.layout.tiled_axes), pack.layout.tiles
    last = [group[-1] for group in expand.groups]
    m.require("each tile is static", tiles.is_static.all())
    m.require("the outer axes are not permuted", pack.layout.permutation.is_identity)
    m.require("only the last axis of a group is tiled", not last or set(tiled) <= set(last))
    if m.variant != "llvm-22":
        m.require("an expand from rank 0 is not tiled", bool(last) or not tiled)
    if m.variant == "static-only":
        m.require("every size is static", expand.shape.concat(pack.shape).is_static.all())
    if m.variant is None and pack.padding is not None:
        require_unpadded_rows(m, pack, expand.groups)

    layout = Layout([last.index(axis) for axis in tiled if axis in last], tiles, identity(source.rank))
    sizes = source.sizes[layout.tiled_axes]
    counts = ceildiv(sizes, tiles[: len(sizes)])
    dest = build.empty(source.sizes.put(layout.tiled_axes, counts).concat(tiles), element=source.element)
    groups = m.inferred_groups(pack.shape, dest.shape)
    packed = build.pack(source, dest, layout, pack.padding)
    if m.variant == "llvm-22":
        m.replace(pack, build.expand_to_type(packed, groups, pack.shape))
        return
    lengths = [*map(len, expand.groups), *[1] * len(tiled)]
    origins = [axis for axis, length in enumerate(lengths) for _ in range(length)]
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
    max_rank=3,
)
def push_unpack_through_expand(m: Match) -> None:
    """expand(unpack(x)) is unpack(expand(x)), where each tile divides the last size above 1 in its group."""
    unpack = m.unpack()
    expand = m.expand_shape(unpack)
    if expand.rank == unpack.rank:
        return
    layout, groups = expanded_layout(m, unpack.layout, expand.groups, expand)

    sizes = layout.packed_sizes(expand.output_shape)
    if m.variant == "llvm-22":
        expanded = build.expand_to_type(unpack.source, groups, sizes.attribute)
    else:
        source = build.cast(unpack.source, [sizes.attribute[group].product() for group in groups])
        expanded = build.expand_shape(source, groups, sizes)
    dest = build.empty(layout.outer(expanded.sizes) * layout.tile_by_axis, element=expand.element)
    m.replace(expand, build.unpack(expanded, dest, layout))


push_unpack_through_expand.variant(
    "llvm-22", "Types the new expand from the old one, whatever is static in its source.", kind="invalid-ir"
)
