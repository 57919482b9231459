"""For replay: extracting and inserting slices."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from shapecheck.concrete.arrays import np
from shapecheck.concrete.legality import (
    Complaints,
    Context,
    expect_count,
    expect_same_elements,
    expect_type,
    static,
    verifies,
)
from shapecheck.concrete.machine import Machine, runs
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import Array, ConcreteTensor, Datum, Ints, Lookup, ravel, unravel
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice, ParallelInsertSlice
from shapecheck.ir import Value

_SliceOp = ExtractSlice | InsertSlice | ParallelInsertSlice


def _drops_only_ones(sizes: Sequence[int | None], reduced: Sequence[int | None]) -> bool:
    kept = 0
    for size in sizes:
        if kept < len(reduced) and size == reduced[kept]:
            kept += 1
        elif size != 1:
            return False
    return kept == len(reduced)


def _slice(op: _SliceOp, small: Value, large: Value, context: Context) -> Complaints:
    type = large.tensor_type
    for noun, operands in (("offset", op.offsets), ("size", op.sizes), ("stride", op.strides)):
        yield from expect_count(operands, type.rank, noun, str(type))
    offsets, sizes, strides = ([static(each) for each in part] for part in (op.offsets, op.sizes, op.strides))
    for axis, (offset, size) in enumerate(zip(offsets, sizes)):
        if size is not None and size < 0:
            yield f"its size {size} on axis {axis} is negative"
        if offset is not None and offset < 0 and context.llvm >= 19:
            yield f"its offset {offset} on axis {axis} is negative"
    if not _drops_only_ones(sizes, small.tensor_type.shape):
        yield f"its sizes give the shape {shape_text(sizes)}, but the slice has the type {small.type}"
    yield from expect_same_elements(small, large)
    for axis, (offset, size, stride, extent) in enumerate(zip(offsets, sizes, strides, type.shape)):
        if context.llvm < 21 or extent is None or offset is None:
            continue
        if offset >= extent:
            yield f"its offset {offset} is outside axis {axis}, which has size {extent}"
        if size is not None and stride is not None and (last := offset + (size - 1) * stride) >= extent:
            yield f"it reaches position {last} of axis {axis}, which has size {extent}"


@verifies(ExtractSlice)
def verify_extract_slice(op: ExtractSlice, context: Context) -> Complaints:
    yield from _slice(op, op.result, op.source, context)


@verifies(InsertSlice)
def verify_insert_slice(op: InsertSlice, context: Context) -> Complaints:
    yield from expect_type("its result", op.result.type, "its destination", op.dest.type)
    yield from _slice(op, op.source, op.dest, context)


@verifies(ParallelInsertSlice)
def verify_parallel_insert_slice(op: ParallelInsertSlice, context: Context) -> Complaints:
    from shapecheck.dialects.control.op import Forall

    loop = context.parent
    if not isinstance(loop, Forall):
        yield "it is not in the terminator of an scf.forall"
    elif op.dest not in loop.body.arguments[len(loop.uppers) :]:
        yield "its destination is not a shared output of the scf.forall"
    yield from _slice(op, op.source, op.dest, context)


@runs(ParallelInsertSlice)
def parallel_insert_slice(op: ParallelInsertSlice, machine: Machine) -> list[Datum]:
    """Only checks the slice: the forall does the writing."""
    written_window(op, machine)
    return []


class Window(Struct, frozen=True):
    """A slice that is in bounds."""

    offsets: Ints
    sizes: Ints
    strides: Ints
    reduced: Ints
    """`sizes` without the dropped axes."""

    def selector(self) -> tuple[np.typing.NDArray[np.intp], ...]:
        """Picks the slice from an array."""
        axes = zip(self.offsets, self.sizes, self.strides)
        return np.ix_(*([offset + step * stride for step in range(size)] for offset, size, stride in axes))

    def outer_index(self, inner: Ints) -> Ints:
        steps = unravel(ravel(inner, self.reduced), self.sizes)
        return tuple(
            offset + step * stride for offset, step, stride in zip(self.offsets, steps, self.strides)
        )

    def inner_index(self, outer: Ints) -> Ints | None:
        steps = []
        for place, offset, size, stride in zip(outer, self.offsets, self.sizes, self.strides):
            named = range(offset, offset + size * (stride or 1), stride or 1)
            if place not in named:
                return None
            steps.append(named.index(place))
        return unravel(ravel(steps, self.sizes), self.reduced)

    def write(self, source: Array, dest: Array) -> None:
        dest[self.selector() or ...] = source.reshape(self.sizes)


def _window(op: _SliceOp, small: Value, large: ConcreteTensor, machine: Machine) -> Window:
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


@runs(ExtractSlice)
def extract_slice(op: ExtractSlice, machine: Machine) -> ConcreteTensor:
    source = machine.tensor(op.source)
    window = _window(op, op.result, source, machine)

    def whole() -> Array:
        return source.data[window.selector() or ...].reshape(window.reduced)

    def element(index: Ints) -> Lookup:
        return (yield source, window.outer_index(index))

    return machine.build(op.result, window.reduced, [source], whole, element)


@runs(InsertSlice)
def insert_slice(op: InsertSlice, machine: Machine) -> ConcreteTensor:
    source, dest = machine.tensor(op.source), machine.tensor(op.dest)
    window = written_window(op, machine)

    def whole() -> Array:
        array = dest.data.copy()
        window.write(source.data, array)
        return array

    def element(index: Ints) -> Lookup:
        inner = window.inner_index(index)
        return (yield (dest, index) if inner is None else (source, inner))

    return machine.build(op.result, dest.shape, [source, dest], whole, element)
