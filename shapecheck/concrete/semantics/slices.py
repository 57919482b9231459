"""Slices, pads and concatenation."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from shapecheck.concrete.machine import Handler, Machine, require_same_elements
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.semantics.regions import (
    ignores_its_point,
    require_defined_everywhere,
    run_scalar_body,
)
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import Array, Index, Lookup, Tensor, corners, is_inside, ravel, unravel
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.ir import Concat, ExtractSlice, InsertSlice, Op, Pad, ParallelInsertSlice, Value

_SliceOp = ExtractSlice | InsertSlice | ParallelInsertSlice


@dataclass(frozen=True)
class Window:
    """A slice that is in bounds."""

    offsets: Index
    sizes: Index
    strides: Index
    reduced: Index
    """`sizes` without the dropped axes."""

    def selector(self) -> tuple[np.typing.NDArray[np.intp], ...]:
        """Picks the slice from an array."""
        axes = zip(self.offsets, self.sizes, self.strides)
        return np.ix_(*([offset + step * stride for step in range(size)] for offset, size, stride in axes))

    def outer_index(self, inner: Index) -> Index:
        steps = unravel(ravel(inner, self.reduced), self.sizes)
        return tuple(
            offset + step * stride for offset, step, stride in zip(self.offsets, steps, self.strides)
        )

    def inner_index(self, outer: Index) -> Index | None:
        steps = []
        for place, offset, size, stride in zip(outer, self.offsets, self.sizes, self.strides):
            named = range(offset, offset + size * (stride or 1), stride or 1)
            if place not in named:
                return None
            steps.append(named.index(place))
        return unravel(ravel(steps, self.sizes), self.reduced)

    def write(self, source: Array, dest: Array) -> None:
        dest[self.selector() or ...] = source.reshape(self.sizes)


def _window(op: _SliceOp, small: Value, large: Tensor, machine: Machine) -> Window:
    offsets = machine.integers(op.offsets, "an offset")
    sizes = machine.integers(op.sizes, "a size")
    strides = machine.integers(op.strides, "a stride")
    for axis, (offset, size, stride, extent) in enumerate(zip(offsets, sizes, strides, large.shape)):
        if size < 0:
            raise Undefined(f"axis {axis} of the slice has the negative size {size}")
        for place in (offset, offset + (size - 1) * stride):
            if size and not 0 <= place < extent:
                raise Undefined(
                    f"the slice with offset {offset}, size {size} and stride {stride} reaches"
                    f" position {place} of axis {axis}, which has size {extent}"
                )
    # Only static sizes are dropped, so each `?` of the small type is the next size operand.
    dynamic = (size for size, operand in zip(sizes, op.sizes) if isinstance(operand, Value))
    reduced = tuple(next(dynamic) if size is None else size for size in small.tensor_type.shape)
    return Window(offsets, sizes, strides, reduced)


def written_window(op: InsertSlice | ParallelInsertSlice, machine: Machine) -> Window:
    window = _window(op, op.source, machine.tensor(op.dest), machine)
    shape = machine.tensor(op.source).shape
    if shape != window.reduced:
        raise Undefined(
            f"the source has the shape {shape_text(shape)}, but the sizes are {list_text(window.sizes)}"
        )
    for axis, (size, stride) in enumerate(zip(window.sizes, window.strides)):
        if stride == 0 and size > 1 and all(shape):
            raise Undefined(f"the stride 0 on axis {axis} writes one place {size} times")
    return window


def extract_slice(op: ExtractSlice, machine: Machine) -> Tensor:
    source = machine.tensor(op.source)
    window = _window(op, op.result, source, machine)

    def whole() -> Array:
        return source.data[window.selector() or ...].reshape(window.reduced)

    def element(index: Index) -> Lookup:
        return (yield source, window.outer_index(index))

    return machine.build(op.result, window.reduced, [source], whole, element)


def insert_slice(op: InsertSlice, machine: Machine) -> Tensor:
    source, dest = machine.tensor(op.source), machine.tensor(op.dest)
    window = written_window(op, machine)

    def whole() -> Array:
        array = dest.data.copy()
        window.write(source.data, array)
        return array

    def element(index: Index) -> Lookup:
        inner = window.inner_index(index)
        return (yield (dest, index) if inner is None else (source, inner))

    return machine.build(op.result, dest.shape, [source, dest], whole, element)


def pad(op: Pad, machine: Machine) -> Tensor:
    source = machine.tensor(op.source)
    low, high = machine.integers(op.low, "a low pad"), machine.integers(op.high, "a high pad")
    for side, amounts in (("low", low), ("high", high)):
        if min(amounts, default=0) < 0:
            raise Undefined(f"the {side} pads {list_text(amounts)} include a negative one")
    require_same_elements(op, op.source)
    shape = tuple(map(sum, zip(low, source.shape, high)))
    added = math.prod(shape) - math.prod(source.shape)
    inner = machine.snapshot(op.body)

    def padding(index: Index) -> Cell:
        return run_scalar_body(op.body, index, inner)[0]

    def whole() -> Array:
        if not added:
            return source.data.reshape(shape)
        widths = list(zip(low, high))
        array = np.pad(source.data, widths)
        is_added = np.pad(np.zeros(source.shape, dtype=bool), widths, constant_values=True)
        if ignores_its_point(op.body):
            array[is_added] = padding((0,) * len(shape))
        else:
            machine.budget.expect(added * (1 + len(op.body.ops)))
            array[is_added] = [padding(tuple(index)) for index in np.argwhere(is_added).tolist()]
        return array

    def unpadded(index: Index) -> Index | None:
        shifted = tuple(place - amount for place, amount in zip(index, low))
        return shifted if is_inside(shifted, source.shape) else None

    def element(index: Index) -> Lookup:
        shifted = unpadded(index)
        return padding(index) if shifted is None else (yield source, shifted)

    result = machine.build(op.result, shape, [source], whole, element)
    if added and not result.is_stored:
        # If anything is added, the first or the last element is.
        for corner in (*corners(shape), tuple(size - 1 for size in shape)):
            if unpadded(corner) is None:
                padding(corner)
        require_defined_everywhere(op, op.body, inner, arguments_are_indices=True)
    return result


def concat(op: Concat, machine: Machine) -> Tensor:
    parts = [machine.tensor(part) for part in op.inputs]

    def with_axis(index: Index, place: int) -> Index:
        return (*index[: op.axis], place, *index[op.axis + 1 :])

    for part in parts:
        if with_axis(part.shape, 0) != with_axis(parts[0].shape, 0):
            raise Undefined(
                f"the shapes {shape_text(parts[0].shape)} and {shape_text(part.shape)} differ"
                f" on an axis other than {op.axis}"
            )

    def element(index: Index) -> Lookup:
        place = index[op.axis]
        for part in parts:
            if place < part.shape[op.axis]:
                break
            place -= part.shape[op.axis]
        return (yield part, with_axis(index, place))

    shape = with_axis(parts[0].shape, sum(part.shape[op.axis] for part in parts))
    return machine.build(
        op.result, shape, parts, lambda: np.concatenate([p.data for p in parts], op.axis), element
    )


HANDLERS: dict[type[Op], Handler] = {
    ExtractSlice: extract_slice,
    InsertSlice: insert_slice,
    Pad: pad,
    Concat: concat,
}
