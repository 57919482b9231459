"""For replay: the ops that make a tensor from scalars, or take a scalar from one."""

from __future__ import annotations

import math
from collections.abc import Sequence

from msgspec import structs

from shapecheck.concrete.legality import Complaints, Context, expect_body, expect_count, expect_type, verifies
from shapecheck.concrete.machine import Machine, runs
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import (
    Array,
    ConcreteTensor,
    Ints,
    Lookup,
    array_of,
    corners,
    filled,
    is_inside,
    points,
    ravel,
)
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.dialects.bodies import ignores_its_point, require_defined_everywhere, run_scalar_body
from shapecheck.dialects.elements.op import Dim, Empty, Extract, FromElements, Generate, Insert, Splat
from shapecheck.ir import INDEX, Op, Value, VectorType


@verifies(Empty)
def verify_dynamic_sizes(op: Empty | Splat | Generate, context: Context) -> Complaints:
    type = op.result.tensor_type
    dynamic = 0 if isinstance(type, VectorType) else type.shape.count(None)
    yield from expect_count(op.dynamic_sizes, dynamic, "size operand", str(type))


def _element_of(scalar: Value, tensor: Value) -> Complaints:
    yield from expect_type("the scalar", scalar.type, f"an element of {tensor.type}", tensor.element_type)


@verifies(Splat)
def verify_splat(op: Splat, context: Context) -> Complaints:
    yield from verify_dynamic_sizes(op, context)
    yield from _element_of(op.value, op.result)
    if op.dynamic_sizes and context.llvm < 19:
        yield f"its type {op.result.type} is not static, which it must be before LLVM 19"


@verifies(Generate)
def verify_generate(op: Generate, context: Context) -> Complaints:
    yield from verify_dynamic_sizes(op, context)
    yield from expect_body(op.body, [INDEX] * op.result.tensor_type.rank, [op.result.element_type])


@verifies(FromElements)
def verify_from_elements(op: FromElements, context: Context) -> Complaints:
    type = op.result.tensor_type
    if None in type.shape:
        yield f"its type {type} is not static"
    yield from expect_count(op.elements, math.prod(size or 0 for size in type.shape), "element", str(type))
    for element in op.elements:
        yield from _element_of(element, op.result)


@verifies(Dim)
def verify_dim(op: Dim, context: Context) -> Complaints:
    type, axis = op.source.tensor_type, context.constant(op.axis)
    if context.llvm >= 17 and type.rank == 0:
        yield f"{type} has no axis"
    if context.llvm < 17 and axis is not None and axis >= type.rank:
        yield f"{type} has no axis {axis}"


@verifies(Extract)
def verify_extract(op: Extract, context: Context) -> Complaints:
    yield from expect_count(op.indices, op.source.tensor_type.rank, "index operand", str(op.source.type))
    yield from _element_of(op.result, op.source)


@verifies(Insert)
def verify_insert(op: Insert, context: Context) -> Complaints:
    yield from expect_count(op.indices, op.dest.tensor_type.rank, "index operand", str(op.dest.type))
    yield from _element_of(op.value, op.dest)
    yield from expect_type("its result", op.result.type, "its destination", op.dest.type)


def uniform(result: Value, shape: Ints, cell: Cell, machine: Machine) -> ConcreteTensor:
    tensor = machine.build(result, shape, (), lambda: filled(shape, cell), lambda _: cell)
    return structs.replace(tensor, is_uniform=True)


def shape_from(op: Op, dynamic_sizes: Sequence[Value], machine: Machine) -> Ints:
    if isinstance(op.result.type, VectorType):
        return op.result.type.shape_at(machine.vscale)
    static = op.result.tensor_type.shape
    if static.count(None) != len(dynamic_sizes):
        raise CannotRun(f"nothing gives the shape of {op.name} of type {op.result.type}")
    sizes = iter(machine.integers(dynamic_sizes, "a size"))
    return tuple(next(sizes) if size is None else size for size in static)


def listed(op: Op, cells: Sequence[Cell], machine: Machine) -> ConcreteTensor:
    shape = shape_from(op, (), machine)
    return machine.build(
        op.result, shape, (), lambda: array_of(cells, shape), lambda at: cells[ravel(at, shape)]
    )


@runs(Empty)
def empty(op: Empty, machine: Machine) -> ConcreteTensor:
    return uniform(op.result, shape_from(op, op.dynamic_sizes, machine), None, machine)


@runs(Splat)
def splat(op: Splat, machine: Machine) -> ConcreteTensor:
    return uniform(op.result, shape_from(op, op.dynamic_sizes, machine), machine.scalar(op.value), machine)


@runs(FromElements)
def from_elements(op: FromElements, machine: Machine) -> ConcreteTensor:
    return listed(op, [machine.scalar(element) for element in op.elements], machine)


@runs(Generate)
def generate(op: Generate, machine: Machine) -> ConcreteTensor:
    shape = shape_from(op, op.dynamic_sizes, machine)
    inner = machine.snapshot(op.body)

    def element(index: Ints) -> Cell:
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


@runs(Dim)
def dim(op: Dim, machine: Machine) -> Cell:
    shape = machine.tensor(op.source).shape
    axis = machine.integer(op.axis, "the axis")
    if not 0 <= axis < len(shape):
        raise Undefined(f"a tensor of rank {len(shape)} has no axis {axis}")
    return shape[axis]


def _place(indices: Sequence[Value], tensor: ConcreteTensor, machine: Machine) -> Ints:
    index = machine.integers(indices, "an index")
    if not is_inside(index, tensor.shape):
        raise Undefined(f"the index {list_text(index)} is outside the shape {shape_text(tensor.shape)}")
    return index


@runs(Extract)
def extract(op: Extract, machine: Machine) -> Cell:
    source = machine.tensor(op.source)
    return source.at(_place(op.indices, source, machine))


@runs(Insert)
def insert(op: Insert, machine: Machine) -> ConcreteTensor:
    dest, cell = machine.tensor(op.dest), machine.scalar(op.value)
    place = _place(op.indices, dest, machine)

    def whole() -> Array:
        array = dest.data.copy()
        array[place] = cell
        return array

    def element(index: Ints) -> Lookup:
        return cell if index == place else (yield dest, index)

    return machine.build(op.result, dest.shape, [dest], whole, element)
