"""For replay: `linalg.generic`."""

from __future__ import annotations

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial

from shapecheck.concrete.affine import apply_map, enclosure, loop_sources
from shapecheck.concrete.leeway import Leeway, has_leeway, leeway_of
from shapecheck.concrete.legality import (
    Complaints,
    Context,
    expect_body,
    expect_count,
    expect_types,
    verifies,
)
from shapecheck.concrete.machine import Machine, runs
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import Array, ConcreteTensor, Datum, Ints, Lookup, corners, is_inside, points
from shapecheck.concrete.wording import counted, list_text, shape_text
from shapecheck.dialects.bodies import is_always_defined, require_defined_everywhere, run_scalar_body
from shapecheck.dialects.generic.lanes import run_in_lanes
from shapecheck.dialects.generic.op import Generic, LoopIndex
from shapecheck.ir import AffineDim, AffineMap, TensorType, Value

_WORTH_LANES = 12
"""Points. Fewer are quicker to visit."""


def verify_loop_nest(operands: Sequence[Value], maps: Sequence[AffineMap], loops: int) -> Complaints:
    yield from expect_count(maps, len(operands), "indexing map", "the number of operands")
    shapes = [operand.type.shape if isinstance(operand.type, TensorType) else () for operand in operands]
    for number, (map, shape) in enumerate(zip(maps, shapes)):
        if map.symbols:
            yield f"indexing map {number} has symbols"
        if map.dims != loops:
            yield f"indexing map {number} has {counted(map.dims, 'dim')}, for {counted(loops, 'loop')}"
        if len(map.results) != len(shape):
            yield f"operand {number} has rank {len(shape)}, but is indexed with rank {len(map.results)}"
    sources = loop_sources(maps)
    extents = []
    for loop in range(loops):
        if loop not in sources:
            yield f"no axis of an operand gives the extent of loop {loop}"
        extents.append(shapes[sources[loop][0]][sources[loop][1]])
    if None not in extents:
        last_point = [(extent or 0) - 1 for extent in extents]
        for number, (map, shape) in enumerate(zip(maps, shapes)):
            yield from _static_bounds(number, map, shape, last_point)


def _static_bounds(
    number: int, map: AffineMap, shape: Sequence[int | None], last_point: list[int]
) -> Complaints:
    """MLIR looks at the first and the last point only, and not at an axis of size 0."""
    try:
        first, last = apply_map(map, [0] * map.dims), apply_map(map, last_point)
    except Undefined as undefined:
        yield f"in indexing map {number}, {undefined.reason}"
        return
    for axis, (expr, size, *ends) in enumerate(zip(map.results, shape, first, last)):
        if not size:
            continue
        where = f"axis {axis} of operand {number}"
        if isinstance(expr, AffineDim) and size != last[axis] + 1:
            yield f"{where} has size {size}, but loop {expr.position} has the extent {last[axis] + 1}"
        for place in ends:
            if not 0 <= place < size:
                yield f"{where} has size {size}, but is indexed at {place}"


@verifies(Generic)
def verify_generic(op: Generic, context: Context) -> Complaints:
    operands = (*op.inputs, *op.inits)
    yield from expect_types("its results", op.results, [init.type for init in op.inits])
    yield from verify_loop_nest(operands, op.maps, len(op.iterators))
    elements = [operand.element_type for operand in operands]
    yield from expect_body(op.body, elements, elements[len(op.inputs) :])


@verifies(LoopIndex)
def verify_loop_index(op: LoopIndex, context: Context) -> Complaints:
    if not isinstance(context.parent, Generic):
        yield "it is not directly in the body of a linalg op"
    elif not 0 <= op.loop < len(context.parent.iterators):
        yield f"it names loop {op.loop} of an op with {counted(len(context.parent.iterators), 'loop')}"


@dataclass(frozen=True)
class _Nest:
    op: Generic
    operands: list[Datum]
    shapes: list[Ints]
    extents: Ints
    machine: Machine

    @property
    def parallel_loops(self) -> list[int]:
        return [loop for loop, kind in enumerate(self.op.iterators) if kind == "parallel"]

    @property
    def inits(self) -> list[ConcreteTensor]:
        return [init for init in self.operands[len(self.op.inputs) :] if isinstance(init, ConcreteTensor)]

    def places(self, point: Ints) -> list[Ints]:
        places = [apply_map(map, point) for map in self.op.maps]
        for number, (place, shape) in enumerate(zip(places, self.shapes)):
            if not is_inside(place, shape):
                raise Undefined(
                    f"at the point {list_text(point)}, the index {list_text(place)} is outside"
                    f" operand {number}, which has the shape {shape_text(shape)}"
                )
        return places

    def run_body(self, point: Ints, cells: list[Cell]) -> list[Cell]:
        self.machine.point = point
        return run_scalar_body(self.op.body, cells, self.machine)

    def read(self, places: list[Ints]) -> list[Cell]:
        return [
            each.at(place) if isinstance(each, ConcreteTensor) else each
            for each, place in zip(self.operands, places)
        ]


