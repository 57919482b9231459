"""Ops that only move the elements of a `tensor.empty`, and so are an empty themselves."""

from _sources import EMPTY_PATTERNS
from _triggers import apply_patterns

from shapecheck import Match, build, rule

FOLD_EMPTY = apply_patterns("tensor.fold_tensor_empty")


@rule(
    "slice-of-empty",
    upstream="FoldEmptyTensorWithExtractSliceOp",
    source=EMPTY_PATTERNS,
    transform=FOLD_EMPTY,
)
def slice_of_empty(m: Match) -> None:
    """A slice of an empty is an empty of the slice's sizes."""
    extract = m.extract_slice(m.empty())
    m.replace(extract, build.empty(extract.slice_sizes[extract.kept]))


@rule(
    "collapse-of-empty", upstream="FoldEmptyTensorWithReshapeOp", source=EMPTY_PATTERNS, transform=FOLD_EMPTY
)
def collapse_of_empty(m: Match) -> None:
    """A collapsed empty is an empty of the products."""
    collapse = m.collapse_shape(m.empty())
    m.replace(collapse, build.empty(collapse.groups.product(collapse.source.sizes)))


@rule("expand-of-empty", upstream="FoldEmptyTensorWithReshapeOp", source=EMPTY_PATTERNS, transform=FOLD_EMPTY)
def expand_of_empty(m: Match) -> None:
    """An expanded empty is an empty of the output shape."""
    expand = m.expand_shape(m.empty())
    m.replace(expand, build.empty(expand.output_shape))


@rule(
    "concat-of-empties",
    upstream="FoldConcatsOfEmpty",
    source=EMPTY_PATTERNS,
    transform=FOLD_EMPTY,
)
def concat_of_empties(m: Match) -> None:
    """A concat of two or three empties is an empty."""
    concat = m.concat(*(m.empty() for _ in range(m.choice((2, 3)))))
    first, *others = (part.sizes for part in concat.inputs)
    length = sum((sizes[concat.axis] for sizes in others), first[concat.axis])
    m.replace(concat, build.empty(first.put([concat.axis], length), shape=concat.shape))
