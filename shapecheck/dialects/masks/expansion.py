"""A mask is a lookup of true, and a masked op is what its own family says."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.lanes.building import Lanes, lanes_of, least, require_type, resized
from shapecheck.dialects.masks.masking import Masking, selected, under_mask
from shapecheck.dialects.masks.op import ConstantMask, CreateMask, Mask
from shapecheck.mlir.reading.statement import NotModelled, Rejected


def _box(ops: Expander, type: ir.VectorType, sizes: Sequence[ir.Mixed | ir.Scalable]) -> list[ir.Value]:
    """A mask of rank 0 takes one size too."""
    ops.require(len(sizes) == max(type.rank, 1), "it must have a size for each axis")
    at = Lanes(ops, ir.VectorType.of(type.lanes, ir.I1))
    axes = zip(sizes, at.index or [0], type.lanes or [1])
    guards = [at.of(size) - 1 - lane for size, lane, whole in axes if size != whole]
    return [at.read(ops.constant(1, ir.I1), where=guards, otherwise=ops.constant(0, ir.I1))]


@expansion(CreateMask)
def create_mask(op: CreateMask, ops: Expander) -> list[ir.Value]:
    return _box(ops, op.result.vector_type, op.sizes)


@expansion(ConstantMask)
def constant_mask(op: ConstantMask, ops: Expander) -> list[ir.Value]:
    type = op.result.vector_type
    lanes = type.lanes or (1,)
    ops.require(len(op.sizes) == len(lanes), "it must have a size for each axis")
    for size, whole in zip(op.sizes, lanes):
        ops.require(0 <= size <= least(whole), f"the size {size} is outside {type}")
        ops.require(
            isinstance(whole, int) or size in (0, whole.factor), "a scalable axis must be all on or all off"
        )
    ops.require(all(op.sizes) or not any(op.sizes), "if one size is 0, all must be")
    return _box(ops, type, list(map(resized, lanes, op.sizes)))


def _empty_mask(op: Mask, ops: Expander) -> Sequence[ir.Value]:
    """MLIR's verifier checks no types here, so one that makes no sense is valid, but has no meaning."""
    types = [value.type for value in op.body.yields]
    if types != [result.type for result in op.results]:
        raise NotModelled("it holds no op, and its results differ in type from what it yields")
    if op.passthru and types != [op.passthru.type]:
        raise NotModelled("it holds no op, and does not have one result of the type of its passthru value")
    if op.passthru and lanes_of(op.passthru.type) != op.mask.vector_type.lanes:
        raise NotModelled("it holds no op, and its passthru value does not have the lanes of its mask")
    return [selected(ops, op.mask, value, op.passthru) for value in op.body.yields]


@expansion(Mask)
def mask(op: Mask, ops: Expander) -> Sequence[ir.Value]:
    body = op.body
    ops.require(
        op.mask.element_type == ir.I1 and op.mask.vector_type.rank > 0, "its mask must be a vector of i1"
    )
    ops.require(len(body.ops) <= 1 and not body.arguments, "it must hold at most one op")
    ops.require(len(body.yields) == len(op.results), "it must have a result for each value that it yields")
    if not body.ops:
        return _empty_mask(op, ops)
    if op.passthru:
        ops.require(len(op.results) == 1, "with a passthru value, it must have one result")
        require_type(ops, "its passthru value", op.passthru, op.result.type)
    (inner,) = body.ops
    if isinstance(inner, ir.Unsupported):
        raise NotModelled(f"it holds {inner.name}{inner.reason and ': '}{inner.reason}")
    if isinstance(inner, ir.Malformed):
        raise Rejected(f"at its {inner.name}, {inner.reason}")
    expand = under_mask.of(type(inner))
    if expand is None:
        raise Rejected(f"{inner.name} cannot be masked")
    ops.require(body.yields == inner.results, "it must yield the results of the op that it holds")
    ops.require(
        all(old.type == new.type for old, new in zip(inner.results, op.results)),
        "its results must have the types of those that it yields",
    )
    return expand(inner, ops, Masking(op.mask, op.passthru))
