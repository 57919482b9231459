"""`linalg.generic`, as a sequential loop nest."""

from __future__ import annotations

import math
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial

from shapecheck.concrete.affine import apply_map, enclosure, loop_sources
from shapecheck.concrete.machine import Handler, Machine
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.semantics.regions import require_defined_everywhere, run_scalar_body
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import Array, Datum, Index, Lookup, Tensor, corners, is_inside, points
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.ir import AffineDim, Generic, LoopIndex, Op


@dataclass(frozen=True)
class _Nest:
    op: Generic
    operands: list[Datum]
    shapes: list[Index]
    extents: Index
    machine: Machine

    @property
    def parallel_loops(self) -> list[int]:
        return [loop for loop, kind in enumerate(self.op.iterators) if kind == "parallel"]

    @property
    def inits(self) -> list[Tensor]:
        return [init for init in self.operands[len(self.op.inputs) :] if isinstance(init, Tensor)]

    def places(self, point: Index) -> list[Index]:
        places = [apply_map(map, point) for map in self.op.maps]
        for number, (place, shape) in enumerate(zip(places, self.shapes)):
            if not is_inside(place, shape):
                raise Undefined(
                    f"at the point {list_text(point)}, the index {list_text(place)} is outside"
                    f" operand {number}, which has the shape {shape_text(shape)}"
                )
        return places

    def run_body(self, point: Index, cells: list[Cell]) -> list[Cell]:
        self.machine.point = point
        return run_scalar_body(self.op.body, cells, self.machine)

    def read(self, places: list[Index]) -> list[Cell]:
        return [
            each.at(place) if isinstance(each, Tensor) else each for each, place in zip(self.operands, places)
        ]


def generic(op: Generic, machine: Machine) -> list[Datum]:
    operands = [machine.values[operand] for operand in (*op.inputs, *op.inits)]
    shapes = [operand.shape if isinstance(operand, Tensor) else () for operand in operands]
    nest = _Nest(op, operands, shapes, _extents(op, shapes), machine.snapshot(op.body))
    if not all(nest.extents):
        return list(nest.inits)
    for corner in corners(nest.extents, limit=16):
        nest.places(corner)
    if math.prod(nest.extents) <= 4 * machine.max_elements and all(init.is_stored for init in nest.inits):
        return [Tensor(array.shape, array) for array in _visit_every_point(nest)]
    _check_without_visiting(nest)
    return [
        Tensor(init.shape, lookup=partial(_element, nest, number)) for number, init in enumerate(nest.inits)
    ]


def _extents(op: Generic, shapes: list[Index]) -> Index:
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
    nest.operands[first_output:] = [Tensor(array.shape, array) for array in outputs]
    parallel = nest.parallel_loops
    writers: dict[tuple[int, Index], list[int]] = {}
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
    for corner in corners(nest.extents):
        nest.run_body(corner, nest.read(nest.places(corner)))
    require_defined_everywhere(op, op.body, nest.machine, arguments_are_indices=False)
    for map, shape in zip(op.maps, nest.shapes):
        for expr, size in zip(map.results, shape):
            lowest, highest = enclosure(expr, nest.extents)
            if lowest < 0 or highest >= size:
                raise CannotRun(f"{op.name} has too many points to check its indices at each")


def _element(nest: _Nest, result: int, index: Index) -> Lookup:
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


def _ask(operands: list[Datum], places: list[Index]) -> Generator[tuple[Tensor, Index], Cell, list[Cell]]:
    cells = []
    for operand, place in zip(operands, places):
        cells.append((yield operand, place) if isinstance(operand, Tensor) else operand)
    return cells


def loop_index(op: LoopIndex, machine: Machine) -> Cell:
    return machine.point[op.loop]


HANDLERS: dict[type[Op], Handler] = {Generic: generic, LoopIndex: loop_index}
