"""Moving pack and unpack past their neighbours."""

from _sources import LAYOUT_PROPAGATION
from _triggers import PROPAGATE_LAYOUTS

from shapecheck import Layout, Match, Pad, Tensor, build, rule


def pad_packed(packed: Tensor, pad: Pad, layout: Layout) -> Pad:
    """The same pad, on the outer axes of a packed tensor."""
    low, high = layout.to_packed(pad.low.folded), layout.to_packed(pad.high.folded)
    return build.pad(packed, low, high, pad.value, nofold=pad.nofold)


@rule(
    "push-unpack-through-pad",
    upstream="PushDownUnPackThroughPadOp",
    source=LAYOUT_PROPAGATION,
    trigger=PROPAGATE_LAYOUTS,
    folds=True,
)
def push_unpack_through_pad(m: Match) -> None:
    """pad(unpack(x)) is unpack(pad(x)), where only untiled axes are padded."""
    unpack = m.unpack()
    pad = m.pad(unpack)
    layout = unpack.layout
    m.require("no tiled axis is padded", (pad.is_padded & layout.is_tiled).none())

    padded = pad_packed(unpack.source, pad, layout)
    sums = unpack.dest.sizes + pad.low + pad.high
    if m.variant in ("before-171122", "llvm-22"):
        dest = build.empty(pad.shape)
    elif m.variant == "proposed-171122":
        dest = build.empty(sums)
    else:
        dest = build.empty(sums, shape=pad.shape)
    m.replace(pad, build.unpack(padded, dest, layout))


push_unpack_through_pad.variant(
    "before-171122",
    "The new destination has no size operands.",
    kind="invalid-ir",
    release="before llvm/llvm-project#171122",
)
push_unpack_through_pad.variant(
    "llvm-22", "The new destination still has no size operands.", kind="invalid-ir"
)
push_unpack_through_pad.variant(
    "proposed-171122",
    "The new destination is static only where a sum folds, unlike the pad's result.",
    kind="invalid-ir",
)


@rule(
    "bubble-pack-through-pad",
    upstream="BubbleUpPackThroughPadOp",
    source=LAYOUT_PROPAGATION,
    trigger=PROPAGATE_LAYOUTS,
    folds=True,
)
def bubble_pack_through_pad(m: Match) -> None:
    """pack(pad(x)) is pad(pack(x)), where only untiled axes are padded."""
    pad = m.pad()
    is_dest_empty = m.choice((True, False))
    pack = m.pack(pad, m.empty("dest") if is_dest_empty else m.tensor("dest"))
    layout = pack.layout
    m.require("the pack has no padding value", pack.padding is None)
    m.require("the destination is a tensor.empty", is_dest_empty)
    m.require("no tiled axis is padded", (pad.is_padded & layout.is_tiled).none())

    dest = build.empty(layout.packed_sizes(pad.source.sizes))
    if m.variant == "llvm-22":
        dest = build.pack_dest(pad.source, layout)
    packed = build.pack(pad.source, dest, layout)
    padded = pad_packed(packed, pad, layout)
    m.replace(pack, padded if m.variant == "llvm-22" else build.cast(padded, pack.shape))
    pad_has_other_users = m.choice((False, True))
    if pad_has_other_users:
        outer = layout.outer(padded.sizes)
        sizes = outer.put(layout.tiled_axes, outer[layout.tiled_axes] * layout.tiles)
        dest = build.empty(sizes, shape=None if m.variant == "llvm-22" else pad.shape)
        m.replace(pad, build.unpack(padded, dest, layout))


bubble_pack_through_pad.variant(
    "llvm-22", "Infers the new types, which may be more or less static than the old ones.", kind="invalid-ir"
)
