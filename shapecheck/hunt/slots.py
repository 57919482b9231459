"""The places in a program that hold a number or a `?`, and the program with them filled in otherwise."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import chain, combinations
from typing import TypeVar

from shapecheck import ir
from shapecheck.concrete.verifier import violations
from shapecheck.dialects.shrinking import DYNAMIC_SIZES, Axis, Fields, axes_of, shape_of, shrinking_of
from shapecheck.dialects.varying import Held, Input, with_item
from shapecheck.hunt.cases import ProgramWithInput, values_of, with_shape

_Member = TypeVar("_Member")


@dataclass(frozen=True)
class Item:
    """Of a mixed list, such as one stride of a slice."""

    op: ir.Op
    field: str
    at: int

    @property
    def written(self) -> ir.Mixed:
        written: ir.Mixed = getattr(self.op, self.field)[self.at]
        return written


Slot = Axis | Item


@dataclass(frozen=True)
class Filled:
    case: ProgramWithInput
    renamed: Mapping[ir.Value, ir.Value]
    operands: Mapping[Item, ir.Value]


class Slots:
    def __init__(
        self, case: ProgramWithInput, held: Held | None = None, items: Mapping[Item, int] | None = None
    ) -> None:
        """`held` and `items` give numbers in the place of those in the text."""
        self._case, self._held = case, {**case.arguments, **(held or {})}
        self._ops = list(case.function.body.walk())
        self.axes = case.open_axes
        self.items = [item for op in case.open_ops for item in _items_of(op)]
        self.all: frozenset[Slot] = frozenset([*self.axes, *self.items])
        self.dynamic = frozenset(slot for slot in self.all if _written(slot) is None)
        self.numbers: dict[Slot, int] = {
            slot: number for slot in self.all if (number := self._number(slot)) is not None
        }
        self.numbers.update((items or {}).items())

    def _number(self, slot: Slot) -> int | None:
        if isinstance(slot, Item):
            number = self._held.get(slot.written) if isinstance(slot.written, ir.Value) else slot.written
            return number if isinstance(number, int) else None
        input = self._held.get(slot[0])
        return input.shape[slot[1]] if isinstance(input, ir.TensorInput) else _written(slot)

    def with_dynamic(self, slots: Iterable[Slot], llvm: int) -> Filled | None:
        """With as few other slots dynamic as keep it valid."""
        return self.settled(self.dynamic | self.all.intersection(slots), self.all, llvm)

    def with_static(self, slots: Iterable[Slot], llvm: int) -> Filled | None:
        """With as few other slots static as keep it valid."""
        unknown = self.all - self.numbers.keys()
        return self.settled(self.dynamic.difference(slots) | unknown, unknown, llvm)

    def settled(self, dynamic: Set[Slot], fallback: Set[Slot], llvm: int) -> Filled | None:
        """The slots of each invalid op go as `fallback` has them, and then back where they can."""

        def invalid(dynamic: Set[Slot]) -> list[int]:
            function = self.filled(dynamic).case.function
            faulty = {each.op for each in violations(function, llvm)}
            return [at for at, op in enumerate(function.body.walk()) if op in faulty]

        while places := invalid(dynamic):
            op = self._ops[places[0]]
            moved = [slot for slot in self._slots_of(op) if (slot in dynamic) != (slot in fallback)]
            dynamic = dynamic ^ set(moved)
            if places[0] in invalid(dynamic):
                return None
            for group in _groups_to_put_back(op, moved):
                if places[0] not in invalid(dynamic ^ group):
                    dynamic = dynamic ^ group
                    moved[:] = [slot for slot in moved if slot not in group]
        return self.filled(dynamic)

    def _slots_of(self, op: ir.Op) -> list[Slot]:
        axes = (axis for value in values_of(op) for axis in axes_of(value))
        slots: list[Slot] = [*_items_of(op), *axes]
        return [slot for slot in dict.fromkeys(slots) if slot in self.all]

    def filled(self, dynamic: Set[Slot]) -> Filled:
        """It has the same ops in the same order. A number that becomes dynamic is a new argument."""
        arguments: dict[ir.Value, Input] = {value: self._held[value] for value in self._case.arguments}

        def operand(slot: Slot, name: str, present: object) -> ir.Value:
            if isinstance(present, ir.Value):
                return present
            arguments[new := ir.Value(ir.INDEX, name)] = self.numbers[slot]
            return new

        renamed = {
            value: with_shape(value, (None if a in dynamic else self.numbers[a] for a in axes_of(value)))
            for value in dict.fromkeys(value for value, _ in self.axes)
        }
        fields: dict[ir.Op, Fields] = defaultdict(dict)
        operands = {}
        for item in self.items:
            if item in dynamic:
                operands[item] = operand(item, item.field.removesuffix("s"), item.written)
            mixed = fields[item.op].get(item.field, getattr(item.op, item.field))
            fields[item.op][item.field] = with_item(mixed, item.at, operands.get(item) or self.numbers[item])
        for op in self._ops:
            if DYNAMIC_SIZES in op.roles and op.result in renamed:
                given = dict(zip(shrinking_of(op).lists()[DYNAMIC_SIZES], getattr(op, DYNAMIC_SIZES)))
                open_axes = [axis for axis in axes_of(op.result) if axis in dynamic]
                fields[op][DYNAMIC_SIZES] = tuple(operand(a, "size", given.get(a)) for a in open_axes)
        return Filled(
            self._case.changed(arguments=arguments, renamed=renamed, fields=fields), renamed, operands
        )


def _groups_to_put_back(op: ir.Op, moved: list[Slot]) -> Iterator[set[Slot]]:
    """Those about one axis, then single ones, then pairs. `moved` loses those that went back meanwhile."""
    shrinking, tried = shrinking_of(op), []
    about: list[tuple[Slot, Slot]] = [
        (Item(op, name, at), axis) for name, axes in shrinking.lists().items() for at, axis in enumerate(axes)
    ]
    by_axis = (connected(moved, [*about, *shrinking.links(whole)]) for whole in (True, False))
    few = (combinations(list(moved), count) for count in (1, 2))
    for group in chain.from_iterable(chain(by_axis, few)):
        part = set(group).intersection(moved)
        if 0 < len(part) < len(moved) and part not in tried:
            tried.append(part)
            yield part


def connected(
    members: Collection[_Member], links: Iterable[tuple[_Member, _Member]]
) -> list[frozenset[_Member]]:
    """The groups that the links make of them."""
    groups = {member: frozenset([member]) for member in members}
    for pair in links:
        joined = frozenset().union(*(groups.get(each, {each}) for each in pair))
        groups.update(dict.fromkeys(joined, joined))
    return list(dict.fromkeys(groups[member] for member in members))


def _written(slot: Slot) -> int | None:
    written = slot.written if isinstance(slot, Item) else shape_of(slot[0])[slot[1]]
    return written if isinstance(written, int) else None


def _items_of(op: ir.Op) -> list[Item]:
    lists = [name for name, role in op.roles.items() if role is ir.Role.MIXED and getattr(op, name)]
    return [Item(op, name, at) for name in lists for at in shrinking_of(op).shown_in_types(name)]
