"""For replay: fill, copy, transpose and broadcast."""

from __future__ import annotations

from collections.abc import Callable

from shapecheck.concrete.arrays import np
from shapecheck.concrete.legality import (
    Complaints,
    Context,
    expect_permutation,
    expect_same_elements,
    expect_type,
    verifies,
)
from shapecheck.concrete.machine import Machine, check_shape, runs
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import Array, ConcreteTensor, Ints, Lookup
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.dialects.arith.reference import map_elements
from shapecheck.dialects.arith.reference.operation import Operation
from shapecheck.dialects.arith.signatures import conversion
from shapecheck.dialects.elements.reference import uniform
from shapecheck.dialects.generic.reference import verify_loop_nest
from shapecheck.dialects.moves.op import Broadcast, Copy, Fill, Transpose
from shapecheck.ir import AffineMap, ScalarType, Value


def _result_is_init(op: Fill | Copy | Transpose | Broadcast) -> Complaints:
    yield from expect_type("its result", op.result.type, "its init", op.init.type)


def _converts(source: Value, init: Value) -> Complaints:
    one, other = source.element_type, init.element_type
    is_modelled = all(type.is_index or type.width is not None for type in (one, other))
    if is_modelled and one != other and conversion(one, other) is None:
        yield f"it cannot convert {one} to {other}"


@verifies(Fill)
def verify_fill(op: Fill, context: Context) -> Complaints:
    yield from _result_is_init(op)
    if context.llvm >= 22:
        yield from expect_type("its value", op.value.type, "an element of its init", op.init.element_type)
    yield from _converts(op.value, op.init)


@verifies(Copy)
def verify_copy(op: Copy, context: Context) -> Complaints:
    yield from _result_is_init(op)
    rank = op.init.tensor_type.rank
    identity = AffineMap.projection(rank, range(rank))
    read = identity if op.source.tensor_type.rank else AffineMap.projection(rank, ())
    yield from verify_loop_nest((op.source, op.init), [read, identity], rank)
    yield from _converts(op.source, op.init)


@verifies(Transpose)
def verify_transpose(op: Transpose, context: Context) -> Complaints:
    yield from _result_is_init(op)
    source = op.source.tensor_type
    yield from expect_permutation("its permutation", op.permutation, source.rank)
    expected = tuple(source.shape[axis] for axis in op.permutation)
    if op.init.tensor_type.shape != expected:
        yield (
            f"permuting {source} by {list_text(op.permutation)} gives the shape {shape_text(expected)},"
            f" but its init has the type {op.init.type}"
        )
    yield from expect_same_elements(op.source, op.init)


@verifies(Broadcast)
def verify_broadcast(op: Broadcast, context: Context) -> Complaints:
    yield from _result_is_init(op)
    source, init = op.source.tensor_type, op.init.tensor_type
    if source.rank + len(op.dimensions) != init.rank:
        yield f"adding the axes {list_text(op.dimensions)} to {source} does not give the rank of {init}"
    if not all(0 <= axis < init.rank for axis in op.dimensions):
        yield f"its dimensions {list_text(op.dimensions)} are not all axes of {init}"
    kept = tuple(size for axis, size in enumerate(init.shape) if axis not in op.dimensions)
    if kept != source.shape:
        yield (
            f"without the axes {list_text(op.dimensions)}, its init {init} has the shape {shape_text(kept)},"
            f" but its input has the type {source}"
        )
    yield from expect_same_elements(op.source, op.init)


def _converter(source: ScalarType, target: ScalarType, unsigned: bool = False) -> Callable[[Cell], Cell]:
    name = conversion(source, target, unsigned)
    if name is None:
        raise CannotRun(f"there is no conversion from {source} to {target}")
    return Operation(name, source, target)


def _require_init_shape(init: Ints, expected: Ints) -> None:
    if init != expected:
        raise Undefined(
            f"the init has the shape {shape_text(init)}, but the input calls for {shape_text(expected)}"
        )


@runs(Fill)
def fill(op: Fill, machine: Machine) -> ConcreteTensor:
    cell = machine.scalar(op.value)
    if op.value.element_type != op.init.element_type:
        cell = _converter(op.value.element_type, op.init.element_type)(cell)
    return uniform(op.result, machine.tensor(op.init).shape, cell, machine)


@runs(Copy)
def copy(op: Copy, machine: Machine) -> ConcreteTensor:
    source, shape = machine.tensor(op.source), machine.tensor(op.init).shape
    if not source.shape:
        source = uniform(op.result, shape, source.at(()), machine)
    _require_init_shape(shape, source.shape)
    if op.source.element_type == op.init.element_type:
        check_shape(op.result, source.shape)
        return source
    convert = _converter(op.source.element_type, op.init.element_type, op.unsigned)
    return map_elements(op.result, convert, [source], machine)


@runs(Transpose)
def transpose(op: Transpose, machine: Machine) -> ConcreteTensor:
    source, shape = machine.tensor(op.source), machine.tensor(op.init).shape
    _require_init_shape(shape, tuple(source.shape[axis] for axis in op.permutation))

    def element(index: Ints) -> Lookup:
        return (yield source, tuple(place for _, place in sorted(zip(op.permutation, index))))

    return machine.build(op.result, shape, [source], lambda: source.data.transpose(op.permutation), element)


@runs(Broadcast)
def broadcast(op: Broadcast, machine: Machine) -> ConcreteTensor:
    source, shape = machine.tensor(op.source), machine.tensor(op.init).shape
    kept = iter(source.shape)
    _require_init_shape(
        shape, tuple(size if axis in op.dimensions else next(kept) for axis, size in enumerate(shape))
    )

    def whole() -> Array:
        return np.broadcast_to(np.expand_dims(source.data, op.dimensions), shape)

    def element(index: Ints) -> Lookup:
        return (yield source, tuple(place for axis, place in enumerate(index) if axis not in op.dimensions))

    return machine.build(op.result, shape, [source], whole, element)
