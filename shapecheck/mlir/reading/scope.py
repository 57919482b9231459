"""The SSA names that are visible at a place in a function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from shapecheck.ir import OtherType, Type, Value
from shapecheck.mlir.reading.cursor import Cursor


class Name(NamedTuple):
    """`%text#number`, where it stands."""

    text: str
    position: int
    number: int = 0


class Scope:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._visible: dict[str, tuple[Value, ...]] = {}
        self._early: dict[tuple[str, int], tuple[Value, Name]] = {}
        """Values that were used and are not yet defined."""
        self._used_early: set[Value] = set()
        """Those too that have been defined since, as the counter of a loop is after its bounds."""

    @contextmanager
    def region(self) -> Iterator[None]:
        outer = len(self._visible)
        try:
            yield
        finally:
            while len(self._visible) > outer:
                self._visible.popitem()

    def find(self, text: str, number: int) -> Value | None:
        group = self._visible.get(text, ())
        early = self._early.get((text, number))
        return group[number] if number < len(group) else early[0] if early else None

    def is_used_early(self, value: Value) -> bool:
        return value in self._used_early

    def use(self, name: Name, type_: Type) -> Value:
        value = self.find(name.text, name.number)
        if value is None:
            if name.text in self._visible:
                self._cursor.fail(f"%{name.text} has no result #{name.number}", name.position)
            value = Value(type_, f"{name.text}#{name.number}" if name.number else name.text)
            self._early[name.text, name.number] = value, name
            self._used_early.add(value)
        if value.type is not type_:
            self._check_type(name, value.type, type_)
        return value

    def define(self, name: Name, values: Sequence[Value]) -> tuple[Value, ...]:
        """Returns the values, with those that earlier uses made in their place."""
        if name.text in self._visible:
            self._cursor.fail(f"%{name.text} is defined twice", name.position)
        group = list(values)
        for number, value in enumerate(values):
            if early := self._early.pop((name.text, number), None):
                group[number], use = early
                self._check_type(use, value.type, group[number].type)
        self._visible[name.text] = tuple(group)
        return self._visible[name.text]

    def check_all_defined(self) -> None:
        for value, name in self._early.values():
            self._cursor.fail(f"%{value.name} is not defined", name.position)

    def _check_type(self, name: Name, defined: Type, used: Type) -> None:
        # A type that is kept as text has many spellings.
        if defined != used and not (isinstance(defined, OtherType) and isinstance(used, OtherType)):
            self._cursor.fail(f"%{name.text} has the type {defined}, but is used as {used}", name.position)
