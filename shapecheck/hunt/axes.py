"""Cases with fewer axes, or with fewer `?`. Some are invalid, so each has yet to be checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from shapecheck import ir
from shapecheck.dialects.shrinking import Axis, Fields, Removal, axes_of, shape_of, shrinking_of
from shapecheck.hunt.cases import ProgramWithInput, with_shape
from shapecheck.hunt.slots import Slot, Slots, connected

Strand = frozenset[Axis]
"""One axis, followed through the ops."""


def with_fewer_axes(case: ProgramWithInput) -> Iterator[ProgramWithInput]:
    return (without(case, strand) for strand in all_strands(case))


def with_fewer_unknowns(case: ProgramWithInput, llvm: int) -> Iterator[ProgramWithInput]:
    slots = Slots(case, case.run(llvm) | case.arguments)
    single: list[Slot] = [*slots.items, *slots.axes]
    groups: list[frozenset[Slot]] = [*all_strands(case), *(frozenset([slot]) for slot in single)]
    for group in groups:
        if slots.dynamic & slots.numbers.keys() & group and (filled := slots.with_static(group, llvm)):
            yield filled.case.pruned()


def all_strands(case: ProgramWithInput) -> list[Strand]:
    """Those that can be taken away. A layout has a stride for each axis."""
    found = dict.fromkeys([*strands(case, whole=True), *strands(case, whole=False)])
    return [strand for strand in found if not any(getattr(value.type, "layout", None) for value, _ in strand)]


def strands(case: ProgramWithInput, whole: bool) -> list[Strand]:
    links = (link for op in case.open_ops for link in shrinking_of(op).links(whole))
    return [strand for strand in connected(case.open_axes, links) if strand.issubset(case.open_axes)]


def without(
    case: ProgramWithInput, strand: Strand, fields: Mapping[ir.Op, Fields] | None = None
) -> ProgramWithInput:
    """`fields` are set as well."""
    removal = Removal(strand)
    kept = removal.kept
    arguments = {
        value: ir.TensorInput(kept(input.shape, axes_of(value)))
        for value, input in case.arguments.items()
        if isinstance(input, ir.TensorInput) and axes_of(value)
    }
    return case.changed(
        arguments=arguments,
        renamed={value: with_shape(value, kept(shape_of(value), axes_of(value))) for value, _ in strand},
        fields={op: shrinking_of(op).without(removal) | (fields or {}).get(op, {}) for op in case.open_ops},
    ).pruned()
