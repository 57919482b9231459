"""For replay: a view picks from the addresses of its source, as the op on tensors picks from elements."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from shapecheck.concrete.arrays import np
from shapecheck.concrete.buffers.effects import buffer_in
from shapecheck.concrete.buffers.memory import Buffer, addresses_of, dense_strides
from shapecheck.concrete.legality import (
    Complaints,
    Context,
    are_compatible,
    expect_count,
    expect_permutation,
    expect_same_elements,
    expect_types,
    static,
    verifies,
)
from shapecheck.concrete.machine import Machine, check_shape, runs
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import Array, ConcreteTensor, Datum, Ints
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.dialects.views.op import (
    ByteView,
    CastView,
    CollapseView,
    ExpandView,
    Metadata,
    Reinterpret,
    SpaceCast,
    SubView,
    TransposeView,
    bytes_in,
)
from shapecheck.dialects.views.result_layouts import (
    expect_as_spelled,
    expect_exactly,
    expect_reshaped,
    expect_window,
    is_identity,
    times,
)
from shapecheck.ir import INDEX, MemRefType, Op, ScalarType, Strided, Value

_Twinned = SubView | ExpandView | CollapseView | CastView | SpaceCast
_Numbers = Sequence[int | None]
"""The verifier knows only some of them."""


def _layout(op: _Twinned, source: Strided, shape: _Numbers, offsets: _Numbers, steps: _Numbers) -> Strided:
    """That of the result, which has this shape. The offsets and steps are those of a subview."""
    strides, static_shape = source.strides, op.source.memref_type.shape
    match op:
        case SubView():
            parts = [source.offset, *map(times, offsets, strides)]
            axes: list[int] = []
            for axis, size in enumerate(op.sizes):
                axes += [axis] if op.result.memref_type.shape[len(axes) :][:1] == (static(size),) else []
            offset = None if None in parts else sum(each or 0 for each in parts)
            return Strided(tuple(times(strides[axis], steps[axis]) for axis in axes), offset)
        case ExpandView():
            split = [
                times(stride, *shape[axis + 1 : group[-1] + 1])
                for stride, group in zip(strides, op.groups)
                for axis in group
            ]
            return Strided(tuple(split or [1] * len(shape)), source.offset)
        case CollapseView():
            inner = (max([axis for axis in group if static_shape[axis] != 1] or group) for group in op.groups)
            return Strided(tuple(strides[axis] for axis in inner), source.offset)
    return source


def _agrees(layout: Strided, type: MemRefType, shape: _Numbers) -> bool:
    """The stride of an axis of size 1 moves nothing."""
    declared = type.strided
    moving = [axis for axis, size in enumerate(shape) if size != 1]
    return are_compatible(
        *([each.offset, *(each.strides[axis] for axis in moving)] for each in (layout, declared))
    )


def _expect_layout(op: Op, layout: Strided, shape: _Numbers) -> Complaints:
    if not _agrees(layout, op.result.memref_type, shape):
        yield f"its result has the type {op.result.type}, but its layout is {layout}"


def _expect_same_space(source: Value, result: Value) -> Complaints:
    if source.memref_type.memory_space != result.memref_type.memory_space:
        yield f"{source.type} and {result.type} are in different memory spaces"


def _static_ones(op: _Twinned) -> _Numbers:
    """The result's static shape. A cast still knows the 1s of its source."""
    shape = op.result.memref_type.shape
    if isinstance(op, CastView | SpaceCast):
        return [1 if old == 1 else new for old, new in zip(op.source.memref_type.shape, shape)]
    return shape


