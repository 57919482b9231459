"""For replay: the memref ops that are not views."""

from __future__ import annotations

from shapecheck.concrete.buffers.effects import allocate, arranged, buffer_in
from shapecheck.concrete.buffers.memory import Buffer
from shapecheck.concrete.legality import Complaints, Context, expect_count, expect_type, verifies
from shapecheck.concrete.machine import Machine, runs
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import Datum, is_inside
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.dialects.elements.op import Dim
from shapecheck.dialects.elements.reference import dim, verify_dim
from shapecheck.dialects.memory.op import Alloc, Alloca, BufferDim, Dealloc, Load, Pointer, Store
from shapecheck.ir import Value
from shapecheck.ir.storage import Arrangement, Storage


@verifies(Alloc, Alloca)
def _verify_allocation(op: Alloc | Alloca, context: Context) -> Complaints:
    type = op.result.memref_type
    yield from expect_count(op.dynamic_sizes, type.shape.count(None), "size operand", str(type))
    yield from expect_count(op.symbols, 0, "symbol", "its layout")


@verifies(Load, Store)
def _verify_access(op: Load | Store, context: Context) -> Complaints:
    type, value = op.buffer.memref_type, op.result if isinstance(op, Load) else op.value
    yield from expect_count(op.indices, type.rank, "index operand", str(type))
    yield from expect_type("its scalar", value.type, "an element of its buffer", type.element)


@verifies(BufferDim)
def _verify_dim(op: BufferDim, context: Context) -> Complaints:
    return verify_dim(Dim(source=Value(op.source.memref_type.tensor), axis=op.axis), context)


@verifies(Dealloc, Pointer)
def _verify_nothing(op: Dealloc | Pointer, context: Context) -> Complaints:
    return iter(())


@runs(Alloc, Alloca)
def _allocate(op: Alloc | Alloca, machine: Machine) -> Buffer:
    type, dynamic = op.result.memref_type, iter(machine.integers(op.dynamic_sizes, "a size"))
    shape = tuple(next(dynamic) if size is None else size for size in type.shape)
    if min(shape, default=0) < 0:
        raise Undefined(f"the shape {shape_text(shape)} has a negative size")
    storage = Storage.HEAP if isinstance(op, Alloc) else Storage.STACK
    return allocate(machine, op.result, storage, shape, *arranged(type, shape, Arrangement.DENSE))


@runs(Dealloc)
def _free(op: Dealloc, machine: Machine) -> list[Datum]:
    machine.memory.free(op, buffer_in(machine, op.buffer))
    return []


def _element(op: Load | Store, machine: Machine) -> tuple[Buffer, list[int]]:
    buffer, index = buffer_in(machine, op.buffer), machine.integers(op.indices, "an index")
    if not is_inside(index, buffer.shape):
        raise Undefined(f"the index {list_text(index)} is outside the shape {shape_text(buffer.shape)}")
    return buffer, [buffer.data.item(index)]


@runs(Load)
def _load(op: Load, machine: Machine) -> Cell:
    return machine.memory.read(op, *_element(op, machine))[0]


@runs(Store)
def _store(op: Store, machine: Machine) -> list[Datum]:
    machine.memory.write(op, *_element(op, machine), [machine.scalar(op.value)])
    return []


@runs(BufferDim)
def _dim(op: BufferDim, machine: Machine) -> Datum | list[Datum]:
    return dim(Dim(source=op.source, axis=op.axis), machine)


@runs(Pointer)
def _pointer(op: Pointer, machine: Machine) -> Cell:
    return machine.memory.allocations.index(buffer_in(machine, op.source).allocation)
