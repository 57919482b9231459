"""A load or a store is a transfer along the last axes, with every lane that is on in bounds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from shapecheck import ir
from shapecheck.dialects.arith.op import Poison
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.lanes.building import require_type
from shapecheck.dialects.masks.masking import Masking
from shapecheck.dialects.transfers.expansion import transfer_read, transfer_write
from shapecheck.dialects.transfers.op import TransferRead, TransferWrite, fills_its_cell, minor_identity
from shapecheck.dialects.vector_memory.op import MaskedLoad, MaskedStore, VectorLoad, VectorStore
from shapecheck.mlir.reading.statement import NotModelled


def _as_transfer(
    ops: Expander, op: VectorLoad | VectorStore | MaskedLoad | MaskedStore, vector: ir.VectorType
) -> dict[str, Any]:
    base = op.base.memref_type
    ops.require(vector.rank > 0 or isinstance(op, VectorLoad | VectorStore), "its vectors must have an axis")
    if vector.rank > max(base.rank, int(vector.lanes == (1,))):
        raise NotModelled(f"{vector} has more axes than {base}")
    if vector.lanes[-1:] not in ((), (1,)) and base.strided.strides[-1] != 1:
        raise NotModelled(f"its lanes lie side by side, and the elements of {base} may not")
    if vector.lanes[-1:] not in ((), (1,)) and not fills_its_cell(vector.element):
        raise NotModelled(f"its lanes are packed bit by bit, and the elements of {base} are not")
    return {
        "base": op.base,
        "indices": op.indices,
        "permutation_map": _axes(base, vector),
        "in_bounds": (True,) * vector.rank,
        "results": op.results,
        "spelling": op.name,
    }


def _axes(base: ir.MemRefType, vector: ir.VectorType) -> ir.AffineMap:
    """Folding a subview that dropped the last axes, of size 1, leaves lanes that run along an earlier one.

    The documentation leaves such an access to the target, and every lowering goes on in memory.
    """
    longer = [axis for axis, size in enumerate(base.shape) if size != 1]
    if vector.rank == 1 and longer and base.strided.strides[longer[-1]] == 1:
        return ir.AffineMap.projection(base.rank, longer[-1:])
    return minor_identity(base.rank, vector)


def load(op: VectorLoad | MaskedLoad, ops: Expander) -> Sequence[ir.Value]:
    vector, masking = op.result.vector_type, Masking()
    if isinstance(op, MaskedLoad):
        require_type(ops, "its passthru value", op.passthru, vector)
        masking = Masking(op.mask, op.passthru)
    fields = _as_transfer(ops, op, vector)
    return transfer_read(TransferRead(padding=ops.add(Poison, vector.element), **fields), ops, masking)


def store(op: VectorStore | MaskedStore, ops: Expander) -> Sequence[ir.Value]:
    masking = Masking(op.mask) if isinstance(op, MaskedStore) else Masking()
    return transfer_write(
        TransferWrite(vector=op.vector, **_as_transfer(ops, op, op.vector.vector_type)), ops, masking
    )


expansion(VectorLoad)(load)
expansion(MaskedLoad)(load)
expansion(VectorStore)(store)
expansion(MaskedStore)(store)
