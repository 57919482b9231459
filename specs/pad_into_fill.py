"""Dropping a pad whose padding a fill has written already."""

from _sources import LINALG_OPS
from _triggers import CANONICALIZE

from shapecheck import Match, Slice, Tensor, Vector, build, maximum, minimum, rule, slice_verifies, where

WALK_DEPTH = 2
"""How many other inserts may stand between the fill and the insert of the pad."""


def interval(m: Match, insert: Slice) -> tuple[Vector, Vector]:
    """The lowest and the highest position on each axis. Both are ? unless all is static there."""
    offsets = insert.offsets.attribute
    last = offsets + (insert.slice_sizes.attribute - 1) * insert.strides.attribute
    first = where(last.is_static, offsets, last)
    # Upstream takes the first position for the lowest, which it is not under a negative stride.
    return (minimum(first, last), maximum(first, last)) if m.variant is None else (first, last)


@rule("insert-pad-into-fill", upstream="FoldInsertPadIntoFill", source=LINALG_OPS, trigger=CANONICALIZE)
def insert_pad_into_fill(m: Match) -> None:
    """Padding that lands on a fill of the same value need not be written. Walks past up to two inserts."""
    pad = m.pad()
    fill = m.fill(init=m.tensor("init", rank=pad.rank))
    dest: Tensor = fill
    others = []
    for _ in range(m.choice(range(WALK_DEPTH + 1))):
        dest = other = m.insert_slice(m.tensor("other"), dest, rank_reducing=False)
        others.append(other)
    insert = m.insert_slice(pad, dest, rank_reducing=False)
    m.require("the pad and the fill have the same value", pad.value.same_value(fill.value))
    lowest, highest = interval(m, insert)
    for start, end in (interval(m, other) for other in others):
        m.require("the other inserts are disjoint", ((highest < start) | (end < lowest)).any())

    offsets = insert.offsets + pad.low * (1 if m.variant == "llvm-22" else insert.strides)
    sizes = build.dims(pad.source) if m.variant == "before-74418" else pad.source.sizes
    if m.variant in (None, "offset-repaired"):
        m.require("the new insert verifies", slice_verifies(dest, offsets, sizes, insert.strides))
    m.replace(insert, build.insert_slice(pad.source, dest, offsets, sizes, insert.strides))


insert_pad_into_fill.variant(
    "before-74418",
    "Takes even static sizes with tensor.dim.",
    kind="invalid-ir",
    release="before llvm/llvm-project#74418",
)
insert_pad_into_fill.variant(
    "llvm-22", "Adds the low padding to the offset, whatever the stride.", kind="value"
)
insert_pad_into_fill.variant(
    "offset-repaired",
    "Scales the low padding, but still misjudges the overlap of a negative stride.",
    kind="value",
)
