"""Ops that make a tensor from scalars, or take a scalar from one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from shapecheck.concrete.machine import Handler, Machine
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.semantics.regions import (
    ignores_its_point,
    require_defined_everywhere,
    run_scalar_body,
)
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import (
    Array,
    Datum,
    Index,
    Lookup,
    Tensor,
    array_of,
    corners,
    filled,
    is_inside,
    points,
    ravel,
)
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.ir import (
    Constant,
    Dim,
    Empty,
    Extract,
    FromElements,
    Generate,
    Insert,
    Op,
    Poison,
    Splat,
    TensorType,
    Value,
)


def uniform(result: Value, shape: Index, cell: Cell, machine: Machine) -> Tensor:
    tensor = machine.build(result, shape, (), lambda: filled(shape, cell), lambda _: cell)
    return replace(tensor, is_uniform=True)


def _shape_of(op: Op, dynamic_sizes: Sequence[Value], machine: Machine) -> Index:
    static = op.result.tensor_type.shape
    if static.count(None) != len(dynamic_sizes):
        raise CannotRun(f"nothing gives the shape of {op.name} of type {op.result.type}")
    sizes = iter(machine.integers(dynamic_sizes, "a size"))
    return tuple(next(sizes) if size is None else size for size in static)


def _listed(op: Op, cells: Sequence[Cell], machine: Machine) -> Tensor:
    shape = _shape_of(op, (), machine)
    return machine.build(
        op.result, shape, (), lambda: array_of(cells, shape), lambda at: cells[ravel(at, shape)]
    )


def _repeated(op: Op, cell: Cell, machine: Machine) -> Datum:
    if not isinstance(op.result.type, TensorType):
        return cell
    return uniform(op.result, _shape_of(op, (), machine), cell, machine)


def constant(op: Constant, machine: Machine) -> Datum:
    return _listed(op, op.value, machine) if isinstance(op.value, tuple) else _repeated(op, op.value, machine)


def poison(op: Poison, machine: Machine) -> Datum:
    return _repeated(op, None, machine)


def empty(op: Empty, machine: Machine) -> Tensor:
    return uniform(op.result, _shape_of(op, op.dynamic_sizes, machine), None, machine)


def splat(op: Splat, machine: Machine) -> Tensor:
    return uniform(op.result, _shape_of(op, op.dynamic_sizes, machine), machine.scalar(op.value), machine)


def from_elements(op: FromElements, machine: Machine) -> Tensor:
    return _listed(op, [machine.scalar(element) for element in op.elements], machine)


def generate(op: Generate, machine: Machine) -> Tensor:
    shape = _shape_of(op, op.dynamic_sizes, machine)
    inner = machine.snapshot(op.body)

    def element(index: Index) -> Cell:
        return run_scalar_body(op.body, index, inner)[0]

    def whole() -> Array:
        if all(shape) and ignores_its_point(op.body):
            return filled(shape, element((0,) * len(shape)))
        machine.budget.expect(math.prod(shape) * (1 + len(op.body.ops)))
        return array_of([element(index) for index in points(shape)], shape)

    result = machine.build(op.result, shape, (), whole, element)
    if not result.is_stored and all(shape):
        for corner in corners(shape):
            element(corner)
        require_defined_everywhere(op, op.body, inner, arguments_are_indices=True)
    return result


def dim(op: Dim, machine: Machine) -> Cell:
    shape = machine.tensor(op.source).shape
    axis = machine.integer(op.axis, "the axis")
    if not 0 <= axis < len(shape):
        raise Undefined(f"a tensor of rank {len(shape)} has no axis {axis}")
    return shape[axis]


def _place(indices: Sequence[Value], tensor: Tensor, machine: Machine) -> Index:
    index = machine.integers(indices, "an index")
    if not is_inside(index, tensor.shape):
        raise Undefined(f"the index {list_text(index)} is outside the shape {shape_text(tensor.shape)}")
    return index


def extract(op: Extract, machine: Machine) -> Cell:
    source = machine.tensor(op.source)
    return source.at(_place(op.indices, source, machine))


def insert(op: Insert, machine: Machine) -> Tensor:
    dest, cell = machine.tensor(op.dest), machine.scalar(op.value)
    place = _place(op.indices, dest, machine)

    def whole() -> Array:
        array = dest.data.copy()
        array[place] = cell
        return array

    def element(index: Index) -> Lookup:
        return cell if index == place else (yield dest, index)

    return machine.build(op.result, dest.shape, [dest], whole, element)


HANDLERS: dict[type[Op], Handler] = {
    Constant: constant,
    Poison: poison,
    Empty: empty,
    Splat: splat,
    FromElements: from_elements,
    Generate: generate,
    Dim: dim,
    Extract: extract,
    Insert: insert,
}
