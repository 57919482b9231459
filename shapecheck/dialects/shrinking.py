"""What a hunt needs to know of an op to change the axes and numbers around it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from shapecheck import ir
from shapecheck.ir.registry import Part

_Op = TypeVar("_Op", bound=ir.Op)

Axis = tuple[ir.Value, int]
Link = tuple[Axis, Axis]
Fields = dict[str, Any]

DYNAMIC_SIZES = "dynamic_sizes"
"""A field of this name has an operand for each `?` of the op's result."""


def shape_of(value: ir.Value) -> tuple[int | None, ...]:
    """Of a tensor or a memref. The lanes of a vector stay as they are, so it counts as a scalar."""
    if isinstance(value.type, ir.VectorType) or not isinstance(value.type, ir.TensorType | ir.MemRefType):
        return ()
    return value.type.shape


def axes_of(value: ir.Value) -> list[Axis]:
    return [(value, axis) for axis in range(len(shape_of(value)))]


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
    distances: ClassVar[tuple[str, ...]] = ("indices",)
    """The fields whose numbers may become 0 without making anything empty."""
    literals: ClassVar[tuple[str, ...]] = ()
    """The fields whose constant operands must stay what they are."""

    def __init__(self, op: _Op) -> None:
        self.op = op

    def links(self, whole: bool) -> list[Link]:
        """The axes that are one. With `whole`, a tile goes with its axis, and a group's axes go together."""
        values = [each for each in (*self.op.used_values(), *self.op.results) if axes_of(each)]
        alike = [each for each in values if len(axes_of(each)) == len(axes_of(values[-1]))]
        return [link for each in alike[:-1] for link in alongside(each, alike[-1])]

    def lists(self) -> dict[str, list[Axis]]:
        """For each field that is a list, the axis that each item is about."""
        if DYNAMIC_SIZES in self.op.roles:
            result = self.op.result
            return {DYNAMIC_SIZES: [(result, at) for at, size in enumerate(shape_of(result)) if size is None]}
        return {}

    def without(self, removal: Removal) -> Fields:
        return {name: removal.kept(getattr(self.op, name), axes) for name, axes in self.lists().items()}

    def opened(self) -> Fields:
        """For an op that is printed as it was read, what has it printed from its fields, if anything does."""
        return {}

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
