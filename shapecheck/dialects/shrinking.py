"""What the reducer of a fault needs to know of an op. By default it leaves the op alone."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from shapecheck import ir
from shapecheck.ir.registry import Part

_Op = TypeVar("_Op", bound=ir.Op)

Axis = tuple[ir.Value, int]
Link = tuple[Axis, Axis]
Fields = dict[str, Any]


def axes_of(value: ir.Value) -> list[Axis]:
    return [(value, axis) for axis in range(value.type.rank)] if isinstance(value.type, ir.TensorType) else []


def alongside(one: ir.Value, other: ir.Value, pairs: Iterable[tuple[int, int]] | None = None) -> list[Link]:
    """Links these pairs of axes, or each axis with its like."""
    if pairs is None:
        return list(zip(axes_of(one), axes_of(other)))
    return [((one, axis), (other, at)) for axis, at in pairs]


@dataclass(frozen=True)
class Removal:
    """Of some axes from a program."""

    axes: Collection[Axis]

    def kept(self, items: Sequence[Any], axes: Sequence[Axis]) -> tuple[Any, ...]:
        return tuple(item for item, axis in zip(items, axes) if axis not in self.axes)

    def renumbered(self, axes: Sequence[int], value: ir.Value) -> tuple[int, ...]:
        return tuple(
            len(self.kept(range(axis), axes_of(value))) for axis in axes if (value, axis) not in self.axes
        )


class Shrinking(Generic[_Op]):
    def __init__(self, op: _Op) -> None:
        self.op = op

    def links(self, whole: bool) -> list[Link]:
        """The axes that are one. With `whole`, a tile goes with its axis, and a group's axes go together."""
        return []

    def lists(self) -> dict[str, list[Axis]]:
        """For each field that is a list, the axis that each item is about."""
        return {}

    def without(self, removal: Removal) -> Fields:
        return {name: removal.kept(getattr(self.op, name), axes) for name, axes in self.lists().items()}

    def with_static(self, removal: Removal, held: Mapping[ir.Value, object]) -> Fields:
        """With the numbers that the operands for these axes `held` in their place."""
        return {
            name: tuple(
                held.get(item, item) if axis in removal.axes else item
                for item, axis in zip(getattr(self.op, name), axes)
            )
            for name, axes in self.lists().items()
        }

    def plainer(self) -> Iterator[Fields]:
        """Each leaves out one option."""
        return iter(())

    def shown_in_types(self, field: str) -> Sequence[int]:
        """The positions of a mixed list whose numbers a type may be made to follow."""
        return range(len(getattr(self.op, field)))

    def normal_fields(self) -> Fields:
        """Equal for ops that differ only in what does not matter."""
        return self.op.without_defaults().own_fields()


shrinks: Part[type[Shrinking[Any]]] = Part("a way to shrink", "shrinking")


def shrinking_of(op: ir.Op) -> Shrinking[Any]:
    return (shrinks.of(type(op)) or Shrinking)(op)
