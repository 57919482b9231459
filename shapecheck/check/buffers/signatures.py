"""Which arguments and results of after stand for those of before, once buffers are involved."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from shapecheck import ir

_MAX_PAIRINGS = 6


class Returned(Struct, frozen=True):
    """After gives the result as one of its own."""

    position: int


class LeftIn(Struct, frozen=True):
    """After leaves the result in an argument: one that before has too, or an out-parameter."""

    position: int


Pairing = tuple[Returned | LeftIn, ...]
"""For each result of before. The arguments of before are the first of after."""


def passes_buffers(function: ir.Function) -> bool:
    types = (*(value.type for value in function.arguments), *function.result_types)
    return any(isinstance(type, ir.MemRefType) for type in types)


def contents_type(type: ir.Type) -> ir.Type:
    return type.tensor if isinstance(type, ir.MemRefType) else type


def pairings(before: ir.Function, after: ir.Function) -> list[Pairing]:
    """More than one where after drops a result, and several arguments could hold it."""
    old, new = ([value.type for value in function.arguments] for function in (before, after))
    if len(new) < len(old) or not all(each == was or holds(each, was) for was, each in zip(old, new)):
        return []
    returned = [Returned(position) for position in range(len(after.result_types))]
    outs = [LeftIn(position) for position in range(len(old), len(new))]

    def fits(value: ir.Value, place: Returned | LeftIn) -> bool:
        is_returned = isinstance(place, Returned)
        type = (after.result_types if is_returned else new)[place.position]
        spaces = {each.memory_space for each in (type, value.type) if isinstance(each, ir.MemRefType)}
        is_held = holds(type, contents_type(value.type)) and len(spaces) == 1
        return is_held or (is_returned and type == value.type)

    def kept_in(value: ir.Value) -> list[LeftIn]:
        if isinstance(value.type, ir.MemRefType):
            return [
                LeftIn(at)
                for at, argument in enumerate(before.arguments)
                if _is_cast_of(value, argument, before)
            ]
        # A destination tends to be the last argument.
        return [LeftIn(at) for at in reversed(range(len(old))) if isinstance(old[at], ir.TensorType)]

    def paired(
        values: Sequence[ir.Value], returned: Sequence[Returned], outs: Sequence[LeftIn]
    ) -> Iterator[Pairing]:
        spare = len(values) - len(returned) - len(outs)
        if not values or spare < 0:
            yield from [()] if spare == 0 else []
            return
        places: Pairing = (*returned[:1], *outs[:1], *(kept_in(values[0]) if spare else ()))
        for place in places:
            if fits(values[0], place):
                left = (
                    [each for each in returned if each != place],
                    [each for each in outs if each != place],
                )
                yield from ((place, *rest) for rest in paired(values[1:], *left))

    return list(islice(paired(before.body.yields, returned, outs), _MAX_PAIRINGS + 1))


def is_exhaustive(found: Sequence[Pairing]) -> bool:
    return len(found) <= _MAX_PAIRINGS


def holds(buffer: ir.Type | None, contents: ir.Type | None) -> bool:
    return isinstance(buffer, ir.MemRefType) and buffer.tensor == contents


def _is_cast_of(value: ir.Value, argument: ir.Value, function: ir.Function) -> bool:
    sources = {op.result: op.used_values()[0] for op in function.body.ops if op.name == "memref.cast"}
    while value in sources:
        value = sources[value]
    return value is argument
