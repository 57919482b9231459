"""Ops that keep the elements in their linear order."""

from __future__ import annotations

import math

from shapecheck.concrete.machine import Handler, Machine, check_shape
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import Index, Lookup, Tensor, ravel, unravel
from shapecheck.concrete.wording import shape_text
from shapecheck.ir import Cast, CollapseShape, ExpandShape, Groups, Op, Value


def cast(op: Cast, machine: Machine) -> Tensor:
    source = machine.tensor(op.source)
    check_shape(op.result, source.shape)
    return source


def _reshape(result: Value, source: Tensor, shape: Index, machine: Machine) -> Tensor:
    def element(index: Index) -> Lookup:
        return (yield source, unravel(ravel(index, shape), source.shape))

    return machine.build(result, shape, [source], lambda: source.data.reshape(shape), element)


def _collapsed(expanded: Index, groups: Groups) -> Index:
    if not groups and any(size != 1 for size in expanded):
        raise Undefined(f"the shape {shape_text(expanded)} is not that of a single element")
    return tuple(math.prod(expanded[axis] for axis in group) for group in groups)


def collapse_shape(op: CollapseShape, machine: Machine) -> Tensor:
    source = machine.tensor(op.source)
    return _reshape(op.result, source, _collapsed(source.shape, op.groups), machine)


def _sizes_by_division(op: ExpandShape, source: Index) -> Index:
    static = op.result.tensor_type.shape
    sizes = [1 if size is None else size for size in static]
    for total, group in zip(source, op.groups):
        known = math.prod(sizes[axis] for axis in group)
        for axis in group:
            if static[axis] is None:
                if known == 0:
                    raise Undefined(f"the size of axis {axis} is found by dividing {total} by 0")
                sizes[axis] = total // known
    return tuple(sizes)


def expand_shape(op: ExpandShape, machine: Machine) -> Tensor:
    source = machine.tensor(op.source)
    if op.output_shape is None:
        shape = _sizes_by_division(op, source.shape)
    else:
        shape = machine.integers(op.output_shape, "a size")
    check_shape(op.result, shape)
    collapsed = _collapsed(shape, op.groups)
    if collapsed != source.shape:
        raise Undefined(
            f"the output shape {shape_text(shape)} collapses to {shape_text(collapsed)},"
            f" but the source has the shape {shape_text(source.shape)}"
        )
    return _reshape(op.result, source, shape, machine)


HANDLERS: dict[type[Op], Handler] = {Cast: cast, CollapseShape: collapse_shape, ExpandShape: expand_shape}
