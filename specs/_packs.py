"""Helpers that several of upstream's pack and unpack patterns share."""

from _statics import folded

from shapecheck import Layout, Match, Slice, Tensor, Unpack, Vector, ceildiv, where


def fresh_packed_sizes(m: Match, source: Tensor, layout: Layout) -> Vector:
    """The sizes that `PackOp::createDestinationTensor` gives its `tensor.empty`."""
    size = source.sizes[layout.tiled_axes]
    counts = ceildiv(size, folded(layout.tiles))
    if m.variant == "llvm-22":
        # 0 folds even under a run-time tile. Without a padding value, the verifier then divides by it.
        counts = where(size.attribute == 0, 0, counts)
    return layout.to_packed(source.sizes.put(layout.tiled_axes, counts), layout.tiles)


def require_only_padding_is_cut(m: Match, unpack: Unpack, window: Slice) -> None:
    """The guards of `UnPackOp::canFoldSliceOp`."""
    layout = unpack.layout
    outer = layout.outer(unpack.source.shape)
    size, count = window.shape[layout.tiled_axes], outer[layout.tiled_axes]
    tile = layout.tiles.attribute
    m.require("each offset is 0", (window.offsets.constant == 0).all())
    m.require("each stride is 1", (window.strides.constant == 1).all())
    m.require("the slice is static on each tiled axis", size.is_static.all())
    m.require("each tiled outer size is static", count.is_static.all())
    m.require("each tile is static", tile.is_static.all())
    m.require("no whole tile is cut off", (count * tile - size >= tile).none())
    if m.variant is None:
        whole = where(outer.is_static, outer, unpack.shape)
        is_kept = whole.is_static & (window.slice_sizes.constant == whole)
        m.require("no untiled axis is cut", (layout.is_tiled | is_kept).all())
