"""Fill, copy, transpose and broadcast."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from shapecheck.concrete.arithmetic import Operation
from shapecheck.concrete.machine import Handler, Machine, check_shape
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.semantics.creation import uniform
from shapecheck.concrete.semantics.scalars import map_elements
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import Array, Index, Lookup, Tensor
from shapecheck.concrete.wording import shape_text
from shapecheck.ir import Broadcast, Copy, Fill, Op, ScalarType, Transpose
from shapecheck.ir.arithmetic import conversion


def _converter(source: ScalarType, target: ScalarType, unsigned: bool = False) -> Callable[[Cell], Cell]:
    name = conversion(source, target, unsigned)
    if name is None:
        raise CannotRun(f"there is no conversion from {source} to {target}")
    return Operation(name, source, target)


def _require_init_shape(init: Index, expected: Index) -> None:
    if init != expected:
        raise Undefined(
            f"the init has the shape {shape_text(init)}, but the input calls for {shape_text(expected)}"
        )


def fill(op: Fill, machine: Machine) -> Tensor:
    cell = machine.scalar(op.value)
    if op.value.element_type != op.init.element_type:
        cell = _converter(op.value.element_type, op.init.element_type)(cell)
    return uniform(op.result, machine.tensor(op.init).shape, cell, machine)


def copy(op: Copy, machine: Machine) -> Tensor:
    source, shape = machine.tensor(op.source), machine.tensor(op.init).shape
    if not source.shape:
        source = uniform(op.result, shape, source.at(()), machine)
    _require_init_shape(shape, source.shape)
    if op.source.element_type == op.init.element_type:
        check_shape(op.result, source.shape)
        return source
    convert = _converter(op.source.element_type, op.init.element_type, op.unsigned)
    return map_elements(op.result, convert, [source], machine)


def transpose(op: Transpose, machine: Machine) -> Tensor:
    source, shape = machine.tensor(op.source), machine.tensor(op.init).shape
    _require_init_shape(shape, tuple(source.shape[axis] for axis in op.permutation))

    def element(index: Index) -> Lookup:
        return (yield source, tuple(place for _, place in sorted(zip(op.permutation, index))))

    return machine.build(op.result, shape, [source], lambda: source.data.transpose(op.permutation), element)


def broadcast(op: Broadcast, machine: Machine) -> Tensor:
    source, shape = machine.tensor(op.source), machine.tensor(op.init).shape
    kept = iter(source.shape)
    _require_init_shape(
        shape, tuple(size if axis in op.dimensions else next(kept) for axis, size in enumerate(shape))
    )

    def whole() -> Array:
        return np.broadcast_to(np.expand_dims(source.data, op.dimensions), shape)

    def element(index: Index) -> Lookup:
        return (yield source, tuple(place for axis, place in enumerate(index) if axis not in op.dimensions))

    return machine.build(op.result, shape, [source], whole, element)


HANDLERS: dict[type[Op], Handler] = {Fill: fill, Copy: copy, Transpose: transpose, Broadcast: broadcast}
