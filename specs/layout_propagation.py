"""Moving pack and unpack past their neighbours."""

from _triggers import PROPAGATE_LAYOUTS

from shapecheck import Match, build, rule


@rule("push-unpack-through-pad", upstream="PushDownUnPackThroughPadOp", trigger=PROPAGATE_LAYOUTS)
def push_unpack_through_pad(m: Match) -> None:
    """pad(unpack(x)) is unpack(pad(x)), where only untiled axes are padded."""
    unpack = m.unpack()
    pad = m.pad(unpack)
    layout = unpack.layout
    m.require("no tiled axis is padded", (pad.is_padded & layout.is_tiled).none())

    padded = build.pad(unpack.source, layout.to_packed(pad.low), layout.to_packed(pad.high), pad.value)
    low, high = (amount.constant.or_else(amount) for amount in (pad.low, pad.high))
    sums = unpack.dest.sizes + low + high
    if m.variant == "before-171122":
        dest = build.empty(pad.shape)
    elif m.variant == "proposed-171122":
        dest = build.empty(sums)
    else:
        dest = build.empty(sums, shape=pad.shape)
    m.replace(pad, build.unpack(padded, dest, layout))


push_unpack_through_pad.variant(
    "before-171122", "The new destination has no size operands.", kind="invalid-ir"
)
push_unpack_through_pad.variant(
    "proposed-171122",
    "The new destination is static only where a sum folds, unlike the pad's result.",
    kind="invalid-ir",
)
