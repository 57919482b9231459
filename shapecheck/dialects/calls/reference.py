"""For replay: any function may stand for one without a body. This one counts its calls."""

from __future__ import annotations

import math

from shapecheck import ir
from shapecheck.concrete.buffers.effects import read_all, write_all
from shapecheck.concrete.buffers.memory import Buffer
from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.concrete.machine import Machine, runs
from shapecheck.concrete.numbers import encode_float, wrap
from shapecheck.concrete.stops import CannotRun
from shapecheck.concrete.tensors import ConcreteTensor, Datum, Ints, array_of, fits
from shapecheck.dialects.calls.op import ExternalCall

_DYNAMIC_SIZE = 2


@verifies(ExternalCall)
def _verify(op: ExternalCall, context: Context) -> Complaints:
    return iter(())


@runs(ExternalCall)
def _external_call(op: ExternalCall, machine: Machine) -> list[Datum]:
    memory = machine.memory
    given = [*((each.element_type, machine.values[each]) for each in op.operands)]
    given += [(each.element, each) for each in memory.globals.values()]
    seen = [(type, read_all(machine, op, each) if isinstance(each, Buffer) else each) for type, each in given]
    memory.calls.append((op, op.symbol, seen))

    def tensor(type: ir.ScalarType, shape: Ints, first: int) -> ConcreteTensor:
        if not fits(shape, machine.max_elements):
            raise CannotRun(f"a result of @{op.symbol} is too large to store")
        numbers = range(first + len(memory.calls), first + len(memory.calls) + math.prod(shape))
        cells = [encode_float(each, type) if type.is_float else wrap(each, type) for each in numbers]
        return ConcreteTensor(shape, array_of(cells, shape))

    for position, (type, each) in enumerate(given):
        if isinstance(each, Buffer) and position not in op.only_reads:
            write_all(machine, op, each, tensor(type, each.shape, 10 * (position + 5)))
    made = [tensor(each.element_type, _shape(each.type, machine), at) for at, each in enumerate(op.results)]
    return [
        each if isinstance(value.type, ir.TensorType) else each.at(())
        for value, each in zip(op.results, made)
    ]


def _shape(type: ir.Type, machine: Machine) -> Ints:
    if isinstance(type, ir.VectorType):
        return type.shape_at(machine.vscale)
    sizes = type.shape if isinstance(type, ir.TensorType) else ()
    return tuple(_DYNAMIC_SIZE if size is None else size for size in sizes)
