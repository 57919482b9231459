"""Moving a slice above a pad, which is how a pad is tiled."""

from _sources import PAD_TILING
from _triggers import SWAP_SLICE_AND_PAD

from shapecheck import Match, Tensor, build, maximum, minimum, rule, slice_verifies, where


@rule(
    "slice-of-pad",
    upstream="ExtractSliceOfPadTensorSwapPattern, bubbleUpPadSlice",
    source=PAD_TILING,
    trigger=SWAP_SLICE_AND_PAD,
    folds=True,
)
def slice_of_pad(m: Match) -> None:
    """slice(pad(x)) is pad(slice(x)), or only padding where the slice misses x."""
    pad = m.pad()
    window = m.extract_slice(pad)
    m.require("each stride is 1", (window.strides.constant == 1).all())
    source, offsets, sizes = pad.source, window.offsets, window.slice_sizes

    has_low, has_high = pad.low.constant != 0, pad.high.constant != 0
    low = where(has_low, maximum(0, pad.low - offsets), 0)
    start = minimum(where(has_low, maximum(offsets - pad.low, 0), offsets), source.sizes)
    length = minimum(source.sizes - start, sizes - low)
    length = where(has_low, maximum(length, 0), length)
    high = where(has_high, sizes - length - low, 0)
    start, read = where(pad.is_padded, start, offsets), where(pad.is_padded, length, 1)
    length = where(pad.is_padded, length, sizes)

    def only_padding() -> Tensor:
        return build.generate(pad.value, sizes)

    def swapped() -> Tensor:
        if m.variant is None:
            m.require("the new slice verifies", slice_verifies(source, start, length))
        padded = build.pad(
            build.extract_slice(source, start, length), low, high, pad.value, nofold=pad.nofold
        )
        return build.cast(padded, sizes.attribute)

    if m.case((read.constant == 0).any()):
        whole = only_padding()
    else:
        whole = build.if_any_zero(read, only_padding, swapped)
    if m.case(window.rank < pad.rank):
        if m.variant is None:
            m.require("the slice that drops axes verifies", slice_verifies(whole, 0, sizes))
        whole = build.extract_slice(whole, 0, sizes, kept=window.kept)
    m.replace(window, whole)


slice_of_pad.variant(
    "llvm-22",
    "May fold the offset of the new slice to the end of the source, which does not verify.",
    kind="invalid-ir",
)
