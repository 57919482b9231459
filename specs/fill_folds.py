"""Ops that only move the elements of a `linalg.fill`, and so are a fill themselves."""

from _sources import LINALG_OPS
from _triggers import CANONICALIZE

from shapecheck import Match, all_of, build, rule


@rule("collapse-of-fill", upstream="FoldFillWithTensorReshape", source=LINALG_OPS, trigger=CANONICALIZE)
def collapse_of_fill(m: Match) -> None:
    """A collapsed fill is a fill of the collapsed init."""
    fill = m.fill()
    collapse = m.collapse_shape(fill)
    m.replace(collapse, build.fill(fill.value, build.collapse_shape(fill.init, collapse.groups)))


@rule("expand-of-fill", upstream="FoldFillWithTensorReshape", source=LINALG_OPS, trigger=CANONICALIZE)
def expand_of_fill(m: Match) -> None:
    """An expanded fill is a fill of the expanded init."""
    fill = m.fill()
    expand = m.expand_shape(fill)
    init = build.expand_shape(fill.init, expand.groups, expand.output_shape)
    m.replace(expand, build.fill(fill.value, init))


@rule("pad-of-fill", upstream="FoldFillWithPad", source=LINALG_OPS, trigger=CANONICALIZE, folds=True)
def pad_of_fill(m: Match) -> None:
    """A fill that is padded with its own value is a larger fill."""
    fill = m.fill()
    pad = m.pad(fill)
    m.require("the pad and the fill have the same value", pad.value.same_value(fill.value))
    sizes = pad.shape.or_else(fill.sizes + pad.low + pad.high)
    m.replace(pad, build.cast(build.fill(pad.value, build.empty(sizes)), pad.shape))


@rule("pack-of-fill", upstream="FoldFillWithPack", source=LINALG_OPS, trigger=CANONICALIZE)
def pack_of_fill(m: Match) -> None:
    """A packed fill is a fill of the pack's destination."""
    fill = m.fill()
    pack = m.pack(fill)
    if pack.padding is not None:
        m.require("the pack pads with the value of the fill", pack.padding.same_value(fill.value))
    m.replace(pack, build.fill(fill.value, pack.dest))


@rule("copy-of-fill", upstream="FoldFillWithCopy", source=LINALG_OPS, trigger=CANONICALIZE)
def copy_of_fill(m: Match) -> None:
    """A copy of a fill is a fill of the copy's init."""
    fill = m.fill()
    copy = m.copy(fill, m.tensor("dest", element=m.choice((fill.element, "f16"))))
    if m.variant is None:
        m.require("the copy keeps the element type", copy.element == fill.element)
    m.replace(copy, build.fill(fill.value, copy.init))


copy_of_fill.variant("llvm-22", "Forgets that a copy may convert its elements.", kind="invalid-ir")


@rule("copy-into-fill", upstream="FoldFillWithCopy", source=LINALG_OPS, trigger=CANONICALIZE)
def copy_into_fill(m: Match) -> None:
    """A fill that a copy overwrites is not needed."""
    fill = m.fill()
    copy = m.copy(m.tensor(element=m.choice((fill.element, "f16", "i8"))), fill)
    m.replace(copy, build.copy(copy.source, fill.init, unsigned=copy.unsigned and m.variant is None))


copy_into_fill.variant("llvm-22", "The new copy converts as signed, whatever the old one did.", kind="value")


@rule("transpose-of-fill", upstream="FoldFillWithTranspose", source=LINALG_OPS, trigger=CANONICALIZE)
def transpose_of_fill(m: Match) -> None:
    """A transposed fill is a fill of the transpose's init."""
    fill = m.fill()
    transpose = m.transpose(fill, m.tensor("dest"))
    m.replace(transpose, build.fill(fill.value, transpose.init))


@rule("extract-of-fill", upstream="FoldFillWithTensorExtract", source=LINALG_OPS, trigger=CANONICALIZE)
def extract_of_fill(m: Match) -> None:
    """Each element of a fill is its value."""
    fill = m.fill()
    m.replace(m.extract(fill), fill.value)


@rule("concat-of-fills", upstream="FoldConcatsOfFill", source=LINALG_OPS, trigger=CANONICALIZE)
def concat_of_fills(m: Match) -> None:
    """A concat of two or three fills of one value is a fill of the concat of their inits."""
    first = m.fill()
    others = [m.fill(init=m.tensor("init", rank=first.rank)) for _ in range(m.choice((1, 2)))]
    concat = m.concat(first, *others)
    m.require("the fills have the same value", all_of(each.value.same_value(first.value) for each in others))
    shape = concat.shape if m.variant is None else None
    init = build.concat([each.init for each in (first, *others)], concat.axis, shape=shape)
    m.replace(concat, build.fill(first.value, init))


concat_of_fills.variant(
    "llvm-22", "Infers the type of the new concat, which the old one need not have.", kind="invalid-ir"
)