@runs(Generic)
def generic(op: Generic, machine: Machine) -> list[Datum]:
    operands = [machine.values[operand] for operand in (*op.inputs, *op.inits)]
    shapes = [operand.shape if isinstance(operand, ConcreteTensor) else () for operand in operands]
    nest = _Nest(op, operands, shapes, _extents(op, shapes), machine.snapshot(op.body))
    if not all(nest.extents):
        return list(nest.inits)
    for corner in corners(nest.extents, limit=16):
        nest.places(corner)
    if math.prod(nest.extents) <= 4 * machine.max_elements and all(init.is_stored for init in nest.inits):
        is_long = math.prod(nest.extents) >= _WORTH_LANES
        is_watched = machine.watch and machine.watch.sees_every_op
        arrays = (
            run_in_lanes(op, nest.extents, nest.machine, operands) if is_long and not is_watched else None
        )
        return [ConcreteTensor(array.shape, array) for array in arrays or _visit_every_point(nest)]
    _check_without_visiting(nest)
    return [
        ConcreteTensor(init.shape, lookup=partial(_element, nest, number))
        for number, init in enumerate(nest.inits)
    ]


def _extents(op: Generic, shapes: list[Ints]) -> Ints:
    sources = loop_sources(op.maps)
    extents = tuple(shapes[sources[loop][0]][sources[loop][1]] for loop in range(len(op.iterators)))
    for number, (map, shape) in enumerate(zip(op.maps, shapes)):
        for axis, (expr, size) in enumerate(zip(map.results, shape)):
            if isinstance(expr, AffineDim) and size != extents[expr.position]:
                raise Undefined(
                    f"axis {axis} of operand {number} has size {size}, but loop {expr.position} has"
                    f" the extent {extents[expr.position]}, from operand {sources[expr.position][0]}"
                )
    return extents


def _visit_every_point(nest: _Nest) -> list[Array]:
    count, budget = math.prod(nest.extents), nest.machine.budget
    budget.expect(count * (1 + len(nest.op.body.ops) + len(nest.operands)))
    budget.spend(count * len(nest.operands))
    first_output = len(nest.op.inputs)
    outputs = [init.data.copy() for init in nest.inits]
    nest.operands[first_output:] = [ConcreteTensor(array.shape, array) for array in outputs]
    parallel = nest.parallel_loops
    writers: dict[tuple[int, Ints], list[int]] = {}
    races = set()
    for point in points(nest.extents):
        places = nest.places(point)
        writer = [point[loop] for loop in parallel]
        for number, cell in enumerate(nest.run_body(point, nest.read(places))):
            place = places[first_output + number]
            outputs[number][place] = cell
            if writers.setdefault((number, place), writer) != writer:
                races.add((number, place))
    for number, place in races:
        outputs[number][place] = None
    return outputs


def _check_without_visiting(nest: _Nest) -> None:
    op = nest.op
    places = {corner: nest.places(corner) for corner in corners(nest.extents)}
    # Reading an element may mean running all the tiles before this one.
    if not is_always_defined(op.body):
        for corner in places:
            nest.run_body(corner, nest.read(places[corner]))
        require_defined_everywhere(op, op.body, nest.machine, arguments_are_indices=False)
    for map, shape in zip(op.maps, nest.shapes):
        for expr, size in zip(map.results, shape):
            lowest, highest = enclosure(expr, nest.extents)
            if lowest < 0 or highest >= size:
                raise CannotRun(f"{op.name} has too many points to check its indices at each")


def _element(nest: _Nest, result: int, index: Ints) -> Lookup:
    """Runs the points that store one element, if the parallel loops index every output directly."""
    op, parallel = nest.op, nest.parallel_loops
    first_output = len(op.inputs)
    for map in op.maps[first_output:]:
        if len(map.results) != len(parallel) or set(map.results) != {AffineDim(loop) for loop in parallel}:
            raise CannotRun(f"{op.name} has too many points to find those that store an element")
    fixed = dict(zip(op.maps[first_output + result].results, index))
    remaining = [1 if loop in parallel else extent for loop, extent in enumerate(nest.extents)]
    nest.machine.budget.spend(math.prod(remaining) * len(nest.operands))
    carried: list[Cell] = []
    for offsets in points(remaining):
        point = tuple(fixed.get(AffineDim(loop), offset) for loop, offset in enumerate(offsets))
        cells = yield from _ask(nest.operands[: len(nest.operands) - len(carried)], nest.places(point))
        carried = nest.run_body(point, cells + carried)
    return carried[result]


def _ask(
    operands: list[Datum], places: list[Ints]
) -> Generator[tuple[ConcreteTensor, Ints], Cell, list[Cell]]:
    cells = []
    for operand, place in zip(operands, places):
        cells.append((yield operand, place) if isinstance(operand, ConcreteTensor) else operand)
    return cells


@runs(LoopIndex)
def loop_index(op: LoopIndex, machine: Machine) -> Cell:
    return machine.point[op.loop]


@has_leeway(Generic)
def _leeway(op: Generic) -> Leeway:
    rounds = any(Leeway.ROUNDS in leeway_of(inner) for inner in op.body.walk_expanded())
    return Leeway.REDUCES if rounds and "reduction" in op.iterators else Leeway.NONE
