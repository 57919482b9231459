"""Slice ops that do nothing, or that undo or continue each other."""

from _sources import SLICE_MERGING, SUBSET_FOLDS, TENSOR_OPS
from _triggers import CANONICALIZE, apply_patterns

from shapecheck import Condition, InsertSlice, Match, Slice, Vector, build, rule, slice_verifies

MERGE = apply_patterns("tensor.merge_consecutive_insert_extract_slice")


def are_identical(one: Vector, other: Vector) -> Condition:
    """The same attributes or SSA values. A constant does not equal an attribute here."""
    return (one.same_value(other) & (one.is_static == other.is_static)).all()


def require_same_window(m: Match, one: Slice, other: Slice) -> None:
    m.require("the offsets are the same", are_identical(one.offsets, other.offsets))
    m.require("the sizes are the same", are_identical(one.slice_sizes, other.slice_sizes))
    m.require("the strides are the same", are_identical(one.strides, other.strides))


def breaks_ties_alike(m: Match, one: Slice, other: Slice) -> bool:
    """Ops with the same sizes and small type differ at most in which 1s count as kept.

    MLIR does not record that, so each such pair of ops is also matched with the same `kept`.
    """
    return m.case(one.kept.length == other.kept.length) and m.case((one.kept == other.kept).all())


def require_whole_window(m: Match, op: Slice) -> None:
    m.require("the result has the type of the source", op.has_type_of(op.source))
    m.require("each offset is 0", (op.offsets.constant == 0).all())
    m.require("each size is static", op.shape.is_static.all())
    m.require("each stride is 1", (op.strides.constant == 1).all())


@rule("whole-slice", upstream="ExtractSliceOp::fold", source=TENSOR_OPS, trigger=CANONICALIZE)
def whole_slice(m: Match) -> None:
    """A slice of all of a tensor is that tensor."""
    extract = m.extract_slice(rank_reducing=False)
    require_whole_window(m, extract)
    m.replace(extract, extract.source)


@rule("slice-of-insert", upstream="ExtractSliceOp::fold", source=TENSOR_OPS, trigger=CANONICALIZE)
def slice_of_insert(m: Match) -> None:
    """A slice of what was just inserted is the inserted tensor."""
    insert = m.insert_slice()
    extract = m.extract_slice(insert)
    m.require("the result has the type of the inserted tensor", extract.has_type_of(insert.source))
    require_same_window(m, insert, extract)
    if breaks_ties_alike(m, insert, extract):
        m.replace(extract, insert.source)


@rule("whole-insert", upstream="InsertSliceOp::fold", source=TENSOR_OPS, trigger=CANONICALIZE)
def whole_insert(m: Match) -> None:
    """An insert that overwrites all of its destination is its source."""
    insert = m.insert_slice(rank_reducing=False)
    require_whole_window(m, insert)
    m.replace(insert, insert.source)


@rule("insert-over-insert", upstream="InsertSliceOp::fold", source=TENSOR_OPS, trigger=CANONICALIZE)
def insert_over_insert(m: Match) -> None:
    """An insert that the next one overwrites is not needed."""
    first = m.insert_slice()
    second = m.insert_slice(m.tensor("y", rank=first.source.rank), first)
    m.require("the sources have one type", second.source.has_type_of(first.source))
    require_same_window(m, first, second)
    window = second.offsets, second.slice_sizes, second.strides
    m.replace(second, build.insert_slice(second.source, first.dest, *window, kept=second.kept))


@rule("insert-of-own-slice", upstream="InsertSliceOp::fold", source=TENSOR_OPS, trigger=CANONICALIZE)
def insert_of_own_slice(m: Match) -> None:
    """Putting a slice back where it came from changes nothing."""
    extract = m.extract_slice()
    insert = m.insert_slice(extract, extract.source)
    require_same_window(m, extract, insert)
    if breaks_ties_alike(m, extract, insert):
        m.replace(insert, insert.dest)


@rule("insert-of-nothing", upstream="InsertSliceOp::fold", source=TENSOR_OPS, trigger=CANONICALIZE)
def insert_of_nothing(m: Match) -> None:
    """An insert of no elements is its destination."""
    insert = m.insert_slice()
    m.require("some size is the constant 0", (insert.slice_sizes.constant == 0).any())
    m.replace(insert, insert.dest)


@rule(
    "slice-of-slice",
    upstream="MergeConsecutiveExtractSlice",
    source=SLICE_MERGING,
    transform=MERGE,
    max_rank=2,
    folds=True,
)
def slice_of_slice(m: Match) -> None:
    """A slice of a slice is one slice."""
    first = m.extract_slice()
    second = m.extract_slice(first)
    kept, steps = first.kept, first.strides[first.kept]
    offsets = first.offsets.put(kept, first.offsets[kept] + second.offsets * steps)
    sizes = first.slice_sizes.put(kept, second.slice_sizes)
    strides = first.strides.put(kept, second.strides * steps)
    if m.variant is None:
        m.require("the new slice verifies", slice_verifies(first.source, offsets, sizes, strides))
    m.replace(second, build.extract_slice(first.source, offsets, sizes, strides, kept=kept[second.kept]))


slice_of_slice.variant(
    "llvm-22", "May fold the offset of an empty slice to one out of bounds.", kind="invalid-ir"
)


def match_nested_inserts(m: Match) -> tuple[InsertSlice, InsertSlice]:
    inner = m.insert_slice(dest=m.tensor("middle"))
    outer = m.insert_slice(inner, or_parallel=True)
    m.require("the inner strides are 1", (inner.strides.constant == 1).all())
    m.require("the outer strides are 1", (outer.strides.constant == 1).all())
    return inner, outer


@rule("merge-static-inserts", upstream="MergeConsecutiveInsertSlice", source=SLICE_MERGING, transform=MERGE)
def merge_static_inserts(m: Match) -> None:
    """An insert that only adds static axes of size 1 is not needed before another insert."""
    inner, outer = match_nested_inserts(m)
    # Upstream compares the two types, which says the same of an insert that is in bounds.
    m.require("the inner insert only adds axes of size 1", (inner.shape == inner.slice_sizes.attribute).all())
    m.require("the inner types are static", inner.shape.is_static.all())
    window = outer.offsets, outer.slice_sizes, outer.strides
    kept = outer.kept[inner.kept]
    m.replace(
        outer, build.insert_slice(inner.source, outer.dest, *window, kept=kept, parallel=outer.parallel)
    )


@rule(
    "insert-of-insert",
    upstream="InsertSliceOfInsertSliceFolder",
    source=SUBSET_FOLDS,
    trigger="--fold-tensor-subset-ops",
    folds=True,
)
def insert_of_insert(m: Match) -> None:
    """An insert that fills its destination is not needed before another insert."""
    inner, outer = match_nested_inserts(m)
    kept, sizes, strides = outer.kept, outer.slice_sizes, outer.strides
    m.require("both inserts have the same sizes", are_identical(sizes[kept], inner.slice_sizes))
    offsets = outer.offsets.folded.put(kept, outer.offsets[kept] + inner.offsets)
    if m.variant is None:
        m.require("the new insert verifies", slice_verifies(outer.dest, offsets, sizes, strides))
    m.replace(
        outer,
        build.insert_slice(
            inner.source, outer.dest, offsets, sizes, strides, kept=kept[inner.kept], parallel=outer.parallel
        ),
    )


insert_of_insert.variant(
    "llvm-22", "May fold the offset of an empty insert to one out of bounds.", kind="invalid-ir"
)
