"""Runs a function on one input.

The work is bounded by `machine.MAX_STEPS` and `machine.MAX_HELD_ELEMENTS`. A tensor of more than
`tensors.MAX_ELEMENTS` elements is never stored: it has a shape, and `at` finds any one element.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from shapecheck.concrete.assumed import require_assumptions
from shapecheck.concrete.buffers.memory import Memory
from shapecheck.concrete.contents import argument_data, materialize
from shapecheck.concrete.machine import Budget, Machine
from shapecheck.concrete.noise import Noise
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import (
    MAX_ELEMENTS,
    ConcreteTensor,
    Datum,
    Ints,
    cell_at,
    is_inside,
    shape_of,
)
from shapecheck.concrete.verifier import first_violation
from shapecheck.concrete.watch import Watch
from shapecheck.ir import Function, Inputs, MemRefType, OtherType, Value
from shapecheck.options import DEFAULT_LLVM

__all__ = [
    "CannotRun",
    "ConcreteTensor",
    "Encoded",
    "Execution",
    "Undefined",
    "attempt",
    "guarded",
    "materialize",
    "run",
]

_FILLED_PER_STEP = 8


class Encoded(Struct, frozen=True):
    """A result as plain numbers. A scalar has the shape `()`."""

    shape: Ints
    elements: tuple[Cell, ...]
    """In row-major order, encoded as in `Constant`; None where unspecified."""


class Execution(Struct, frozen=True):
    results: tuple[Datum, ...]
    """A tensor, or a scalar's encoded number, which is None if it is unspecified."""
    values: dict[Value, Datum]
    """As far as the run got. In a loop, what each value held last."""
    undefined: Undefined | None = None
    """Only `attempt` sets it, and then there are no results."""
    traps: Sequence[Undefined] = ()

    @property
    def encoded(self) -> list[Encoded]:
        """Raises `CannotRun` if a result is too large to store."""
        return [
            Encoded(each.shape, each.elements) if isinstance(each, ConcreteTensor) else Encoded((), (each,))
            for each in self.results
        ]

    def cell(self, result: int, index: Ints) -> Cell:
        """An element of a result. None also if the run was undefined, or the index is outside."""
        is_there = self.undefined is None and is_inside(index, shape_of(self.results[result]))
        return cell_at(self.results[result], index) if is_there else None


def run(function: Function, inputs: Inputs, llvm: int = DEFAULT_LLVM) -> Execution:
    """Raises `Undefined`, or `CannotRun`, which is also the answer to invalid IR."""
    violation = first_violation(function, llvm)
    if violation is not None:
        raise CannotRun(f"the function is invalid: {violation.reason}")
    execution = attempt(function, inputs, llvm)
    if execution.undefined is not None:
        raise execution.undefined
    return execution


def attempt(
    function: Function,
    inputs: Inputs,
    llvm: int,
    max_elements: int = MAX_ELEMENTS,
    noise: Noise | None = None,
    budget: Budget | None = None,
    watch: Watch | None = None,
    memory: Memory | None = None,
) -> Execution:
    """Runs a function that is known to be valid, and keeps what it computed even if it is undefined."""
    if any(isinstance(type, OtherType | MemRefType) for type in function.result_types):
        raise CannotRun("a result is neither a scalar nor a ranked tensor")
    machine = Machine(
        llvm, max_elements, noise, budget or Budget(), vscale=function.vscale_in(inputs), watch=watch
    )
    machine.memory = memory or machine.memory
    machine.memory.immutable = function.immutable_arguments
    try:
        with guarded():
            arguments = argument_data(function, inputs, max_elements)
            require_assumptions(function, inputs, arguments)
            stored = [each for each in arguments if isinstance(each, ConcreteTensor) and each.is_stored]
            machine.budget.spend(sum(each.data.size for each in stored) // _FILLED_PER_STEP)
            results = machine.run_block(function.body, arguments)
    except Undefined as undefined:
        return Execution((), machine.values, undefined)
    return Execution(tuple(results), machine.values, traps=machine.traps)


@contextmanager
def guarded() -> Iterator[None]:
    """Surrounds anything that runs ops, which `at` does on a tensor that is not stored."""
    try:
        yield
    except RecursionError:
        raise CannotRun("regions or expressions are nested too deeply") from None
