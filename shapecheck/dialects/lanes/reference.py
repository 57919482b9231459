"""For replay: the ops into which the vector families expand."""

from __future__ import annotations

import math
from itertools import islice

from shapecheck.concrete.affine import apply_everywhere, apply_map
from shapecheck.concrete.arrays import np
from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.concrete.machine import Machine, runs
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import (
    Array,
    ConcreteTensor,
    Datum,
    Ints,
    filled,
    is_inside,
    points,
    shape_of,
)
from shapecheck.concrete.tensors import Lookup as Search
from shapecheck.concrete.watch import Remarked
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.dialects.elements.reference import shape_from, uniform
from shapecheck.dialects.lanes.op import Lookup, Reach, Vscale
from shapecheck.ir import ScalarType, VectorType

_SHOWN_LANES = 32


@verifies(Vscale, Lookup, Reach)
def verify_nothing(op: Vscale | Lookup | Reach, context: Context) -> Complaints:
    """The op that expands into one of these has checked its own types."""
    return iter(())


@runs(Vscale)
def vscale(op: Vscale, machine: Machine) -> int:
    return machine.vscale


@runs(Lookup)
def lookup(op: Lookup, machine: Machine) -> Datum:
    source = machine.values[op.source]
    fallback = None if op.fallback is None else machine.values[op.fallback]
    mask = machine.tensor(op.mask) if op.mask else None
    is_scalar = isinstance(op.result.type, ScalarType)
    shape = shape_of(fallback) if is_scalar or shape_of(fallback) else shape_from(op, (), machine)
    symbols = [cell for cell in map(machine.scalar, op.symbols) if cell is not None]
    if len(symbols) < len(op.symbols):
        return None if is_scalar else uniform(op.result, shape, None, machine)

    def element(index: Ints) -> Search:
        place = apply_map(op.map, (*index, *symbols))
        is_found = min(apply_map(op.guards, (*index, *symbols)), default=0) >= 0
        if is_found and not is_inside(place, shape_of(source)):
            return None
        if is_found and (mask is None or (yield mask, place)):
            return (yield source, place) if isinstance(source, ConcreteTensor) else source
        return (yield fallback, index) if isinstance(fallback, ConcreteTensor) else fallback

    def whole() -> Array:
        is_found = np.ones(shape, dtype=bool)
        for guard in apply_everywhere(op.guards, shape, symbols):
            is_found &= guard >= 0
        result = fallback.data.copy() if isinstance(fallback, ConcreteTensor) else filled(shape, fallback)
        result[is_found] = None
        places = apply_everywhere(op.map, shape, symbols)
        for place, size in zip(places, shape_of(source)):
            is_found &= (place >= 0) & (place < size)
        chosen = tuple(place[is_found].astype(np.int64) for place in places)
        found = source.data[chosen] if isinstance(source, ConcreteTensor) else filled((), source)
        if mask is not None:
            assert isinstance(fallback, ConcreteTensor)
            found = np.where(mask.data[chosen] == 1, found, fallback.data[is_found])
        result[is_found] = found
        return result

    if is_scalar:
        return ConcreteTensor((), lookup=element).at(())
    tensors = [each for each in (source, fallback, mask) if isinstance(each, ConcreteTensor)]
    result = machine.build(op.result, shape, tensors, whole, element)
    is_write = not isinstance(op.result.type, VectorType)
    if is_write and machine.watch and machine.watch.marks_lanes and result.is_stored:
        return _with_remarks(op, result, symbols, mask)
    return result


def _with_remarks(
    op: Lookup, written: ConcreteTensor, symbols: list[int], mask: ConcreteTensor | None
) -> ConcreteTensor:
    array = written.data.copy()
    write = f"the write on line {op.location.line}" if op.location and op.location.line else "a write"
    for index in points(written.shape):
        if min(apply_map(op.guards, (*index, *symbols)), default=0) < 0:
            continue
        lane, old = apply_map(op.map, (*index, *symbols)), array[index]
        is_on = mask is None or mask.at(lane) == 1
        if is_on or not (isinstance(old, Remarked) and old.is_written):
            array[index] = cell = Remarked(old or 0)
            under = f", which is {'on' if is_on else 'off'} in the mask {mask_text(mask)}" if mask else ""
            cell.remark, cell.is_written = f"that is lane {list_text(lane)} of {write}{under}", is_on
    return ConcreteTensor(written.shape, array)


@runs(Reach)
def reach(op: Reach, machine: Machine) -> list[Datum]:
    sizes, starts = machine.tensor(op.source).shape, machine.integers(op.indices, "an index")
    window, mask = op.window.shape_at(machine.vscale), machine.tensor(op.mask) if op.mask else None

    def index_of(lane: Ints) -> Ints:
        steps = dict(zip(op.axes, lane))
        return tuple(start + steps.get(axis, 0) for axis, start in enumerate(starts))

    def is_allowed(lane: Ints) -> bool:
        places = enumerate(zip(index_of(lane), sizes))
        return all(place >= 0 and (axis in op.padded or place < size) for axis, (place, size) in places)

    is_safe = is_allowed((0,) * len(window)) and is_allowed(tuple(size - 1 for size in window))
    if is_safe and (mask is None or (mask.is_stored and None not in mask.elements)):
        return []
    machine.budget.spend(math.prod(window))
    for lane in points(window):
        is_on = 1 if mask is None else mask.at(lane)
        if is_on is None:
            raise Undefined(f"lane {list_text(lane)} of its mask is unspecified")
        if is_on and not is_allowed(lane):
            under = "" if mask is None else f", which is on in the mask {mask_text(mask)},"
            raise Undefined(
                f"lane {list_text(lane)}{under} reaches the index {list_text(index_of(lane))},"
                f" outside the shape {shape_text(sizes)}"
            )
    return []


def mask_text(mask: ConcreteTensor) -> str:
    """Row by row, such as `1110 0000`."""
    lanes = map(mask.at, islice(points(mask.shape), _SHOWN_LANES + 1))
    bits = "".join("?" if lane is None else str(lane) for lane in lanes)
    width = mask.shape[-1] if mask.shape else 1
    rows = " ".join(bits[start : start + width] for start in range(0, len(bits), width))
    return rows if len(bits) <= _SHOWN_LANES else f"{rows[:_SHOWN_LANES].rstrip()}..."