@verifies(SubView, ExpandView, CollapseView, CastView, SpaceCast)
def _verify_twinned(op: _Twinned, context: Context) -> Complaints:
    verify = verifies.of(op.twin)
    assert verify
    yield from verify(op.on_tensors, context)
    if isinstance(op, ExpandView):
        for axis, (given, size) in enumerate(zip(op.output_shape or (), op.result.memref_type.shape)):
            if size not in (None, static(given)):
                yield f"axis {axis} of {op.result.type} has size {size}, but its output size differs"
    if not isinstance(op, SpaceCast):
        yield from _expect_same_space(op.source, op.result)
    window = (op.offsets, op.strides) if isinstance(op, SubView) else ((), ())
    offsets, steps = (list(map(static, each)) for each in window)
    layout = _layout(op, op.source.memref_type.strided, op.result.memref_type.shape, offsets, steps)
    yield from _expect_layout(op, layout, _static_ones(op))
    source, result = op.source.memref_type, op.result.memref_type
    if isinstance(op, SpaceCast) and replace(source, memory_space=result.memory_space) != result:
        yield f"{source} and {result} differ in more than their memory spaces"
    elif isinstance(op, CastView) and context.llvm < 23:
        yield from _expect_layout(op, layout, [None] * result.rank)
    elif isinstance(op, ExpandView | CollapseView):
        yield from expect_reshaped(op, layout)
    elif isinstance(op, SubView) and context.llvm >= 19:
        strides = list(map(times, source.strided.strides, steps))
        yield from expect_window(op, layout.offset, strides, context.llvm)


@verifies(TransposeView)
def _verify_transpose(op: TransposeView, context: Context) -> Complaints:
    source, result = op.source.memref_type, op.result.memref_type
    yield from expect_permutation("its map", op.axes, source.rank)
    if (op.permutation.dims, op.permutation.symbols) != (source.rank, 0):
        yield "its map must have a dim for each axis, and no symbol"
    yield from expect_same_elements(op.source, op.result)
    if result.shape != tuple(source.shape[axis] for axis in op.axes):
        yield f"{result} does not have the permuted shape of {source}"
    strides = tuple(source.strided.strides[axis] for axis in op.axes)
    yield from _expect_same_space(op.source, op.result)
    yield from expect_exactly(result, Strided(strides, source.strided.offset))


@verifies(ByteView)
def _verify_byte_view(op: ByteView, context: Context) -> Complaints:
    source, result = op.source.memref_type, op.result.memref_type
    if (source.rank, source.element) != (1, ScalarType("i8")):
        yield f"its source is {source}, and not a row of i8"
    if not (is_identity(source) and is_identity(result)):
        yield "its source and its result must have the identity layout"
    yield from _expect_same_space(op.source, op.result)
    yield from expect_count(op.dynamic_sizes, result.shape.count(None), "size operand", str(result))


@verifies(Reinterpret)
def _verify_reinterpret(op: Reinterpret, context: Context) -> Complaints:
    type = op.result.memref_type
    yield from expect_count(op.offsets, 1, "offset", "a memref")
    yield from expect_count(op.sizes, type.rank, "size", str(type))
    yield from expect_count(op.strides, type.rank, "stride", str(type))
    yield from expect_same_elements(op.source, op.result)
    yield from _expect_same_space(op.source, op.result)
    if not are_compatible(sizes := list(map(static, op.sizes)), type.shape):
        yield f"its sizes give the shape {shape_text(sizes)}, but its result has the type {type}"
    yield from _expect_layout(op, Strided(tuple(map(static, op.strides)), static(op.offsets[0])), type.shape)
    yield from expect_as_spelled(op, context.llvm)


@verifies(Metadata)
def _verify_metadata(op: Metadata, context: Context) -> Complaints:
    source = op.source.memref_type
    base = MemRefType((), source.element, memory_space=source.memory_space)
    yield from expect_types("its results", op.results, [base, *[INDEX] * (1 + 2 * source.rank)])


