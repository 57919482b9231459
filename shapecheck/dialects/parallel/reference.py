"""For replay: the iterations of a parallel loop run in order, and a watcher looks for a race."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.concrete.buffers.memory import Allocation, Watcher, op_text
from shapecheck.concrete.leeway import Leeway, has_leeway
from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.concrete.machine import Machine, runs
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import Datum, Ints
from shapecheck.concrete.wording import list_text
from shapecheck.dialects.parallel.op import Iteration, Parallel, Reducing, Unordered
from shapecheck.ir import Op

_FirstAccesses = dict[tuple[Allocation, int], tuple[Ints, Op]]


class _Races(Watcher):
    def __init__(self) -> None:
        self.iteration: Ints = ()
        self._first: dict[str, _FirstAccesses] = {"reads": {}, "writes": {}}

    def reads(self, op: Op, allocation: Allocation, addresses: Sequence[int], cells: list[Cell]) -> None:
        self._access(op, allocation, addresses, "reads", ["writes"])

    def writes(self, op: Op, allocation: Allocation, addresses: Sequence[int], cells: Sequence[Cell]) -> None:
        self._access(op, allocation, addresses, "writes", ["writes", "reads"])

    def _access(
        self, op: Op, allocation: Allocation, addresses: Sequence[int], verb: str, rivals: list[str]
    ) -> None:
        for address in addresses:
            for rival in rivals:
                iteration, other = self._first[rival].get((allocation, address), (self.iteration, op))
                if iteration != self.iteration:
                    raise Undefined(
                        f"it {verb} {allocation.element_text(address)} in the parallel iteration"
                        f" {list_text(self.iteration)},"
                        f" and {op_text(other)} {rival} that in {list_text(iteration)}"
                    )
            self._first[verb].setdefault((allocation, address), (self.iteration, op))


@verifies(Unordered, Iteration)
def _verify(op: Unordered | Iteration, context: Context) -> Complaints:
    return iter(())


@verifies(Parallel)
def _verify_parallel(op: Parallel, context: Context) -> Complaints:
    for step in map(context.constant, op.steps):
        if step is not None and step <= 0:
            yield f"its constant step {step} is not positive"


@runs(Unordered)
def _unordered(op: Unordered, machine: Machine) -> list[Datum]:
    machine.memory.watchers.append(_Races())
    results = machine.run_block(op.body, ())
    machine.memory.watchers.pop()
    return results


@runs(Iteration)
def _iteration(op: Iteration, machine: Machine) -> list[Datum]:
    races = machine.memory.watchers[-1]
    assert isinstance(races, _Races)
    races.iteration = machine.integers(op.counters, "an induction variable")
    return []


@has_leeway(Parallel)
def leeway(op: Reducing) -> Leeway:
    return Leeway.REORDERS if op.rounds else Leeway.NONE
