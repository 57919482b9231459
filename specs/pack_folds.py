"""Folding a pad, a slice, a transpose or an empty into the pack or unpack next to it."""

from _packs import require_only_padding_is_cut
from _sources import PACK_PATTERNS
from _triggers import apply_patterns

from shapecheck import Axes, Layout, Match, build, rule, where

FOLD = apply_patterns("tensor.fold_into_pack_and_unpack")
FOLD_EMPTY = apply_patterns("linalg.fold_pack_unpack_into_empty")


@rule("fold-pad-into-pack", upstream="FoldPadWithPackOp", source=PACK_PATTERNS, transform=FOLD)
def fold_pad_into_pack(m: Match) -> None:
    """A pack can do the work of a pad that only adds to its last tiles."""
    pad = m.pad()
    pack = m.pack(pad)
    layout = pack.layout
    m.require("the pad is not nofold", ~pad.nofold)
    m.require("each low pad is 0", (pad.low.constant == 0).all())
    m.require("both pad with one value", pack.padding is None or pack.padding.same_value(pad.value))

    size, count = pad.shape[layout.tiled_axes], layout.outer(pack.shape)[layout.tiled_axes]
    tile = layout.tiles.attribute
    if m.variant == "llvm-22":
        high = pad.high.constant[: tile.length]
    else:
        added = where(pad.high.constant.is_static, pad.high.constant, pad.shape - pad.source.shape)
        m.require("no untiled axis is padded", (layout.is_tiled | (added == 0)).all())
        high = added[layout.tiled_axes]
    m.require("the pad's result is static on each tiled axis", size.is_static.all())
    m.require("each tiled outer size is static", count.is_static.all())
    m.require("each tile is static", tile.is_static.all())
    m.require("the high pad of each tile is known", high.is_static.all())
    m.require("no tile is all padding", (count * tile - size + high >= tile).none())
    m.replace(pack, build.pack(pad.source, pack.dest, layout, pad.value))


fold_pad_into_pack.variant(
    "llvm-22", "Pairs the tiles with the first high pads, and lets untiled axes be padded.", kind="invalid-ir"
)


@rule("fold-slice-into-unpack", upstream="FoldUnpackWithExtractSliceOp", source=PACK_PATTERNS, transform=FOLD)
def fold_slice_into_unpack(m: Match) -> None:
    """An unpack can do the work of a slice that only cuts into its last tiles."""
    unpack = m.unpack()
    window = m.extract_slice(unpack, rank_reducing=False)
    require_only_padding_is_cut(m, unpack, window)
    m.replace(window, build.unpack(unpack.source, build.empty(window.slice_sizes), unpack.layout))


fold_slice_into_unpack.variant("llvm-22", "Lets the slice cut an untiled axis.", kind="invalid-ir")


def with_packed_axes_in(m: Match, order: Axes, layout: Layout) -> Layout:
    """The layout that has packed axis `order[i]` of the given one at `i`."""
    outer, inner = order[: layout.rank], order[layout.rank :]
    # Either half implies the other, but only by counting.
    m.require("outer and inner axes stay apart", (outer < layout.rank).all() & (inner >= layout.rank).all())
    slots = inner.shifted(-layout.rank)
    return Layout(layout.tiled_axes[slots], layout.tiles[slots], layout.permutation[outer])


def with_unpacked_axes_at(places: Axes, layout: Layout) -> Layout:
    """The same packed form, for an unpacked tensor whose axis `i` has moved to `places[i]`."""
    return Layout(places[layout.tiled_axes], layout.tiles, places[layout.permutation])


@rule(
    "transpose-of-pack",
    upstream="FoldProducerPackWithConsumerLinalgTransposeOp",
    source=PACK_PATTERNS,
    transform=FOLD,
)
def transpose_of_pack(m: Match) -> None:
    """transpose(pack(x)) is one pack, where outer and inner axes do not mix."""
    pack = m.pack()
    transpose = m.transpose(pack)
    layout = with_packed_axes_in(m, transpose.permutation, pack.layout)
    dest = transpose.init
    if m.variant == "llvm-22":
        m.require("the transpose is not one that folds away first", ~transpose.permutation.is_identity)
        dest = build.pack_dest(pack.source, layout)
    m.replace(transpose, build.pack(pack.source, dest, layout, pack.padding))


@rule(
    "pack-of-transpose",
    upstream="FoldConsumerPackWithProducerLinalgTransposeOp",
    source=PACK_PATTERNS,
    transform=FOLD,
)
def pack_of_transpose(m: Match) -> None:
    """pack(transpose(x)) is one pack."""
    transpose = m.transpose()
    pack = m.pack(transpose)
    layout = with_unpacked_axes_at(transpose.permutation, pack.layout)
    dest = pack.dest
    if m.variant == "llvm-22":
        dest = build.pack_dest(transpose.source, layout)
    m.replace(pack, build.pack(transpose.source, dest, layout, pack.padding))


for fold in (transpose_of_pack, pack_of_transpose):
    fold.variant(
        "llvm-22",
        "Infers a new destination, which may be more or less static than the old.",
        kind="invalid-ir",
    )


@rule(
    "transpose-of-unpack",
    upstream="FoldProducerUnPackWithConsumerLinalgTransposeOp",
    source=PACK_PATTERNS,
    transform=FOLD,
)
def transpose_of_unpack(m: Match) -> None:
    """transpose(unpack(x)) is one unpack."""
    unpack = m.unpack()
    transpose = m.transpose(unpack)
    layout = with_unpacked_axes_at(transpose.permutation.inverse(), unpack.layout)
    m.replace(transpose, build.unpack(unpack.source, transpose.init, layout))


@rule(
    "unpack-of-transpose",
    upstream="FoldConsumerUnPackWithProducerLinalgTransposeOp",
    source=PACK_PATTERNS,
    transform=FOLD,
)
def unpack_of_transpose(m: Match) -> None:
    """unpack(transpose(x)) is one unpack, where outer and inner axes do not mix."""
    transpose = m.transpose()
    unpack = m.unpack(transpose)
    layout = with_packed_axes_in(m, transpose.permutation.inverse(), unpack.layout)
    m.replace(unpack, build.unpack(transpose.source, build.empty(unpack.dest.sizes), layout))


@rule("pack-of-empty", upstream="FoldEmptyTensorWithPackOp", source=PACK_PATTERNS, transform=FOLD_EMPTY)
def pack_of_empty(m: Match) -> None:
    """A pack of an empty, with no padding value, specifies no element and can be its destination."""
    pack = m.pack(m.empty())
    m.require("the pack has no padding value", pack.padding is None)
    m.replace(pack, pack.dest)


@rule("unpack-of-empty", upstream="FoldEmptyTensorWithUnPackOp", source=PACK_PATTERNS, transform=FOLD_EMPTY)
def unpack_of_empty(m: Match) -> None:
    """An unpack of an empty specifies no element and can be its destination."""
    unpack = m.unpack(m.empty())
    m.replace(unpack, unpack.dest)
