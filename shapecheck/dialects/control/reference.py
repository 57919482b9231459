"""For replay: branches and loops."""

from __future__ import annotations

import math
from dataclasses import dataclass

from shapecheck.concrete.arrays import np
from shapecheck.concrete.legality import (
    Complaints,
    Context,
    expect_body,
    expect_count,
    expect_types,
    verifies,
)
from shapecheck.concrete.machine import Machine, runs
from shapecheck.concrete.numbers import ceildiv
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import Array, ConcreteTensor, Datum, Ints, Lookup, points
from shapecheck.dialects.control.op import For, Forall, If
from shapecheck.dialects.elements.op import Dim
from shapecheck.dialects.slices.op import ParallelInsertSlice
from shapecheck.dialects.slices.reference import Window, written_window
from shapecheck.ir import I1, INDEX, Mixed, Value


@verifies(If)
def verify_if(op: If, context: Context) -> Complaints:
    if op.condition.type != I1:
        yield f"its condition has the type {op.condition.type}, not i1"
    for block in (op.then, op.otherwise):
        yield from expect_body(block, [], [result.type for result in op.results])


@verifies(For)
def verify_for(op: For, context: Context) -> Complaints:
    step = context.constant(op.step)
    if context.llvm < 19 and step is not None and step <= 0:
        yield f"its constant step {step} is not positive"
    carried = [init.type for init in op.inits]
    yield from expect_types("its results", op.results, carried)
    yield from expect_body(op.body, [INDEX, *carried], carried)


@verifies(Forall)
def verify_forall(op: Forall, context: Context) -> Complaints:
    for noun, bounds in (("lower bound", op.lowers), ("step", op.steps)):
        yield from expect_count(bounds, len(op.uppers), noun, "the number of upper bounds")
    shared = [init.type for init in op.inits]
    yield from expect_types("its results", op.results, shared)
    yield from expect_body(op.body, [*[INDEX] * len(op.uppers), *shared], [])


@runs(If)
def if_(op: If, machine: Machine) -> list[Datum]:
    return machine.run_block(op.then if machine.integer(op.condition, "the condition") else op.otherwise, ())


def _trips(lower: Mixed, upper: Mixed, step: Mixed, machine: Machine) -> tuple[range, int]:
    """The count comes apart because `len` cannot give a huge one."""
    start, stop = machine.integers((lower, upper), "a bound")
    stride = machine.integer(step, "the step")
    if stride <= 0:
        raise Undefined(f"the step is {stride}, which is not positive")
    return range(start, stop, stride), max(0, ceildiv(stop - start, stride))


@runs(For)
def for_(op: For, machine: Machine) -> list[Datum]:
    counters, count = _trips(op.lower, op.upper, op.step, machine)
    carried = [machine.values[init] for init in op.inits]
    for counter in counters:
        carried = machine.run_iteration(op.body, [counter, *carried])
        # Checked only after an iteration, so that a fault in the first one is still found.
        count -= 1
        machine.budget.expect(count * (1 + len(op.body.ops)))
    return carried


@dataclass(frozen=True)
class _Write:
    iteration: Ints
    window: Window
    source: ConcreteTensor


class _SharedOutput:
    """An init of a forall, and every write to it."""

    def __init__(self, value: Value, init: ConcreteTensor, writes: list[_Write], machine: Machine) -> None:
        self.value, self.init, self.writes, self.machine = value, init, writes, machine
        self.by_iteration: dict[Ints, list[_Write]] = {}
        for write in writes:
            self.by_iteration.setdefault(write.iteration, []).append(write)
        self.counts = self._count(writes) if init.is_stored else np.zeros(0, dtype=int)

    def _count(self, writes: list[_Write]) -> np.typing.NDArray[np.int_]:
        counts = np.zeros(self.init.shape, dtype=int)
        for write in writes:
            if all(write.window.sizes):
                counts[write.window.selector()] += 1
        return counts

    def _hits(self, index: Ints) -> list[tuple[_Write, Ints]]:
        self.machine.budget.spend(len(self.writes))
        places = ((write, write.window.inner_index(index)) for write in self.writes)
        return [(write, inner) for write, inner in places if inner is not None]

    def seen_by(self, iteration: Ints) -> ConcreteTensor:
        def whole() -> Array:
            array = self.init.data.copy()
            array[self.counts > self._count(self.by_iteration.get(iteration, []))] = None
            return array

        def element(index: Ints) -> Lookup:
            is_raced = any(write.iteration != iteration for write, _ in self._hits(index))
            return None if is_raced else (yield self.init, index)

        return self.machine.build(self.value, self.init.shape, [self.init], whole, element)

    def merged(self) -> ConcreteTensor:
        def whole() -> Array:
            array = self.init.data.copy()
            for write in self.writes:
                write.window.write(write.source.data, array)
            array[self.counts > 1] = None
            return array

        def element(index: Ints) -> Lookup:
            hits = self._hits(index)
            if len(hits) > 1:
                return None
            return (yield (hits[0][0].source, hits[0][1]) if hits else (self.init, index))

        sources = [self.init, *(write.source for write in self.writes)]
        return self.machine.build(self.value, self.init.shape, sources, whole, element)


@runs(Forall)
def forall(op: Forall, machine: Machine) -> list[Datum]:
    trips = [_trips(*bounds, machine) for bounds in zip(op.lowers, op.uppers, op.steps)]
    counts = [count for _, count in trips]
    machine.budget.expect(math.prod(counts) * (1 + len(op.body.ops)))
    shared = op.body.arguments[len(trips) :]
    inits = [machine.tensor(init) for init in op.inits]
    inserts = [inner for inner in op.body.ops if isinstance(inner, ParallelInsertSlice)]

    def sweep(earlier: list[_SharedOutput] | None) -> list[_SharedOutput]:
        writes: dict[Value, list[_Write]] = {value: [] for value in shared}
        for iteration in points(counts):
            counters = [values[number] for (values, _), number in zip(trips, iteration)]
            seen = inits if earlier is None else [output.seen_by(iteration) for output in earlier]
            machine.run_iteration(op.body, [*counters, *seen])
            for insert in inserts:
                source = machine.tensor(insert.source)
                # Every source is kept until the end, so its elements count in full.
                machine.budget.spend(source.data.size // 8 if source.is_stored else 1)
                writes[insert.dest].append(_Write(iteration, written_window(insert, machine), source))
        return [_SharedOutput(value, init, writes[value], machine) for value, init in zip(shared, inits)]

    # The first sweep finds who writes where; the second hides that from the other iterations.
    outputs = sweep(None)
    if _may_read(op, set(shared)):
        outputs = sweep(outputs)
    return [output.merged() for output in outputs]


def _may_read(op: Forall, shared: set[Value]) -> bool:
    for inner in op.body.walk():
        used = [inner.source] if isinstance(inner, ParallelInsertSlice) else inner.used_values()
        used += [value for block in inner.blocks() for value in block.yields]
        if not isinstance(inner, Dim) and shared.intersection(used):
            return True
    return False
