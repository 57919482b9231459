"""What `--canonicalize` does to `tensor.pad`."""

from _sources import TENSOR_OPS
from _triggers import CANONICALIZE

from shapecheck import Match, Pad, Tensor, Vector, build, rule, slice_verifies, where


def refined_shape(pad: Pad, source: Tensor, low: Vector, high: Vector) -> Vector:
    """The sum on each axis where it is static, and else what the pad's type has."""
    sums = source.shape + low.attribute + high.attribute
    shape: Vector = where(sums.is_static, sums, pad.shape)
    return shape


@rule("zero-pad", upstream="FoldStaticZeroPadding", source=TENSOR_OPS, trigger=CANONICALIZE)
def zero_pad(m: Match) -> None:
    """A pad of nothing is a cast."""
    pad = m.pad()
    m.require("each low pad is the constant 0", (pad.low.constant == 0).all())
    m.require("each high pad is the constant 0", (pad.high.constant == 0).all())
    m.require("the pad is not nofold", ~pad.nofold)
    m.replace(pad, build.cast(pad.source, pad.shape))


@rule("pad-to-same-type", upstream="PadOp::fold", source=TENSOR_OPS, trigger=CANONICALIZE)
def pad_to_same_type(m: Match) -> None:
    """A pad that keeps a static type is its source, since a negative pad is undefined."""
    pad = m.pad()
    m.require("the result type is static", pad.shape.is_static.all())
    m.require("the result has the type of the source", pad.has_type_of(pad.source))
    m.require("the pad is not nofold", ~pad.nofold)
    m.replace(pad, pad.source)


@rule("pad-of-cast", upstream="FoldSourceTensorCast", source=TENSOR_OPS, trigger=CANONICALIZE)
def pad_of_cast(m: Match) -> None:
    """A pad takes the static sizes that a cast of its source erased, and then the uncast source."""
    cast = m.cast()
    pad = m.pad(cast)
    m.require("the cast adds no static size", cast.source.shape.is_as_static_as(cast.shape))
    shape = refined_shape(pad, cast.source, pad.low, pad.high)
    new = build.pad(cast.source, pad.low, pad.high, pad.value, shape=shape, nofold=pad.nofold)
    m.replace(pad, build.cast(new, pad.shape))


@rule("cast-of-pad", upstream="FoldTargetTensorCast", source=TENSOR_OPS, trigger=CANONICALIZE)
def cast_of_pad(m: Match) -> None:
    """A pad takes the type of a cast that only adds static sizes."""
    pad = m.pad()
    cast = m.cast(pad)
    m.require("the cast erases no static size", cast.shape.is_as_static_as(pad.shape))
    m.replace(cast, build.pad(pad.source, pad.low, pad.high, pad.value, shape=cast.shape, nofold=pad.nofold))


@rule("pad-by-constants", upstream="FoldStaticPadding", source=TENSOR_OPS, trigger=CANONICALIZE)
def pad_by_constants(m: Match) -> None:
    """Constant pads become attributes, where that makes the result more static."""
    pad = m.pad()
    low, high = pad.low.folded, pad.high.folded
    shape = refined_shape(pad, pad.source, low, high)
    m.require("some size of the result turns static", ~pad.shape.is_as_static_as(shape))
    new = build.pad(pad.source, low, high, pad.value, shape=shape, nofold=pad.nofold)
    m.replace(pad, build.cast(new, pad.shape))


@rule(
    "pad-of-pad",
    upstream="FoldConsecutiveConstantPadding",
    source=TENSOR_OPS,
    trigger=CANONICALIZE,
    folds=True,
)
def pad_of_pad(m: Match) -> None:
    """Two pads of one value are one pad, by the sums."""
    first = m.pad()
    second = m.pad(first)
    m.require("the first pad is not nofold", ~first.nofold)
    m.require("the second pad is not nofold", ~second.nofold)
    m.require("the pads have the same value", first.value.same_value(second.value))
    low, high = first.low + second.low, first.high + second.high
    shape = refined_shape(second, first.source, low, high) if m.variant is None else second.shape
    m.replace(second, build.cast(build.pad(first.source, low, high, second.value, shape=shape), second.shape))


pad_of_pad.variant(
    "alone",
    "Keeps a ? in its type where the sums are static, which FoldStaticPadding mends in a full run.",
    kind="invalid-ir",
)


@rule("orthogonal-pads", upstream="FoldOrthogonalPaddings", source=TENSOR_OPS, trigger=CANONICALIZE)
def orthogonal_pads(m: Match) -> None:
    """Slicing and padding twice, on different axes, is slicing and padding once."""
    outer = m.extract_slice(rank_reducing=False)
    first = m.pad(outer)
    inner = m.extract_slice(first, rank_reducing=False)
    second = m.pad(inner)
    m.require("the first pad is not nofold", ~first.nofold)
    m.require(
        "neither pad has been folded away as a pad of nothing",
        first.is_padded.any() & (second.is_padded.any() | second.nofold),
    )
    m.require("the strides are 1", ((outer.strides.constant == 1) & (inner.strides.constant == 1)).all())
    m.require("each low pad is 0", ((first.low.constant == 0) & (second.low.constant == 0)).all())
    m.require(
        "the pads have one constant value", first.value.is_constant & first.value.same_value(second.value)
    )
    m.require("no axis is padded twice", (first.is_padded & second.is_padded).none())
    outer_is_idle = ~first.is_padded & (outer.offsets.constant == 0)
    inner_is_idle = ~second.is_padded & (inner.offsets.constant == 0)
    m.require("on each axis, one pair has no offset and no pad", (outer_is_idle | inner_is_idle).all())
    is_whole = first.shape.is_static & (inner.slice_sizes.constant == first.shape)
    m.require("the second slice takes all of each padded axis", (is_whole | ~first.is_padded).all())

    offsets = where(inner_is_idle, outer.offsets, inner.offsets)
    sizes = where(first.is_padded, outer.slice_sizes, inner.slice_sizes)
    high = where(first.is_padded, first.high, where(second.is_padded, second.high, 0))
    if m.variant is None:
        m.require("the new slice verifies", slice_verifies(outer.source, offsets, sizes, inner.strides))
    new = build.extract_slice(outer.source, offsets, sizes, inner.strides)
    # Upstream keeps the old type, and FoldStaticPadding then refines it.
    shape = refined_shape(second, new, second.low, high)
    padded = build.pad(new, second.low, high, second.value, shape=shape, nofold=second.nofold)
    m.replace(second, build.cast(padded, second.shape))


orthogonal_pads.variant(
    "llvm-22", "May move the static offset of an empty slice out of bounds.", kind="invalid-ir"
)
