"""For replay: an op on buffers."""

from __future__ import annotations

import math

from shapecheck.concrete.affine import apply_map, loop_sources
from shapecheck.concrete.buffers.effects import buffer_in, read_all, write_all
from shapecheck.concrete.buffers.memory import MARK, Buffer
from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.concrete.machine import CELLS_PER_STEP, Machine, runs
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import ConcreteTensor, Datum, Ints, array_of, points
from shapecheck.concrete.wording import list_text
from shapecheck.dialects.in_place.op import OnBuffers
from shapecheck.ir import TensorType

_COMPARED_PER_STEP = 32


@verifies(OnBuffers)
def _verify(op: OnBuffers, context: Context) -> Complaints:
    """The op in its body has MLIR's rules."""
    for buffer, contents in zip(op.buffers, op.body.arguments):
        if buffer.memref_type.tensor != contents.type:
            yield f"{buffer.type} does not hold {contents.type}"
    tensors = {each for each in op.body.ops[-1].used_values() if type(each.type) is TensorType}
    if context.llvm >= 19 and op.name.startswith("linalg.") and not tensors <= set(op.body.arguments):
        yield "its operands must be all tensors or all buffers"


@runs(OnBuffers)
def _on_buffers(op: OnBuffers, machine: Machine) -> list[Datum]:
    buffers = [buffer_in(machine, each) for each in op.buffers]
    if op.only_moves:
        return _move(op, machine, *buffers)
    if op.is_one_nest and any(0 in each.shape for each in buffers):
        return _without_points(op, machine, buffers)
    contents = [
        read_all(machine, op, each) if at in op.read else _unread(machine, each)
        for at, each in enumerate(buffers)
    ]
    yields = machine.run_block(op.body, contents)
    for written, other in op.rivals:
        one, two = buffers[written], buffers[other]
        if one.allocation is two.allocation and not set(one.addresses).isdisjoint(two.addresses):
            _check_points(op, machine, buffers, written, other)
    for at, new in zip(op.written, yields[len(op.results) :]):
        assert isinstance(new, ConcreteTensor)
        write_all(machine, op, buffers[at], new)
    return yields[: len(op.results)]


def _without_points(op: OnBuffers, machine: Machine, buffers: list[Buffer]) -> list[Datum]:
    """Its buffers must still be there, and their shapes must agree."""
    for at in (*op.read, *op.written):
        machine.memory.read(op, buffers[at], [])
    return machine.run_block(op.body, [_unread(machine, each) for each in buffers])[: len(op.results)]


def _unread(machine: Machine, buffer: Buffer) -> ConcreteTensor:
    """The op passes on the elements that it does not reach."""
    return ConcreteTensor(buffer.shape, array_of(machine.memory.peek(buffer, buffer.addresses), buffer.shape))


def _check_points(op: OnBuffers, machine: Machine, buffers: list[Buffer], written: int, other: int) -> None:
    if op.maps is None:
        raise CannotRun(f"the operands of {op.name} overlap")
    maps, sources = op.maps, loop_sources(op.maps)
    extents = [buffers[sources[loop][0]].shape[sources[loop][1]] for loop in range(maps[0].dims)]
    machine.budget.spend(2 * math.prod(extents))
    writers: dict[int, list[Ints]] = {}
    for point in points(extents):
        writers.setdefault(buffers[written].data.item(apply_map(maps[written], point)), []).append(point)
    for point in points(extents):
        address = buffers[other].data.item(apply_map(maps[other], point))
        if writer := next((each for each in writers.get(address, ()) if each != point), None):
            element = buffers[other].allocation.element_text(address)
            verb = "reads" if other in op.read else "writes"
            raise Undefined(
                f"at the point {list_text(point)} it {verb} {element} through %{op.buffers[other].name},"
                f" and at the point {list_text(writer)} it writes that through %{op.buffers[written].name}"
            )


def _move(op: OnBuffers, machine: Machine, buffer: Buffer) -> list[Datum]:
    """Runs the op on marks in the place of the elements, which shows just those that it touches."""
    marks = buffer.marks
    machine.budget.spend(marks.size // CELLS_PER_STEP)
    (moved,) = machine.run_block(op.body, [ConcreteTensor(buffer.shape, marks)])
    assert isinstance(moved, ConcreteTensor)
    if op.written:
        is_stored = moved.data != marks
        machine.budget.spend(marks.size // _COMPARED_PER_STEP)
        if is_stored.any():
            machine.memory.write(op, buffer, buffer.data[is_stored].tolist(), moved.data[is_stored].tolist())
        return []
    cells, least = list(moved.elements), MARK // 2
    machine.budget.spend(len(cells) // 8)
    lanes = {lane: cell - MARK for lane, cell in enumerate(cells) if cell is not None and cell > least}
    for lane, cell in zip(lanes, machine.memory.read(op, buffer, list(lanes.values())) if lanes else ()):
        cells[lane] = cell
    return [ConcreteTensor(moved.shape, array_of(cells, moved.shape))]
