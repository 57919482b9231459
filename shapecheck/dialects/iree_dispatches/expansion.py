"""A dispatch runs its body once. Its loads and stores are slices of buffers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from shapecheck import ir
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.in_place.op import OnBuffers
from shapecheck.dialects.iree_dispatches.op import (
    DefaultCount,
    Dispatch,
    DispatchTensor,
    Launch,
    LoadFromBuffer,
    Region,
    StoreToBuffer,
    TensorLoad,
    TensorStore,
    TieBuffer,
    Workgroups,
)
from shapecheck.dialects.iree_encodings.layouts import Layout, leaves_layout_open
from shapecheck.dialects.iree_flow.shapes import copied_to_buffer, reshaped, retyped, sizes_from, tied
from shapecheck.dialects.iree_hints.op import Ordinal
from shapecheck.dialects.moves.op import Copy
from shapecheck.dialects.reshapes.op import Cast
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice
from shapecheck.ir.cloning import cloned_block
from shapecheck.ir.effects import Leave
from shapecheck.ir.storage import Storage
from shapecheck.ir.symbols import Export
from shapecheck.mlir.reading.statement import NotModelled


def _with_dims(
    ops: Expander, values: Sequence[ir.Value], dims: Sequence[ir.Value]
) -> Iterator[tuple[ir.Value, list[ir.Value]]]:
    counts = [each.type.shape.count(None) if isinstance(each.type, ir.TensorType) else 0 for each in values]
    ops.require(sum(counts) == len(dims), f"it gives {len(dims)} dynamic sizes, but needs {sum(counts)}")
    remaining = iter(dims)
    return ((value, list(islice(remaining, count))) for value, count in zip(values, counts))


@expansion(Region)
def region(op: Region, ops: Expander) -> Sequence[ir.Value]:
    ops.require(
        not op.body.arguments and len(op.body.yields) == len(op.results), "its body yields its results"
    )
    return [tied(ops, *each) for each in _with_dims(ops, ops.include(op.body), op.result_dims)]


@expansion(Workgroups)
def workgroups(op: Workgroups, ops: Expander) -> Sequence[ir.Value]:
    ops.require(not op.body.values_from_outside(), "its body must use no value from outside it")
    return _launch(op, ops, op.body)


@expansion(Dispatch)
def dispatch(op: Dispatch, ops: Expander) -> Sequence[ir.Value]:
    if not (isinstance(op.target, Export) and op.target.function):
        raise NotModelled(f"@{op.symbol} is not in this module, or computes its own number of workgroups")
    return _launch(op, ops, op.target.function.body)


def _launch(op: Launch, ops: Expander, body: ir.Block) -> Sequence[ir.Value]:
    ops.require(len(op.ties) == len(op.results), "it says of each result whether it is tied")
    ops.require(all(-1 <= tie < len(op.arguments) for tie in op.ties), "each tie names an argument")
    given = [tied(ops, *each) for each in _with_dims(ops, op.arguments, op.argument_dims)]
    results = list(_with_dims(ops, op.results, op.result_dims))
    places = []
    for (result, dims), tie in zip(results, op.ties):
        places.append(len(given) if tie < 0 else tie)
        if tie < 0:
            given.append(ops.empty(sizes_from(ops, result.type, dims), result.element_type))
    if len(given) != len(body.arguments) or any(type(each.type) is not ir.TensorType for each in op.results):
        raise NotModelled("its body does not take its arguments and then its results")

    handed = [_handed(ops, *each, at in places) for at, each in enumerate(zip(given, body.arguments))]
    inner = cloned_block(replace(body, arguments=()), dict(zip(body.arguments, handed)))
    ops.include(inner)
    # The number of workgroups will be computed from the workload, in the belief that it is these values.
    for ordinal in (each for each in inner.ops if isinstance(each, Ordinal)):
        ops.require(0 <= ordinal.ordinal < len(op.workload), "its workload has each ordinal")
        is_it = ops.compare("eq", ordinal.source, op.workload[ordinal.ordinal])
        ops.demand(is_it, f"number {ordinal.ordinal} of its workload is the one that its body uses")

    def left(buffer: ir.Value, result: ir.Value, dims: Sequence[ir.Value]) -> ir.Value:
        if not isinstance(buffer.type, ir.MemRefType) or buffer.type.element != result.element_type:
            raise NotModelled("a result reinterprets the bytes of its argument")
        _require_same_layout(buffer.type, result.tensor_type)
        contents = ops.add(Leave, buffer.type.tensor, source=buffer, subject="", spelling=op.name)
        if buffer.type.shape != result.tensor_type.shape:
            contents = reshaped(ops, contents, sizes_from(ops, result.type, dims))
        return tied(ops, retyped(ops, contents, result.tensor_type), dims)

    return [left(handed[place], *result) for place, result in zip(places, results)]


def _handed(ops: Expander, value: ir.Value, parameter: ir.Value, is_result: bool) -> ir.Value:
    type, given = parameter.type, value.type
    if given == type and isinstance(type, ir.ScalarType):
        return value
    if isinstance(type, DispatchTensor) and isinstance(given, ir.TensorType) and _plain(value) == type.tensor:
        _require_same_layout(type, given)
        return copied_to_buffer(ops, value, type, Storage.HEAP if is_result else Storage.CONSTANT)
    raise NotModelled(f"its body takes {given} as {type}")


def _require_same_layout(buffer: ir.MemRefType, tensor: ir.TensorType) -> None:
    """The bytes pass as they are. Only an encoding that is still open may stand for another."""
    held, given = buffer.encoding if isinstance(buffer, DispatchTensor) else None, tensor.encoding
    is_open = held and given and (leaves_layout_open(held) or leaves_layout_open(given))
    is_same_pack = Layout.of(held) and Layout.of(held) == Layout.of(given)
    if not (held == given or is_open or is_same_pack):
        raise NotModelled("a tensor and the buffer that holds it have different encodings")


@expansion(DefaultCount)
def default_count(op: DefaultCount, ops: Expander) -> Sequence[ir.Value]:
    raise NotModelled("it stands outside the count of a dispatch")


@expansion(TieBuffer)
def tie_buffer(op: TieBuffer, ops: Expander) -> Sequence[ir.Value]:
    return [tied(ops, op.source, op.source_dims)]


def _read(op: ir.Op, ops: Expander, buffer: ir.Value, read: Callable[[ir.Value], ir.Value]) -> ir.Value:
    body = ops.block([buffer.memref_type.tensor], lambda contents: [read(contents)])
    fields = {"buffers": (buffer,), "written": (), "only_moves": isinstance(op, TensorLoad)}
    part = ops.add(OnBuffers, body.yields[0].type, body=body, spelling=op.name, **fields)
    return retyped(ops, part, op.result.tensor_type)


def _write(
    op: ir.Op, ops: Expander, buffer: ir.Value, write: Callable[[ir.Value], ir.Value]
) -> Sequence[ir.Value]:
    body = ops.block([buffer.memref_type.tensor], lambda contents: [write(contents)])
    fields = {"buffers": (buffer,), "written": (0,), "only_moves": isinstance(op, TensorStore)}
    return ops.add_many(OnBuffers, (), body=body, spelling=op.name, **fields)


def _window(op: TensorLoad | TensorStore) -> dict[str, object]:
    return {"offsets": op.offsets, "sizes": op.sizes, "strides": op.strides}


def _plain(value: ir.Value) -> ir.TensorType:
    return replace(value.tensor_type, encoding=None)


@expansion(TensorLoad)
def load(op: TensorLoad, ops: Expander) -> Sequence[ir.Value]:
    _require_same_layout(op.source.memref_type, op.result.tensor_type)
    buffer = tied(ops, op.source, op.source_dims)
    return [
        _read(
            op, ops, buffer, lambda held: ops.add(ExtractSlice, _plain(op.result), source=held, **_window(op))
        )
    ]


@expansion(TensorStore)
def store(op: TensorStore, ops: Expander) -> Sequence[ir.Value]:
    is_read_only = isinstance(op.dest.type, DispatchTensor) and op.dest.type.access == "readonly"
    ops.require(not is_read_only, "its destination must not be readonly")
    _require_same_layout(op.dest.memref_type, op.value.tensor_type)
    buffer, part = tied(ops, op.dest, op.dest_dims), retyped(ops, op.value, _plain(op.value))
    return _write(
        op, ops, buffer, lambda held: ops.add(InsertSlice, held.type, source=part, dest=held, **_window(op))
    )


@expansion(LoadFromBuffer)
def load_from_buffer(op: LoadFromBuffer, ops: Expander) -> Sequence[ir.Value]:
    return [_read(op, ops, op.source, lambda held: ops.add(Cast, held.type, source=held))]


@expansion(StoreToBuffer)
def store_to_buffer(op: StoreToBuffer, ops: Expander) -> Sequence[ir.Value]:
    whole = retyped(ops, op.value, op.dest.memref_type.tensor)
    return _write(op, ops, op.dest, lambda held: ops.add(Copy, held.type, source=whole, init=held))
