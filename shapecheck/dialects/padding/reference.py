"""For replay: pad and concat."""

from __future__ import annotations

import math

from shapecheck.concrete.arrays import np
from shapecheck.concrete.legality import (
    Complaints,
    Context,
    are_compatible,
    expect_body,
    expect_count,
    expect_same_elements,
    verifies,
)
from shapecheck.concrete.machine import Machine, require_same_elements, runs
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import Array, ConcreteTensor, Ints, Lookup, corners, is_inside
from shapecheck.concrete.wording import list_text, shape_text, size_text
from shapecheck.dialects.bodies import ignores_its_point, require_defined_everywhere, run_scalar_body
from shapecheck.dialects.padding.op import Concat, Pad
from shapecheck.ir import INDEX


@verifies(Pad)
def verify_pad(op: Pad, context: Context) -> Complaints:
    source, result = op.source.tensor_type, op.result.tensor_type
    yield from expect_count(op.low, source.rank, "low pad", str(source))
    yield from expect_count(op.high, source.rank, "high pad", str(source))
    if result.rank != source.rank:
        yield f"its source {source} and its result {result} have different ranks"
    for amount in (*op.low, *op.high) if context.llvm >= 23 else ():
        if isinstance(amount, int) and amount < 0:
            yield f"its pad {amount} is negative"
    for axis, (low, size, high, padded) in enumerate(zip(op.low, source.shape, op.high, result.shape)):
        if (
            isinstance(low, int)
            and size is not None
            and isinstance(high, int)
            and padded != low + size + high
        ):
            yield (
                f"axis {axis} of its result {result} has size {size_text(padded)},"
                f" but {low} + {size} + {high} is {low + size + high}"
            )
    yield from expect_body(op.body, [INDEX] * result.rank, [result.element])


@verifies(Concat)
def verify_concat(op: Concat, context: Context) -> Complaints:
    result = op.result.tensor_type
    if not op.inputs:
        yield "it has no input"
    for part in op.inputs:
        if part.tensor_type.rank != result.rank:
            yield f"its input {part.type} and its result {result} have different ranks"
        yield from expect_same_elements(part, op.result)
    if not 0 <= op.axis < result.rank:
        yield f"{result} has no axis {op.axis}"
    inferred: list[int | None] = []
    for axis, sizes in enumerate(zip(*(part.tensor_type.shape for part in op.inputs))):
        known = [size for size in sizes if size is not None]
        if axis == op.axis:
            inferred.append(sum(known) if len(known) == len(sizes) else None)
        elif len(set(known)) > 1:
            yield f"its inputs have the sizes {min(known)} and {max(known)} on axis {axis}"
        else:
            inferred.append(known[0] if known else None)
    if not are_compatible(inferred, result.shape):
        yield f"its inputs give the shape {shape_text(inferred)}, but its result has the type {result}"


@runs(Pad)
def pad(op: Pad, machine: Machine) -> ConcreteTensor:
    source = machine.tensor(op.source)
    low, high = machine.integers(op.low, "a low pad"), machine.integers(op.high, "a high pad")
    for side, amounts in (("low", low), ("high", high)):
        if min(amounts, default=0) < 0:
            raise Undefined(f"the {side} pads {list_text(amounts)} include a negative one")
    require_same_elements(op, op.source)
    shape = tuple(map(sum, zip(low, source.shape, high)))
    added = math.prod(shape) - math.prod(source.shape)
    inner = machine.snapshot(op.body)

    def padding(index: Ints) -> Cell:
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

    def unpadded(index: Ints) -> Ints | None:
        shifted = tuple(place - amount for place, amount in zip(index, low))
        return shifted if is_inside(shifted, source.shape) else None

    def element(index: Ints) -> Lookup:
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


@runs(Concat)
def concat(op: Concat, machine: Machine) -> ConcreteTensor:
    parts = [machine.tensor(part) for part in op.inputs]

    def with_axis(index: Ints, place: int) -> Ints:
        return (*index[: op.axis], place, *index[op.axis + 1 :])

    for part in parts:
        if with_axis(part.shape, 0) != with_axis(parts[0].shape, 0):
            raise Undefined(
                f"the shapes {shape_text(parts[0].shape)} and {shape_text(part.shape)} differ"
                f" on an axis other than {op.axis}"
            )

    def element(index: Ints) -> Lookup:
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
