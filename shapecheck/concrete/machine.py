"""The state of one run, and what the ops of every family do with it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

from msgspec import Struct, field, structs

from shapecheck.concrete.arrays import np
from shapecheck.concrete.buffers.memory import Memory
from shapecheck.concrete.noise import Noise
from shapecheck.concrete.numbers import Cell, bounded_index
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import (
    MAX_ELEMENTS,
    Array,
    ConcreteTensor,
    Datum,
    Ints,
    Lookup,
    array_of,
    fits,
    points,
)
from shapecheck.concrete.watch import Watch
from shapecheck.concrete.wording import shape_text
from shapecheck.ir import INDEX, Block, Mixed, Op, Value
from shapecheck.ir.registry import Part

MAX_STEPS = 2_000_000
"""A step is one op on scalars, one element computed, or `CELLS_PER_STEP` elements moved."""
CELLS_PER_STEP = 256
MAX_HELD_ELEMENTS = 2**24
"""In all SSA values together."""
_PLAINLY_FITS = 2**63
"""A number nearer to 0 needs no look at whether it is an index."""
_MAX_LOOKED_UP = 1024
"""A result up to this size is stored even if an operand is not, except in a loop: there each element of a
tile would be looked up through all the earlier iterations."""

runs: Part[Callable[[Any, Machine], Datum | list[Datum]]] = Part(
    "a way to run", "reference", required=True, effects="shapecheck.concrete.buffers.effects"
)
"""Gives the one result of an op, or a list of them."""


class Budget(Struct):
    limit: int = MAX_STEPS
    spent: int = 0

    def expect(self, steps: int) -> None:
        """Gives up at once on work that cannot be finished."""
        if self.spent + steps > self.limit:
            raise CannotRun(f"the run takes more than {self.limit:,} steps")

    def spend(self, steps: int) -> None:
        self.expect(steps)
        self.spent += steps


class Machine(Struct):
    llvm: int
    max_elements: int = MAX_ELEMENTS
    noise: Noise | None = None
    budget: Budget = field(default_factory=Budget)
    values: dict[Value, Datum] = field(default_factory=dict)
    """In a region, what each value held last."""
    point: Ints = ()
    """Of the innermost `Generic`."""
    traps: list[Undefined] = field(default_factory=list)
    """Where compiled code would have trapped first, though MLIR gives the op a result. Snapshots share it."""
    held_elements: int = 0
    in_loop: bool = False
    vscale: int = 1
    watch: Watch | None = None
    memory: Memory = field(default_factory=Memory)

    def run_iteration(self, body: Block, arguments: Sequence[Datum]) -> list[Datum]:
        was_in_loop, self.in_loop = self.in_loop, True
        yielded = self.run_block(body, arguments)
        self.in_loop = was_in_loop
        return yielded

    def run_block(self, block: Block, arguments: Sequence[Datum]) -> list[Datum]:
        self.budget.spend(1 + len(block.ops))
        self.bind(block.arguments, arguments)
        for op in block.ops:
            try:
                run = runs.of(type(op))
                results = run(op, self) if run else self._run_expansion(op)
            except Undefined as undefined:
                undefined.op = op.blamed_for(undefined.op) if op.expansion else undefined.op or op
                raise
            if type(results) is int and -_PLAINLY_FITS < results < _PLAINLY_FITS:
                self.values[op.results[0]] = results
            else:
                self.bind(op.results, results if isinstance(results, list) else [results])
        return [self.values[value] for value in block.yields]

    def _run_expansion(self, op: Op) -> list[Datum]:
        if op.expansion:
            return self.run_block(op.expansion, ())
        raise CannotRun(f"{op.name} has no model")

    def bind(self, values: Sequence[Value], data: Sequence[Datum]) -> None:
        for value, datum in zip(values, data):
            if isinstance(datum, ConcreteTensor):
                # Its elements would be looked up later, when memory may have changed.
                if self.memory.allocations and not datum.is_stored:
                    raise CannotRun(f"a tensor of shape {shape_text(datum.shape)} is too large to store")
                self.held_elements += _stored_size(datum) - _stored_size(self.values.get(value))
                if self.held_elements > MAX_HELD_ELEMENTS:
                    raise CannotRun(f"the run holds more than {MAX_HELD_ELEMENTS:,} elements")
                bounded_index(max(datum.shape, default=0))
            elif datum is not None and abs(datum) >= _PLAINLY_FITS and value.type == INDEX:
                bounded_index(datum)
            self.values[value] = datum

    def snapshot(self, block: Block) -> Machine:
        """For running `block` later, when a loop may have rebound the values that it captures."""
        used = [*block.yields, *(value for op in block.ops for value in op.all_used_values())]
        return structs.replace(
            self, values={value: self.values[value] for value in used if value in self.values}
        )

    def tensor(self, value: Value) -> ConcreteTensor:
        tensor = self.values[value]
        assert isinstance(tensor, ConcreteTensor)
        return tensor

    def scalar(self, value: Value) -> Cell:
        cell = self.values[value]
        assert not isinstance(cell, ConcreteTensor)
        return cell

    def integer(self, operand: Mixed, role: str) -> int:
        """An operand that decides a shape, a place or a branch, and so has to be specified."""
        number = operand if isinstance(operand, int) else self.scalar(operand)
        if number is None:
            raise Undefined(f"{role} is unspecified")
        return number

    def integers(self, operands: Iterable[Mixed], role: str) -> Ints:
        numbers = tuple([each if isinstance(each, int) else self.values[each] for each in operands])
        if None in numbers:
            raise Undefined(f"{role} is unspecified")
        return cast("Ints", numbers)

    def build(
        self,
        value: Value,
        shape: Ints,
        sources: Iterable[ConcreteTensor],
        whole: Callable[[], Array],
        element: Callable[[Ints], Lookup | Cell],
    ) -> ConcreteTensor:
        """The tensor for `value`: `whole` if it and `sources` can be stored, else `element` by element."""
        check_shape(value, shape)
        if fits(shape, self.max_elements) and all(source.is_stored for source in sources):
            self.budget.spend(4 + math.prod(shape) // CELLS_PER_STEP)
            array = np.asarray(whole(), dtype=object)
            assert array.shape == shape
            return ConcreteTensor(shape, array)

        def lookup(index: Ints) -> Lookup | Cell:
            self.budget.spend(1)
            return element(index)

        tensor = ConcreteTensor(shape, lookup=lookup)
        if not self.in_loop and fits(shape, min(self.max_elements, _MAX_LOOKED_UP)):
            return ConcreteTensor(shape, array_of([tensor.at(index) for index in points(shape)], shape))
        return tensor


def check_shape(value: Value, shape: Ints) -> None:
    static = value.tensor_type.shape
    for axis, size in enumerate(shape):
        if size < 0:
            raise Undefined(f"axis {axis} has the negative size {size}")
    if len(shape) != len(static) or any(fixed not in (None, size) for fixed, size in zip(static, shape)):
        raise Undefined(f"the run-time shape {shape_text(shape)} contradicts {value.type}")


def require_same_elements(op: Op, source: Value) -> None:
    """For the ops whose verifier lets the element type change, though nothing says how it would."""
    if source.element_type != op.result.element_type:
        raise CannotRun(f"{op.name} from {source.element_type} to {op.result.element_type} has no meaning")


def _stored_size(datum: Datum) -> int:
    return datum.array.size if isinstance(datum, ConcreteTensor) and datum.array is not None else 0
