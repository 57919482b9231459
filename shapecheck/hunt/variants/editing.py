"""Carries out one variation. What comes of it is valid and defined, or else None."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from shapecheck import ir
from shapecheck.dialects.shrinking import Axis, Fields, shrinking_of
from shapecheck.dialects.varying import Change, constant, varying_of, with_item
from shapecheck.hunt.axes import Strand, without
from shapecheck.hunt.cases import ProgramWithInput
from shapecheck.hunt.fitting import CannotFit, Fitting, Needs
from shapecheck.hunt.slots import Filled, Item, Slot, Slots
from shapecheck.smt.prover import Prover

Edited = ProgramWithInput | None

_SMALL = 8


class Editor:
    def __init__(self, case: ProgramWithInput, prover: Prover, llvm: int) -> None:
        self.case, self._prover, self._llvm = case, prover, llvm
        self.held = case.run(llvm) | case.arguments
        self.slots = Slots(case, self.held)

    def with_dynamic(self, slots: Iterable[Slot]) -> Edited:
        return self._of(self.slots.with_dynamic(slots, self._llvm))

    def with_static(self, slots: Iterable[Slot]) -> Edited:
        return self._of(self.slots.with_static(slots, self._llvm))

    def with_dynamic_types(self) -> Edited:
        """As far as the attributes allow."""
        present = self.slots.dynamic
        return self._of(self.slots.settled(present.union(self.slots.axes), present, self._llvm))

    def with_numbers(self, needs: Needs, static: Collection[Slot] = ()) -> Edited:
        return self._if_defined(self._fitting.nearest(needs, static)) if self._fitting else None

    def with_small_numbers(self) -> Edited:
        def small(now: int) -> int:
            return min(now, _SMALL if now % _SMALL == 0 else now % _SMALL + 1) if now > _SMALL else now

        return self._if_defined(self._fitting.nearest({}, wished=small)) if self._fitting else None

    def with_change(self, ops: Sequence[ir.Op], change: Change) -> Edited:
        edited = self.case.changed(
            arguments=change.arguments,
            ops=(*change.ops, *self.case.ops),
            fields=dict.fromkeys(ops, change.fields),
        )
        needs: dict[Slot | ir.Value, int] = dict(change.sizes.items())
        for old, new in zip(self.case.ops, edited.ops[len(change.ops) :]):
            for item in self.slots.items:
                number = replace(item, op=new).written if item.op is old else None
                if isinstance(number, int) and number != item.written:
                    needs[replace(item, op=new)] = number
        return self.refitted(edited, needs)

    def with_constant_operand(self, item: Item) -> Edited:
        filled = self.slots.with_dynamic([item], self._llvm)
        if filled is None:
            return None
        made = constant(self.slots.numbers[item], ir.INDEX)
        case, op = filled.case, filled.case.open_ops[self.case.open_ops.index(item.op)]
        fields = {item.field: with_item(getattr(op, item.field), item.at, made.result)}
        return self._if_defined(case.changed(ops=(made, *case.ops), fields={op: fields}).pruned())

    def without_axis(self, strand: Strand) -> Edited:
        return self.refitted(without(self.case, strand))

    def with_dropped(self, axis: Axis) -> Edited:
        """The axis goes from every type, up to the ops that can drop it or put it back."""
        strand, pending = {axis}, [axis]
        fields: dict[ir.Op, Fields] = {}
        while pending:
            reached = pending.pop()
            for op in self.case.open_ops:
                if ending := varying_of(op, self.held).droppable().get(reached):
                    fields[op] = ending
                    continue
                linked = {each for link in shrinking_of(op).links(False) if reached in link for each in link}
                pending += linked - strand
                strand |= linked
        if not strand.issubset(self.case.open_axes):
            return None
        return self.refitted(without(self.case, frozenset(strand), fields))

    def refitted(self, edited: ProgramWithInput, needs: Needs | None = None) -> Edited:
        if not edited.is_closed:
            return None
        if not needs and (as_it_is := self._if_defined(edited.pruned())):
            return as_it_is
        with contextlib.suppress(CannotFit):
            return self._if_defined(Fitting(edited, self._prover, self._llvm).nearest(needs or {}))
        return None

    @cached_property
    def _fitting(self) -> Fitting | None:
        with contextlib.suppress(CannotFit):
            return Fitting(self.case, self._prover, self._llvm)
        return None

    def _of(self, filled: Filled | None) -> Edited:
        return self._if_defined(filled.case.pruned()) if filled else None

    def _if_defined(self, case: Edited) -> Edited:
        return case if case and case.ops and case.is_defined(self._llvm) else None
