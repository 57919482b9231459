"""Says which accesses are to blame for a wrong element, by running after again with one of them undone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from shapecheck.concrete.buffers.effects import as_seen
from shapecheck.concrete.buffers.memory import Allocation, Buffer, Memory, Watcher, op_text
from shapecheck.concrete.differences import Position
from shapecheck.concrete.interpreter import Execution, attempt
from shapecheck.concrete.machine import Budget
from shapecheck.concrete.numbers import Cell, cell_text
from shapecheck.concrete.stops import CannotRun
from shapecheck.concrete.tensors import ConcreteTensor, Datum, cell_at, points
from shapecheck.concrete.wording import list_text
from shapecheck.ir import Function, Op, ScalarType, Strided
from shapecheck.ir.effects import Apart, Disjoint, Enter, Lasts, Leave, Trace
from shapecheck.results import Counterexample

_MAX_EXPERIMENTS = 48
_FEWEST_EXPERIMENTS = 6
"""Fewer would seldom hit on the pair that is to blame."""
_STEPS_OF_EXPERIMENTS = 400_000
_SHOWN_ELEMENTS = 8


class _History(Watcher):
    """With `undone`, that pair's read sees memory as if that pair's write had gone to a copy."""

    def __init__(self, undone: tuple[Op, Op] | None = None) -> None:
        self._undone = undone
        self.writes_to: dict[tuple[Allocation, int], list[tuple[Op, Cell]]] = defaultdict(list)
        """The first, and those that changed the element, each with what it replaced."""
        self.overwritten: dict[tuple[Op, Op], str] = {}
        """By the write and the read, an element that was specified, then written, then read."""
        self.unwritten: dict[Op, str] = {}

    def writes(self, op: Op, allocation: Allocation, addresses: Sequence[int], cells: Sequence[Cell]) -> None:
        for address, cell in zip(addresses, cells):
            writes, old = self.writes_to[allocation, address], allocation.cells[address]
            writes += [(op, old)] if cell != old or not writes else []

    def reads(self, op: Op, allocation: Allocation, addresses: Sequence[int], cells: list[Cell]) -> None:
        for number, address in enumerate(addresses):
            writes = self.writes_to.get((allocation, address), [])
            if not writes and cells[number] is None:
                self.unwritten.setdefault(op, allocation.element_text(address))
            for writer, old in writes[-_SHOWN_ELEMENTS:]:
                if old is not None and old != cells[number]:
                    self.overwritten.setdefault((writer, op), allocation.element_text(address))
            cells[number] = next(
                (old for writer, old in writes if (writer, op) == self._undone), cells[number]
            )


def explained(found: Counterexample, llvm: int) -> Counterexample:
    """`found` is about functions in a harness."""
    if found.inputs is None:
        return found
    try:
        return _Explainer(found, llvm).counterexample()
    except CannotRun:
        return found


class _Explainer:
    def __init__(self, found: Counterexample, llvm: int) -> None:
        self._found, self._llvm = found, llvm
        self._history = _History()
        self._memories = Memory(), Memory(watchers=[self._history])
        self._budget = Budget()
        self._old = self._run(found.before, self._memories[0])
        self._new = self._run(found.after, self._memories[1], self._budget)

    def _run(self, function: Function, memory: Memory, budget: Budget | None = None) -> Execution:
        assert self._found.inputs is not None
        return attempt(function, self._found.inputs, self._llvm, budget=budget, memory=memory)

    def counterexample(self) -> Counterexample:
        found = self._found
        if found.kind == "value" and found.grids and not self._new.undefined:
            found = self._about_element()
        return replace(found, summary="; ".join([found.summary, *self._layouts()]))

    def _about_element(self) -> Counterexample:
        found, grids = self._found, self._found.grids
        assert grids
        exit = next(
            (op for op in found.after.body.ops if found.after.body.yields[grids.result] in op.results), None
        )
        if isinstance(exit, Trace):
            return self._about_calls(exit)
        if isinstance(exit, Lasts):
            return self._about_lifetime(exit)
        if isinstance(exit, Apart):
            return self._about_sharing(exit)
        shown = (tuple(map(sum, zip(grids.origin, offsets))) for offsets in points(grids.window))
        position = grids.result, next(index for index, differs in zip(shown, grids.differs) if differs)
        if isinstance(exit, Leave) and not exit.subject.startswith(("result", "the result")):
            found = replace(found, grids=replace(grids, subject=exit.subject))
        culprit, cause = self._collision(position) or self._origin(exit, position)
        if culprit:
            found = replace(found, op=culprit.name, location=culprit.location, culprit=culprit)
        return replace(found, summary=f"{found.summary}: {cause}") if cause else found

    def _collision(self, position: Position) -> tuple[Op, str] | None:
        if self._budget.spent * _FEWEST_EXPERIMENTS > _STEPS_OF_EXPERIMENTS:
            return None
        number, index = position
        expected, budget = cell_at(self._old.results[number], index), Budget(_STEPS_OF_EXPERIMENTS)
        for (write, read), element in list(self._history.overwritten.items())[:_MAX_EXPERIMENTS]:
            try:
                mended = self._run(self._found.after, Memory(watchers=[_History((write, read))]), budget)
            except CannotRun:
                return None
            if mended.cell(number, index) == expected:
                writer = "it" if write is read else op_text(write)
                return write, f"{op_text(read)} reads {element} after {writer} has overwritten it"
        return None

    def _origin(self, exit: Op | None, position: Position) -> tuple[Op | None, str]:
        number, index = position
        is_unspecified = cell_at(self._new.results[number], index) is None
        buffer = self._new.values[exit.source] if isinstance(exit, Leave) else None
        writes = []
        if isinstance(buffer, Buffer):
            allocation, address = buffer.allocation, buffer.data.item(index)
            writes = self._history.writes_to[allocation, address]
            if not allocation.outlives_function:
                return None, _why_gone(allocation)
            if not writes:
                return None, f"nothing writes {allocation.element_text(address)}"
        if is_unspecified and self._history.unwritten:
            read, element = next(iter(self._history.unwritten.items()))
            return read, f"{op_text(read)} reads {element}, which nothing has written"
        return (writes[-1][0], f"{op_text(writes[-1][0])} writes it last") if writes else (None, "")

    def _about_lifetime(self, exit: Lasts) -> Counterexample:
        buffer = self._new.values[exit.source]
        assert isinstance(buffer, Buffer)
        summary = f"in after, the caller can no longer use {exit.subject}: {_why_gone(buffer.allocation)}"
        return replace(self._found, summary=summary, grids=None)

    def _about_sharing(self, exit: Apart) -> Counterexample:
        if exit.other is None and isinstance(exit, Disjoint):
            summary = f"in after, the caller can no longer write each element of {exit.subject} on its own"
        elif exit.other is None:
            summary = f"in after, {exit.subject} is no longer a buffer that the caller may write and free"
        else:
            summary = f"in after, {exit.subject} may share its memory with {exit.other_subject}"
        return replace(self._found, summary=summary, grids=None)

    def _about_calls(self, trace: Trace) -> Counterexample:
        for number, (old, new) in enumerate(zip_longest(*(memory.calls for memory in self._memories)), 1):
            seen = [
                each and (each[1], [as_seen(type, datum, trace.has_floats) for type, datum in each[2]])
                for each in (old, new)
            ]
            if seen[0] != seen[1]:
                was, now = (_call_text(*each[1:]) if each else "missing" for each in (old, new))
                summary = f"call {number} to a function without a body is {now} in after, but {was} in before"
                op = (new or old)[0]
                return replace(
                    self._found, summary=summary, op=op.name, location=op.location, culprit=op, grids=None
                )
        return self._found

    def _layouts(self) -> list[str]:
        buffers = [
            self._new.values.get(op.result)
            for op in self._found.after.body.walk_expanded()
            if isinstance(op, Enter) and op.result.memref_type.has_open_layout
        ]
        layouts = [
            f"{each.allocation.name} is {Strided(each.strides, each.offset)}"
            for each in buffers
            if isinstance(each, Buffer)
        ]
        return [f"here {', '.join(layouts)}"] if layouts else []


def _why_gone(allocation: Allocation) -> str:
    return allocation.ended_by or f"{allocation.name} {allocation.storage.value}"


def _call_text(name: str, arguments: Sequence[tuple[ScalarType, Datum]]) -> str:
    def text(type: ScalarType, datum: Datum) -> str:
        if not isinstance(datum, ConcreteTensor):
            return cell_text(datum, type)
        cells = [cell_text(cell, type) for cell in datum.elements[:_SHOWN_ELEMENTS]]
        return list_text([*cells, *["..."] * (len(datum.elements) > _SHOWN_ELEMENTS)])

    return f"@{name}({', '.join(text(*each) for each in arguments)})"
