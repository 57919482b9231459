"""Helpers that several of upstream's pack and unpack patterns share."""

from shapecheck import Match, Slice, Unpack, where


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
