"""Finds the op of after in which a wrong result has its source."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from msgspec import Struct

from shapecheck.concrete.buffers.memory import Buffer
from shapecheck.concrete.differences import Position
from shapecheck.concrete.interpreter import Execution
from shapecheck.concrete.stops import CannotRun
from shapecheck.concrete.tensors import ConcreteTensor, Datum, cell_at, shape_of
from shapecheck.concrete.watch import Remarked, Watch
from shapecheck.ir import Block, Function, Op, Value, VectorType

_MOST_SUSPECTS = 4


class Source(Struct, frozen=True):
    op: Op
    remark: str
    is_poison: bool = False


def source_of_poison(run: Callable[[Watch], Execution], position: Position) -> Source | None:
    """The op without whose poison, and that of earlier ones, the element would be specified."""
    number, index = position
    watch = Watch()
    try:
        run(watch)
        suspects = list(watch.poisoners)[:_MOST_SUSPECTS]
        for count, op in enumerate(suspects, 1):
            healed = run(Watch(healed=suspects[:count]))
            if not healed.undefined and cell_at(healed.results[number], index) is not None:
                return Source(op, f"{op.name} gives poison for {watch.poisoners[op]}", is_poison=True)
    except CannotRun:
        pass
    return None


def lane_at_fault(after: Function, run: Callable[[Watch], Execution], position: Position) -> str | None:
    """The lane that wrote the element, or that a mask kept from writing it."""
    if not any(isinstance(value.type, VectorType) for op in after.body.walk() for value in op.used_values()):
        return None
    try:
        marked = run(Watch(marks_lanes=True))
        cell = None if marked.undefined else cell_at(marked.results[position[0]], position[1])
    except CannotRun:
        return None
    return cell.remark if isinstance(cell, Remarked) else None


def source_of_difference(
    before: Function, after: Function, old: Execution, new: Execution, number: int
) -> Source | None:
    """Goes back from the result through the ops that both programs share, while one operand alone differs."""
    if any(isinstance(each, Buffer) for run in (old, new) for each in run.values.values()):
        return None  # A difference may travel through memory, where operands do not lead.
    twins = _Twins(before, after, old, new)
    pair, source = (before.body.yields[number], after.body.yields[number]), None
    while op := twins.producers.get(pair[1]):
        source = Source(op, f"the difference first arises in {op.name}")
        inputs = twins.inputs(*pair)
        try:
            differing = [each for each in dict.fromkeys(inputs or ()) if not twins.agree(*each)]
        except RecursionError:
            break
        if len(differing) != 1:
            break
        (pair,) = differing
    return source


class _Twins:
    """Compares a value of before with one of after: by what it held, or in a region by how it is computed."""

    def __init__(self, before: Function, after: Function, old: Execution, new: Execution) -> None:
        bodies = before.body, after.body
        self.producers = {value: op for body in bodies for op in body.walk() for value in op.results}
        self._held = old.values | new.values
        self._outermost = {value for body in bodies for op in body.ops for value in op.results}
        self._outermost |= {*before.arguments, *after.arguments}
        self._agree: dict[tuple[Value, Value], bool] = {}

    def inputs(self, one: Value, other: Value) -> list[tuple[Value, Value]] | None:
        """Their ops' operands and what the regions yield, in pairs. None if the ops differ otherwise."""
        left, right = self.producers.get(one), self.producers.get(other)
        if not (left and right and _outline(left) == _outline(right)):
            return None
        if left.results.index(one) != right.results.index(other):
            return None
        pairs = list(zip(left.used_values(), right.used_values()))
        for block, twin in zip(left.blocks(), right.blocks()):
            self._agree |= dict.fromkeys(zip(block.arguments, twin.arguments), True)
            pairs += zip(block.yields, twin.yields)
        return pairs

    def agree(self, one: Value, other: Value) -> bool:
        if (one, other) not in self._agree:
            if {one, other} <= self._outermost and {one, other} <= self._held.keys():
                self._agree[one, other] = _are_equal(self._held[one], self._held[other])
            else:
                inputs = self.inputs(one, other)
                self._agree[one, other] = inputs is not None and all(self.agree(*each) for each in inputs)
        return self._agree[one, other]


def _outline(op: Op) -> list[object]:
    """All of the op but its operands and the insides of its regions."""

    def parts(field: object) -> Iterator[object]:
        for part in field if isinstance(field, tuple) else (field,):
            yield Value if isinstance(part, Value) else len(part.yields) if isinstance(part, Block) else part

    fields = ([*parts(field)] for field in op.meaningful_fields().values())
    return [op.name, [value.type for value in op.results], *fields]


def _are_equal(one: Datum, other: Datum) -> bool:
    """A tensor that is too large to store counts as different from any other."""
    if isinstance(one, ConcreteTensor) and isinstance(other, ConcreteTensor):
        is_stored = one.is_stored and other.is_stored
        return is_stored and shape_of(one) == shape_of(other) and one.elements == other.elements
    return isinstance(one, int | None) and isinstance(other, int | None) and one == other
