"""Folding casts into each other and into slice ops, and the constants that call for casts."""

from _sources import TENSOR_OPS, VIEW_INTERFACE
from _triggers import CANONICALIZE

from shapecheck import Axes, Condition, Match, Slice, Vector, build, identity, rule, slice_verifies, where


def has_constant(indices: Vector) -> Condition:
    return (indices.constant.is_static & ~indices.is_static).any()


def has_no_constant(op: Slice) -> Condition:
    return ~(has_constant(op.offsets) | has_constant(op.slice_sizes) | has_constant(op.strides))


@rule("cast-of-cast", upstream="ChainedTensorCast", source=TENSOR_OPS, trigger=CANONICALIZE)
def cast_of_cast(m: Match) -> None:
    """Two casts are one, unless the type between them asserts a size of its own."""
    first = m.cast()
    second = m.cast(first)
    ends = where(second.shape.is_static, second.shape, first.source.shape)
    m.require("the middle type adds no static size", ends.is_as_static_as(first.shape))
    m.replace(second, build.cast(first.source, second.shape))


@rule("cast-of-slice", upstream="TensorCastExtractSlice", source=TENSOR_OPS, trigger=CANONICALIZE)
def cast_of_slice(m: Match) -> None:
    """A slice takes the static sizes that a cast of it adds."""
    extract = m.extract_slice()
    cast = m.cast(extract)
    m.require("the cast erases no static size", cast.shape.is_as_static_as(extract.shape))
    m.require("the cast changes the type", ~cast.has_type_of(extract))
    offsets, strides, kept = extract.offsets, extract.strides, extract.kept
    sizes = extract.slice_sizes.put(kept, cast.shape.or_else(extract.slice_sizes[kept]))
    if m.variant is None:
        m.require("the new slice verifies", slice_verifies(extract.source, offsets, sizes, strides))
    m.replace(cast, build.extract_slice(extract.source, offsets, sizes, strides, kept=kept))


cast_of_slice.variant(
    "llvm-22", "A static size of 0 under a negative stride may end out of bounds.", kind="invalid-ir"
)


@rule("slice-of-cast", upstream="ExtractSliceOpCastFolder", source=TENSOR_OPS, trigger=CANONICALIZE)
def slice_of_cast(m: Match) -> None:
    """A slice reads past a cast that only erases static sizes."""
    cast = m.cast()
    extract = m.extract_slice(cast)
    window = extract.offsets, extract.slice_sizes, extract.strides
    m.require("no operand is a constant", has_no_constant(extract))
    m.require("the cast adds no static size", cast.source.shape.is_as_static_as(cast.shape))
    m.require("the new slice verifies", slice_verifies(cast.source, *window))
    m.replace(extract, build.extract_slice(cast.source, *window, kept=extract.kept))


@rule("insert-into-cast", upstream="InsertSliceOpCastFolder", source=TENSOR_OPS, trigger=CANONICALIZE)
def insert_into_cast(m: Match) -> None:
    """A cast that only erases static sizes moves from an insert's destination to its result."""
    cast = m.cast(m.tensor("dest"))
    insert = m.insert_slice(dest=cast)
    window = insert.offsets, insert.slice_sizes, insert.strides
    m.require("no operand is a constant", has_no_constant(insert))
    m.require("the cast adds no static size", cast.source.shape.is_as_static_as(cast.shape))
    m.require("the new insert verifies", slice_verifies(cast.source, *window))
    new = build.insert_slice(insert.source, cast.source, *window, kept=insert.kept)
    m.replace(insert, build.cast(new, insert.shape))


@rule("insert-of-cast", upstream="InsertSliceOpCastFolder", source=TENSOR_OPS, trigger=CANONICALIZE)
def insert_of_cast(m: Match) -> None:
    """An insert takes the static sizes that a cast of its source erased."""
    cast = m.cast()
    insert = m.insert_slice(cast)
    source, offsets, strides, kept = cast.source, insert.offsets, insert.strides, insert.kept
    m.require("no operand is a constant", has_no_constant(insert))
    m.require("the cast adds no static size", source.shape.is_as_static_as(cast.shape))
    sizes = insert.slice_sizes.put(kept, source.shape.or_else(insert.slice_sizes[kept]))
    m.require("the new insert verifies", slice_verifies(insert.dest, offsets, sizes, strides))
    if m.variant == "llvm-22":
        is_early = identity(source.rank) <= (~source.shape.is_static).first()
        m.require("no size turns static behind a ?", (is_early | (source.shape == cast.shape)).all())
    m.replace(insert, build.insert_slice(source, insert.dest, offsets, sizes, strides, kept=kept))


insert_of_cast.variant("llvm-22", "Looks no further than the first ?, which is safe.", expected="proved")


def folded_window(m: Match, op: Slice) -> tuple[Vector, Vector, Vector]:
    """Folds the constants of the first list that has any. A negative offset or size stays an operand."""
    offsets, sizes = (where(each.constant >= 0, each.folded, each) for each in (op.offsets, op.slice_sizes))
    if m.case(has_constant(where(op.offsets.constant >= 0, op.offsets, 0))):
        return offsets, op.slice_sizes, op.strides
    if m.case(has_constant(where(op.slice_sizes.constant >= 0, op.slice_sizes, 0))):
        return op.offsets, sizes, op.strides
    m.require("some operand is a constant", has_constant(op.strides))
    return op.offsets, op.slice_sizes, op.strides.folded


@rule(
    "slice-by-constants",
    upstream="OpWithOffsetSizesAndStridesConstantArgumentFolder",
    source=VIEW_INTERFACE,
    trigger=CANONICALIZE,
)
def slice_by_constants(m: Match) -> None:
    """The constant operands of a slice become attributes."""
    extract = m.extract_slice()
    window = folded_window(m, extract)
    m.require("the new slice verifies", slice_verifies(extract.source, *window))
    new = build.extract_slice(extract.source, *window, kept=extract.kept)
    m.replace(extract, build.cast(new, extract.shape))


def without_first_ones(shape: Vector, count: int) -> Vector:
    for _ in range(count):
        is_past_a_one = [(shape[: axis + 1] == 1).any() for axis in range(len(shape) - 1)]
        shape = where(is_past_a_one, shape[1:], shape[:-1])
    return shape


@rule(
    "insert-by-constants",
    upstream="InsertSliceOpConstantArgumentFolder",
    source=TENSOR_OPS,
    trigger=CANONICALIZE,
)
def insert_by_constants(m: Match) -> None:
    """The constant operands of an insert become attributes."""
    insert = m.insert_slice()
    offsets, sizes, strides = folded_window(m, insert)
    m.require("the new insert verifies", slice_verifies(insert.dest, offsets, sizes, strides))
    shape = sizes.attribute[insert.kept]
    kept: Axes | None = insert.kept
    if m.variant == "llvm-22":
        guess = without_first_ones(sizes.attribute, len(sizes) - len(shape))
        # A cast that adds no static size does no harm, because InsertSliceOpCastFolder removes it.
        if m.case((guess != shape).any() & ~insert.source.shape.is_as_static_as(guess)):
            shape, kept = guess, None
    source = build.cast(insert.source, shape)
    m.replace(insert, build.insert_slice(source, insert.dest, offsets, sizes, strides, kept=kept))


insert_by_constants.variant(
    "llvm-22", "Casts the source as if the insert dropped its first sizes of 1.", kind="invalid-ir"
)
