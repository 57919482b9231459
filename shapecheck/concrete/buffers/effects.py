"""For replay: the ops of `ir.effects`, and what the ops on buffers share."""

from __future__ import annotations

from hashlib import sha256

from shapecheck.concrete.buffers.memory import Allocation, Buffer, dense_strides, op_text
from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.concrete.machine import Machine, runs
from shapecheck.concrete.numbers import Cell, is_nan
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import ConcreteTensor, Datum, Ints, array_of, shape_of
from shapecheck.ir import MemRefType, Op, ScalarType, Value
from shapecheck.ir.effects import (
    Apart,
    Demand,
    Disjoint,
    Enter,
    Lasts,
    Leave,
    NamedBuffer,
    Outside,
    SameShape,
    StackFrame,
    Trace,
)
from shapecheck.ir.storage import Arrangement, Storage

_CELLS_PER_STEP = 8
_OFFSET = 3


def buffer_in(machine: Machine, value: Value) -> Buffer:
    buffer = machine.values[value]
    if not isinstance(buffer, Buffer):
        raise CannotRun(f"no buffer was given for {value.type}")
    return buffer


def allocate(
    machine: Machine, value: Value, storage: Storage, shape: Ints, offset: int, strides: Ints
) -> Buffer:
    buffer = machine.memory.allocate(value, storage, shape, offset, strides)
    if buffer is None:
        raise CannotRun(f"the elements of {value.type} would overlap")
    machine.budget.spend(1 + buffer.data.size // _CELLS_PER_STEP)
    return buffer


def read_all(machine: Machine, op: Op, buffer: Buffer) -> ConcreteTensor:
    machine.budget.spend(1 + buffer.data.size // _CELLS_PER_STEP)
    cells = machine.memory.read(op, buffer, buffer.addresses)
    return ConcreteTensor(buffer.shape, array_of(cells, buffer.shape))


def write_all(machine: Machine, op: Op, buffer: Buffer, tensor: ConcreteTensor) -> None:
    machine.budget.spend(1 + buffer.data.size // _CELLS_PER_STEP)
    machine.memory.write(op, buffer, buffer.addresses, tensor.elements)


def arranged(type: MemRefType, shape: Ints, arrangement: Arrangement) -> tuple[int, Ints]:
    """An offset and strides that agree with the type."""
    if type.layout is None:
        return 0, dense_strides(shape)
    strides, gap = list(type.layout.strides), int(arrangement in (Arrangement.GAPS, Arrangement.PADDED_ROWS))
    span = 1 + sum(abs(stride) * max(size - 1, 0) for stride, size in zip(strides, shape) if stride)
    axes = range(len(shape)) if arrangement is Arrangement.COLUMNS else reversed(range(len(shape)))
    for axis in axes:
        if strides[axis] is None:
            strides[axis] = step = span + (gap if span > 1 else arrangement is Arrangement.GAPS)
            span = step * max(shape[axis], 1)
    offset = gap * _OFFSET if type.layout.offset is None else type.layout.offset
    return offset, tuple(stride or 0 for stride in strides)


@verifies(Apart, Demand, Disjoint, Enter, Lasts, Leave, NamedBuffer, Outside, SameShape, StackFrame, Trace)
def _verify(op: Op, context: Context) -> Complaints:
    return iter(())


@runs(Demand)
def _demand(op: Demand, machine: Machine) -> list[Datum]:
    if not machine.integer(op.condition, "its condition"):
        raise Undefined(f"it is false that {op.reason}")
    return []


@runs(SameShape)
def _same_shape(op: SameShape, machine: Machine) -> list[Datum]:
    if machine.tensor(op.one).shape != machine.tensor(op.other).shape:
        raise Undefined("the buffer for a result does not have that result's shape")
    return []


@runs(Enter)
def _enter(op: Enter, machine: Machine) -> Buffer:
    if op.storage is Storage.CONSTANT and op.identity in machine.memory.constants:
        return machine.memory.constants[op.identity]
    source = machine.tensor(op.source)
    storage = (
        Storage.CONSTANT if op.identity is None and op.source in machine.memory.immutable else op.storage
    )
    offset, strides = arranged(op.result.memref_type, source.shape, op.arrangement)
    strides = dense_strides(source.shape) if op.is_dense else strides
    buffer = allocate(machine, op.result, storage, source.shape, offset, strides)
    buffer.allocation.cells.update(zip(buffer.addresses, source.elements))
    buffer.allocation.is_of_tensor = op.identity is None
    if op.storage is Storage.GLOBAL and op.identity:
        machine.memory.globals[op.identity] = buffer
    if op.storage is Storage.CONSTANT and op.identity:
        machine.memory.constants[op.identity] = buffer
    return buffer


@runs(Leave)
def _leave(op: Leave, machine: Machine) -> ConcreteTensor:
    buffer = buffer_in(machine, op.source)
    cells = machine.memory.peek(buffer, buffer.addresses)
    is_gone = not buffer.allocation.outlives_function
    return ConcreteTensor(buffer.shape, array_of([None] * len(cells) if is_gone else cells, buffer.shape))


@runs(Lasts)
def _lasts(op: Lasts, machine: Machine) -> Cell:
    value = machine.values[op.source]
    return None if isinstance(value, Buffer) and not value.allocation.outlives_function else 1


@runs(Apart)
def _apart(op: Apart, machine: Machine) -> Cell:
    one, other = (buffer_in(machine, each).allocation for each in (op.source, op.other or op.source))
    if op.other is None:
        is_apart = one.storage is Storage.HEAP
    else:
        is_apart = one is not other and {one.storage, other.storage} != {Storage.CONSTANT}
    return 1 if is_apart and _are_known(one, other) else None


@runs(Disjoint)
def _disjoint(op: Disjoint, machine: Machine) -> Cell:
    one, other = (buffer_in(machine, each) for each in (op.source, op.other or op.source))
    machine.budget.spend(one.data.size // _CELLS_PER_STEP)
    if op.other is None:
        overlap = len(set(one.addresses)) < one.data.size
    else:
        overlap = one.allocation is other.allocation and not set(one.addresses).isdisjoint(other.addresses)
    is_writable = {one.allocation.storage, other.allocation.storage} != {Storage.CONSTANT}
    return 1 if is_writable and not overlap and _are_known(one.allocation, other.allocation) else None


@runs(Outside)
def _outside(op: Outside, machine: Machine) -> Cell:
    one, other = buffer_in(machine, op.source).allocation, machine.values[op.other]
    is_inside = isinstance(other, Buffer) and other.allocation is one
    return 1 if not is_inside and _are_known(one) else None


def _are_known(*allocations: Allocation) -> bool:
    return all(each.outlives_function and not each.is_of_tensor for each in allocations)


@runs(NamedBuffer)
def _named_buffer(op: NamedBuffer, machine: Machine) -> Buffer:
    if op.symbol not in machine.memory.globals:
        raise CannotRun(f"no contents were given for @{op.symbol}")
    return machine.memory.globals[op.symbol]


@runs(StackFrame)
def _stack_frame(op: StackFrame, machine: Machine) -> list[Datum]:
    outer = len(machine.memory.allocations)
    yielded = machine.run_block(op.body, ())
    for allocation in machine.memory.allocations[outer:]:
        if allocation.storage is Storage.STACK:
            allocation.ended_by = (
                allocation.ended_by or f"the end of {op_text(op)} has taken it off the stack"
            )
    return yielded


def as_seen(type: ScalarType, datum: Datum, has_floats: bool) -> tuple[Ints, list[Cell]]:
    """What tells one argument of a call from another."""
    cells = datum.elements if isinstance(datum, ConcreteTensor) else (datum,)
    hidden = [cell is not None and type.is_float and (not has_floats or is_nan(cell, type)) for cell in cells]
    return shape_of(datum), [-1 if is_hidden else cell for cell, is_hidden in zip(cells, hidden)]


@runs(Trace)
def _trace(op: Trace, machine: Machine) -> Cell:
    calls = [
        (name, [as_seen(*argument, op.has_floats) for argument in arguments])
        for _, name, arguments in machine.memory.calls
    ]
    if any(None in cells for _, arguments in calls for _, cells in arguments):
        return None
    return int.from_bytes(sha256(repr(calls).encode()).digest()[:7])
