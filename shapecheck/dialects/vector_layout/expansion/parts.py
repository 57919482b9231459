"""The ops that extract or insert a part of a vector."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.lanes.building import Lanes, lanes_of, least, require_type, resized, vector_or_scalar
from shapecheck.dialects.vector_layout.op import (
    POISON_INDEX,
    ExtractElement,
    ExtractStridedSlice,
    InsertElement,
    InsertStridedSlice,
    ScalableExtract,
    ScalableInsert,
    VectorExtract,
    VectorInsert,
)


def _is_inside(
    ops: Expander, at: Lanes, position: Sequence[ir.Mixed], type: ir.VectorType
) -> list[ir.AffineExpr]:
    """As guards. A position outside the vector gives poison."""
    ops.require(len(position) <= type.rank, f"its position has more entries than {type} has axes")
    guards: list[ir.AffineExpr] = []
    for entry, size in zip(position, type.lanes):
        if isinstance(entry, int):
            ops.require(POISON_INDEX <= entry < least(size), f"the position {entry} is outside {type}")
        guards += [entry] if isinstance(entry, int) else at.within(at.of(entry), size)
    return guards


def extracted(ops: Expander, source: ir.Value, position: Sequence[ir.Mixed]) -> ir.Value:
    type = source.vector_type
    at = Lanes(ops, vector_or_scalar(type.lanes[len(position) :], type.element))
    return at.read(source, [*map(at.of, position), *at.index], where=_is_inside(ops, at, position, type))


def inserted(ops: Expander, value: ir.Value, dest: ir.Value, position: Sequence[ir.Mixed]) -> ir.Value:
    type = dest.vector_type
    at = Lanes(ops, type)
    is_inside = _is_inside(ops, at, position, type)
    require_type(
        ops, "the inserted value", value, vector_or_scalar(type.lanes[len(position) :], type.element)
    )
    axes = zip(at.index, position, type.lanes)
    is_here = [
        guard for lane, entry, size in axes if size != 1 for guard in at.within(lane - at.of(entry), 1)
    ]
    updated = at.read(value, at.index[len(position) :], where=is_here, otherwise=dest)
    return at.read(updated, at.index, where=is_inside)


@expansion(VectorExtract)
def extract(op: VectorExtract, ops: Expander) -> list[ir.Value]:
    part = extracted(ops, op.source, op.position)
    # Before LLVM 24, one lane may be given as a vector of one.
    if op.result.type == ir.VectorType.of([1], part.element_type) and part.type == part.element_type:
        return [Lanes(ops, op.result.type).read(part)]
    return [part]


@expansion(VectorInsert)
def insert(op: VectorInsert, ops: Expander) -> list[ir.Value]:
    return [inserted(ops, op.value, op.dest, op.position)]


def _lane(ops: Expander, position: Sequence[ir.Value], type: ir.VectorType) -> list[ir.Value]:
    ops.require(
        len(position) == type.rank <= 1, "its vector must have at most one axis, and a position on it"
    )
    return [
        each if each.type == ir.INDEX else ops.arith("arith.index_castui", each, type=ir.INDEX)
        for each in position
    ]


@expansion(ExtractElement)
def extract_element(op: ExtractElement, ops: Expander) -> list[ir.Value]:
    return [extracted(ops, op.source, _lane(ops, op.position, op.source.vector_type))]


@expansion(InsertElement)
def insert_element(op: InsertElement, ops: Expander) -> list[ir.Value]:
    return [inserted(ops, op.value, op.dest, _lane(ops, op.position, op.dest.vector_type))]


def _require_slice(ops: Expander, offset: int, part: int | ir.Scalable, whole: int | ir.Scalable) -> None:
    ops.require(
        0 <= offset < offset + least(part) <= least(whole),
        f"{part} lanes from {offset} do not fit in {whole}",
    )
    is_fixed = isinstance(part, int) and isinstance(whole, int)
    ops.require(is_fixed or part == whole, "a slice must take all of a scalable axis")


@expansion(ExtractStridedSlice)
def extract_strided_slice(op: ExtractStridedSlice, ops: Expander) -> list[ir.Value]:
    type = op.source.vector_type
    ops.require(type.rank > 0, "its source must have an axis")
    counts = len(op.offsets) == len(op.sizes) == len(op.strides) <= type.rank
    ops.require(counts, "it must have as many offsets as sizes and strides, and no more than axes")
    ops.require(set(op.strides) <= {1}, "its strides must be 1")
    sizes = list(map(resized, type.lanes, op.sizes))
    for offset, size, whole in zip(op.offsets, sizes, type.lanes):
        _require_slice(ops, offset, size, whole)
    at = Lanes(ops, ir.VectorType.of((*sizes, *type.lanes[len(sizes) :]), type.element))
    shifted = [lane + offset for lane, offset in zip(at.index, op.offsets)]
    return [at.read(op.source, [*shifted, *at.index[len(shifted) :]])]


def overlaid(ops: Expander, part: ir.Value, dest: ir.Value, offsets: Sequence[int | ir.Scalable]) -> ir.Value:
    """The part runs along the last axes."""
    type, lanes = dest.vector_type, lanes_of(part.type)
    at = Lanes(ops, type)
    place = [lane - at.of(offset) for lane, offset in zip(at.index, offsets)]
    sizes = (*[1] * (type.rank - len(lanes)), *lanes)
    guards = [
        guard
        for lane, size, whole in zip(place, sizes, type.lanes)
        if size != whole
        for guard in at.within(lane, size)
    ]
    return at.read(part, place[type.rank - len(lanes) :], where=guards, otherwise=dest)


@expansion(InsertStridedSlice)
def insert_strided_slice(op: InsertStridedSlice, ops: Expander) -> list[ir.Value]:
    part, whole = op.value.vector_type, op.dest.vector_type
    ops.require(
        0 < part.rank <= whole.rank and part.element == whole.element, f"{part} is no part of {whole}"
    )
    ops.require(len(op.offsets) == whole.rank, "it must have an offset for each axis of its destination")
    ops.require(op.strides == (1,) * part.rank, "it must have a stride of 1 for each axis of its source")
    added = whole.rank - part.rank
    for offset, size in zip(op.offsets[:added], whole.lanes):
        _require_slice(ops, offset, 1, least(size))
    for offset, size, limit in zip(op.offsets[added:], part.lanes, whole.lanes[added:]):
        _require_slice(ops, offset, size, limit)
    return [overlaid(ops, op.value, op.dest, op.offsets)]


def _scalable_offset(
    ops: Expander, part: ir.VectorType, whole: ir.VectorType, position: int
) -> int | ir.Scalable:
    is_row = part.rank == whole.rank == 1 and whole.is_scalable and part.element == whole.element
    ops.require(is_row, f"{part} is no part of a scalable row of {whole.element}")
    # MLIR's verifier reads the position as unsigned.
    is_multiple = position % 2**64 % least(part.lanes[0]) == 0
    ops.require(is_multiple, "its position must be a multiple of the part's size")
    return resized(part.lanes[0], position)


def _fits(
    at: Lanes, part: ir.VectorType, whole: ir.VectorType, offset: int | ir.Scalable
) -> list[ir.AffineExpr]:
    """As guards. Only the run shows whether the part fits, and the result is poison if not."""
    return [at.of(offset), at.of(whole.lanes[0]) - at.of(part.lanes[0]) - at.of(offset)]


@expansion(ScalableExtract)
def scalable_extract(op: ScalableExtract, ops: Expander) -> list[ir.Value]:
    part, whole = op.result.vector_type, op.source.vector_type
    offset, at = _scalable_offset(ops, part, whole, op.pos), Lanes(ops, part)
    return [at.read(op.source, [at.index[0] + at.of(offset)], where=_fits(at, part, whole, offset))]


@expansion(ScalableInsert)
def scalable_insert(op: ScalableInsert, ops: Expander) -> list[ir.Value]:
    part, whole = op.value.vector_type, op.dest.vector_type
    offset, at = _scalable_offset(ops, part, whole, op.pos), Lanes(ops, whole)
    updated = overlaid(ops, op.value, op.dest, [offset])
    return [at.read(updated, at.index, where=_fits(at, part, whole, offset))]
