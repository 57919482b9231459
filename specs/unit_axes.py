"""Axes of size 1 that one op adds and its neighbour drops."""

from _sources import RESHAPE_PATTERNS, SLICE_MERGING
from _triggers import apply_patterns

from shapecheck import Axes, Condition, InsertSlice, Match, Slice, Tensor, build, repeat, rule

DROP_EXPANSION = apply_patterns("tensor.drop_redundant_insert_slice_rank_expansion")
FOLD_RESHAPES = apply_patterns("tensor.reassociative_reshape_folding")


def keeps_last_ones(m: Match, op: Slice) -> bool:
    """Of the matches of one op, picks the one whose `kept` is what `getDroppedDims` reports."""
    is_kept = op.kept.mask(op.slice_sizes.length)
    next_is_kept = is_kept.concat([True])[1:]
    return m.case((is_kept & (op.slice_sizes.attribute == 1) & ~next_is_kept).none())


def require_only_adds_ones(m: Match, insert: InsertSlice) -> None:
    is_whole = insert.shape.is_static & (insert.shape == insert.slice_sizes.attribute)
    m.require("the insert only adds axes of size 1", is_whole.all())
    if m.variant is None:
        m.require("the insert reverses no axis", ((insert.strides.constant == 1) | (insert.shape <= 1)).all())


@rule(
    "slice-of-expanding-insert",
    upstream="DropRedundantRankExpansionOnExtractSliceOfInsertSlice",
    source=SLICE_MERGING,
    transform=DROP_EXPANSION,
    max_rank=3,
)
def slice_of_expanding_insert(m: Match) -> None:
    """A slice that drops the axes that an insert added reads the source of that insert."""
    insert = m.insert_slice()
    extract = m.extract_slice(insert)
    kept = extract.kept
    m.require("the slice drops some axis", extract.rank < insert.rank)
    is_alike = m.case(extract.rank == insert.source.rank) and (kept == insert.kept).all()
    m.require("the slice drops the axes that the insert adds", is_alike)
    require_only_adds_ones(m, insert)
    if keeps_last_ones(m, insert) and keeps_last_ones(m, extract):
        window = extract.offsets[kept], extract.slice_sizes[kept], extract.strides[kept]
        m.replace(extract, build.extract_slice(insert.source, *window))


@rule(
    "expanding-insert-of-slice",
    upstream="DropRedundantRankExpansionOnInsertSliceOfExtractSlice",
    source=SLICE_MERGING,
    transform=DROP_EXPANSION,
)
def expanding_insert_of_slice(m: Match) -> None:
    """An insert that puts back axes that a slice dropped is a slice that keeps them."""
    extract = m.extract_slice()
    insert = m.insert_slice(extract)
    m.require("the insert adds no more axes than the slice drops", insert.rank <= extract.source.rank)
    require_only_adds_ones(m, insert)
    kept = m.selection(insert.rank, extract.source.rank)
    m.require("each added axis is one that the slice drops", (kept[insert.kept] == extract.kept).all())
    if keeps_last_ones(m, insert) and keeps_last_ones(m, extract):
        window = extract.offsets, extract.slice_sizes, extract.strides
        m.replace(insert, build.extract_slice(extract.source, *window, kept=kept, shape=insert.shape))


for expansion in (slice_of_expanding_insert, expanding_insert_of_slice):
    expansion.variant(
        "llvm-22", "Ignores the strides of the insert, which may reverse an axis.", kind="value"
    )


def only_ones_differ(m: Match, words: str, large: Tensor, small: Tensor) -> Axes:
    """Requires that the large type less some static 1s is the small one, and gives the axes that stay."""
    kept = m.selection(small.rank, large.rank)
    m.require(words, (repeat(1, large.rank).put(kept, small.shape) == large.shape).all())
    return kept


def is_unreduced_type(m: Match, tensor: Tensor, op: Slice) -> Condition | bool:
    return m.case(tensor.rank == op.slice_sizes.length) and (tensor.shape == op.slice_sizes.attribute).all()


@rule(
    "expand-of-slice",
    upstream="FoldExpandOfRankReducingExtract",
    source=RESHAPE_PATTERNS,
    transform=FOLD_RESHAPES,
)
def expand_of_slice(m: Match) -> None:
    """An expand that puts back the axes that a slice dropped is a slice that keeps them."""
    extract = m.extract_slice()
    expand = m.expand_shape(extract)
    m.require("the result type is the sizes of the slice", is_unreduced_type(m, expand, extract))
    m.replace(
        expand, build.extract_slice(extract.source, extract.offsets, extract.slice_sizes, extract.strides)
    )


@rule(
    "collapse-of-slice",
    upstream="FoldUnPaddingCollapseIntoExtract",
    source=RESHAPE_PATTERNS,
    transform=FOLD_RESHAPES,
)
def collapse_of_slice(m: Match) -> None:
    """A slice can itself drop the static 1s that a collapse drops."""
    extract = m.extract_slice()
    collapse = m.collapse_shape(extract)
    kept = only_ones_differ(m, "the collapse only drops static 1s", extract, collapse)
    window = extract.offsets, extract.slice_sizes, extract.strides
    m.replace(
        collapse, build.extract_slice(extract.source, *window, kept=extract.kept[kept], shape=collapse.shape)
    )


@rule(
    "insert-of-collapse",
    upstream="FoldInsertOfRankReducingInsert",
    source=RESHAPE_PATTERNS,
    transform=FOLD_RESHAPES,
)
def insert_of_collapse(m: Match) -> None:
    """An insert that puts back the axes that a collapse dropped takes the uncollapsed source."""
    collapse = m.collapse_shape()
    insert = m.insert_slice(collapse, or_parallel=True)
    m.require(
        "the uncollapsed type is the sizes of the insert", is_unreduced_type(m, collapse.source, insert)
    )
    window = insert.offsets, insert.slice_sizes, insert.strides
    m.replace(insert, build.insert_slice(collapse.source, insert.dest, *window, parallel=insert.parallel))


@rule(
    "insert-of-expand",
    upstream="FoldPaddingExpandIntoInsert",
    source=RESHAPE_PATTERNS,
    transform=FOLD_RESHAPES,
)
def insert_of_expand(m: Match) -> None:
    """An insert, parallel or not, can itself add the static 1s that an expand adds."""
    expand = m.expand_shape()
    insert = m.insert_slice(expand, or_parallel=True)
    kept = insert.kept[only_ones_differ(m, "the expand only adds static 1s", expand, expand.source)]
    window = insert.offsets, insert.slice_sizes, insert.strides
    m.replace(
        insert, build.insert_slice(expand.source, insert.dest, *window, kept=kept, parallel=insert.parallel)
    )