def _viewed(
    op: Op, source: Buffer, array: Array, offset: int | None, strides: _Numbers, ones: _Numbers
) -> Buffer:
    type, shape = op.result.memref_type, array.shape
    check_shape(Value(type.tensor), shape)
    layout = Strided(tuple(strides), offset)
    is_dense = not array.size or all(
        size == 1 or one == other for size, one, other in zip(shape, strides, dense_strides(shape))
    )
    if not _agrees(layout, type, ones) or not (type.layout or is_dense):
        raise Undefined(f"the run-time layout {layout} contradicts {type}")
    settled = (
        given if declared is None else declared for given, declared in zip(strides, type.strided.strides)
    )
    return structs.replace(
        source, shape=shape, array=array, offset=offset or 0, strides=tuple(each or 0 for each in settled)
    )


@runs(SubView, ExpandView, CollapseView, CastView, SpaceCast)
def _twinned(op: _Twinned, machine: Machine) -> Buffer:
    source, run = buffer_in(machine, op.source), runs.of(op.twin)
    assert run
    machine.values[op.on_tensors.used_values()[0]] = source
    picked = run(op.on_tensors, machine)
    assert isinstance(picked, ConcreteTensor)
    window = (op.offsets, op.strides) if isinstance(op, SubView) else ((), ())
    offsets, steps = (machine.integers(each, "an operand") for each in window)
    layout = _layout(op, Strided(source.strides, source.offset), picked.shape, offsets, steps)
    view = _viewed(op, source, picked.data, layout.offset, layout.strides, _static_ones(op))
    if (
        isinstance(op, CollapseView)
        and view.addresses != _at(view, view.shape, view.offset, view.strides).ravel().tolist()
    ):
        raise Undefined(f"with the strides {list_text(source.strides)}, a group is not contiguous")
    return view


def _at(source: Buffer, shape: Ints, offset: int, strides: Ints) -> Array:
    if min(shape, default=0) < 0:
        raise Undefined(f"the shape {shape_text(shape)} has a negative size")
    return addresses_of(shape, source.start + offset, strides)


@runs(TransposeView)
def _transpose(op: TransposeView, machine: Machine) -> Buffer:
    source = buffer_in(machine, op.source)
    strides = [source.strides[axis] for axis in op.axes]
    return _viewed(
        op, source, np.transpose(source.data, op.axes), source.offset, strides, op.result.memref_type.shape
    )


@runs(ByteView)
def _byte_view(op: ByteView, machine: Machine) -> Buffer:
    source, type = buffer_in(machine, op.source), op.result.memref_type
    shift, dynamic = (
        machine.integer(op.shift, "the shift"),
        iter(machine.integers(op.dynamic_sizes, "a size")),
    )
    shape = tuple(next(dynamic) if size is None else size for size in type.shape)
    width, allocation = bytes_in(type.element), source.allocation
    if width is None or shift % width or source.start:
        raise CannotRun(f"{op.name} does not start at a whole number of elements")
    if not 0 <= shift <= source.shape[0] - math.prod(shape) * width:
        raise Undefined(
            f"from byte {shift}, the shape {shape_text(shape)} does not fit in {source.shape[0]} bytes"
        )
    if all(cell is None for cell in allocation.cells.values()):
        allocation.element = type.element
    shifted = structs.replace(source, element=type.element, start=shift // width)
    strides = dense_strides(shape)
    return _viewed(op, shifted, _at(shifted, shape, 0, strides), 0, strides, type.shape)


@runs(Reinterpret)
def _reinterpret(op: Reinterpret, machine: Machine) -> Buffer:
    source = buffer_in(machine, op.source)
    (offset,), shape, strides = (
        machine.integers(each, "an operand") for each in (op.offsets, op.sizes, op.strides)
    )
    return _viewed(
        op, source, _at(source, shape, offset, strides), offset, strides, op.result.memref_type.shape
    )


@runs(Metadata)
def _metadata(op: Metadata, machine: Machine) -> list[Datum]:
    source = buffer_in(machine, op.source)
    base = structs.replace(source, shape=(), array=_at(source, (), 0, ()), offset=0, strides=())
    return [base, source.offset, *source.shape, *source.strides]
