"""The ops between tensors and buffers, as reads, writes and allocations."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce

from shapecheck import ir
from shapecheck.dialects.bufferization.op import Clone, DeallocOwned, Materialize, ToBuffer, ToTensor
from shapecheck.dialects.control.op import If
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.in_place.op import OnBuffers
from shapecheck.dialects.memory.op import Alloc, BufferCopy, BufferDim, Dealloc, Pointer
from shapecheck.dialects.moves.op import Copy
from shapecheck.dialects.reshapes.op import Cast
from shapecheck.dialects.views.op import CastView
from shapecheck.ir.effects import Enter
from shapecheck.ir.storage import Storage
from shapecheck.mlir.reading.statement import NotModelled


def _require_like(ops: Expander, tensor: ir.Value, buffer: ir.Value) -> None:
    if tensor.tensor_type.encoding:
        raise NotModelled(f"it works on {tensor.type}")
    ops.require(tensor.type == buffer.memref_type.tensor, f"{tensor.type} does not match {buffer.type}")


def _write(ops: Expander, op: ir.Op, source: ir.Value, buffer: ir.Value) -> Sequence[ir.Value]:
    body = ops.block(
        [buffer.memref_type.tensor], lambda init: [ops.add(Copy, init.type, source=source, init=init)]
    )
    return ops.add_many(OnBuffers, (), buffers=(buffer,), written=(0,), body=body, spelling=op.name)


@expansion(ToTensor)
def to_tensor(op: ToTensor, ops: Expander) -> Sequence[ir.Value]:
    _require_like(ops, op.result, op.source)
    type = op.result.type
    body = ops.block([type], lambda contents: [ops.add(Cast, type, source=contents)])
    tensor = ops.add(OnBuffers, type, buffers=(op.source,), written=(), body=body, spelling=op.name)
    if op.writable:
        _write(ops, op, ops.empty(ops.sizes(tensor), tensor.element_type), op.source)
    return [tensor]


@expansion(ToBuffer)
def to_buffer(op: ToBuffer, ops: Expander) -> Sequence[ir.Value]:
    _require_like(ops, op.source, op.result)
    storage = Storage.CONSTANT if op.read_only else Storage.HEAP
    return [ops.add(Enter, op.result.type, source=op.source, storage=storage, arrangement=op.arrangement)]


@expansion(Materialize)
def materialize(op: Materialize, ops: Expander) -> Sequence[ir.Value]:
    given, wanted = op.source.tensor_type, op.dest.memref_type
    fits = (given.element, given.rank) == (wanted.element, wanted.rank)
    ops.require(fits, f"its source, {given}, does not fit its destination, {wanted}")
    return _write(ops, op, op.source, op.dest)


@expansion(Clone)
def clone(op: Clone, ops: Expander) -> Sequence[ir.Value]:
    """As `-convert-bufferization-to-memref` does it."""
    type = op.result.memref_type
    ops.require(type.rank == op.source.memref_type.rank, "it keeps the rank")
    axes = (axis for axis, size in enumerate(type.shape) if size is None)
    sizes = tuple(ops.add(BufferDim, ir.INDEX, source=op.source, axis=ops.constant(axis)) for axis in axes)
    dense = ir.MemRefType(type.shape, type.element, memory_space=type.memory_space)
    if type.layout and any(
        given not in (None, own)
        for given, own in zip((type.layout.offset, *type.layout.strides), (0, *dense.strided.strides))
    ):
        raise NotModelled("a new buffer cannot have its layout")
    copy = ops.add(Alloc, dense, dynamic_sizes=sizes, spelling=op.name)
    ops.add_many(BufferCopy, (), source=op.source, target=copy, spelling=op.name)
    return [ops.add(CastView, type, source=copy)]


@expansion(DeallocOwned)
def dealloc(op: DeallocOwned, ops: Expander) -> Sequence[ir.Value]:
    ops.require(
        [each.type for each in op.conditions] == [ir.I1] * len(op.buffers), "each buffer has a condition"
    )
    ops.require(len(op.results) == len(op.retained), "it has a result for each retained buffer")
    owned, retained = (
        [ops.add(Pointer, ir.INDEX, source=each) for each in part] for part in (op.buffers, op.retained)
    )

    def compared(predicate: str, one: ir.Value, other: ir.Value) -> ir.Value:
        return ops.arith("arith.cmpi", one, other, type=ir.I1, predicate=predicate)

    def is_owned(pointer: ir.Value, count: int) -> ir.Value:
        """By one of the first buffers."""
        owners = zip(owned[:count], op.conditions)
        tests = [
            ops.arith("arith.andi", compared("eq", each, pointer), condition) for each, condition in owners
        ]
        return reduce(partial(ops.arith, "arith.ori"), tests, ops.constant(0, ir.I1))

    def is_freed(position: int) -> ir.Value:
        is_first = ops.arith("arith.xori", is_owned(owned[position], position), ops.constant(1, ir.I1))
        tests = [is_first, *(compared("ne", owned[position], each) for each in retained)]
        return reduce(partial(ops.arith, "arith.andi"), tests, op.conditions[position])

    # The pointer to a freed buffer can no longer be compared, so the frees come last.
    results = [is_owned(pointer, len(owned)) for pointer in retained]
    for buffer, frees in zip(op.buffers, list(map(is_freed, range(len(owned))))):
        then = ops.block((), partial(ops.add_many, Dealloc, (), buffer=buffer, spelling=op.name))
        ops.add_many(If, (), condition=frees, then=then, otherwise=ir.Block((), (), ()))
    return results
