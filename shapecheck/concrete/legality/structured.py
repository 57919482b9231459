"""`linalg.generic` and the named structured ops."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.concrete.affine import apply_map, loop_sources
from shapecheck.concrete.legality.basics import (
    Check,
    Complaints,
    Context,
    expect_body,
    expect_count,
    expect_permutation,
    expect_same_elements,
    expect_type,
    expect_types,
)
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.wording import counted, list_text, shape_text
from shapecheck.ir import (
    AffineDim,
    AffineMap,
    Broadcast,
    Copy,
    Fill,
    Generic,
    LoopIndex,
    Op,
    TensorType,
    Transpose,
    Value,
)
from shapecheck.ir.arithmetic import conversion


def _loop_nest(operands: Sequence[Value], maps: Sequence[AffineMap], loops: int) -> Complaints:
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


def generic(op: Generic, context: Context) -> Complaints:
    operands = (*op.inputs, *op.inits)
    yield from expect_types("its results", op.results, [init.type for init in op.inits])
    yield from _loop_nest(operands, op.maps, len(op.iterators))
    elements = [operand.element_type for operand in operands]
    yield from expect_body(op.body, elements, elements[len(op.inputs) :])


def loop_index(op: LoopIndex, context: Context) -> Complaints:
    if not isinstance(context.parent, Generic):
        yield "it is not directly in the body of a linalg op"
    elif not 0 <= op.loop < len(context.parent.iterators):
        yield f"it names loop {op.loop} of an op with {counted(len(context.parent.iterators), 'loop')}"


def _result_is_init(op: Fill | Copy | Transpose | Broadcast) -> Complaints:
    yield from expect_type("its result", op.result.type, "its init", op.init.type)


def _converts(source: Value, init: Value) -> Complaints:
    one, other = source.element_type, init.element_type
    is_modelled = all(type.is_index or type.width is not None for type in (one, other))
    if is_modelled and one != other and conversion(one, other) is None:
        yield f"it cannot convert {one} to {other}"


def fill(op: Fill, context: Context) -> Complaints:
    yield from _result_is_init(op)
    if context.llvm >= 22:
        yield from expect_type("its value", op.value.type, "an element of its init", op.init.element_type)
    yield from _converts(op.value, op.init)


def copy(op: Copy, context: Context) -> Complaints:
    yield from _result_is_init(op)
    rank = op.init.tensor_type.rank
    identity = AffineMap.projection(rank, range(rank))
    read = identity if op.source.tensor_type.rank else AffineMap.projection(rank, ())
    yield from _loop_nest((op.source, op.init), [read, identity], rank)
    yield from _converts(op.source, op.init)


def transpose(op: Transpose, context: Context) -> Complaints:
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


def broadcast(op: Broadcast, context: Context) -> Complaints:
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


CHECKS: dict[type[Op], Check] = {
    Generic: generic,
    LoopIndex: loop_index,
    Fill: fill,
    Copy: copy,
    Transpose: transpose,
    Broadcast: broadcast,
}
