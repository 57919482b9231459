"""Ops that move elements: slices, pads, reshapes, packs and linalg's named ops."""

from __future__ import annotations

import math

from shapecheck import ir
from shapecheck.kernel.c_text import BeyondC, bytes_in, call
from shapecheck.kernel.statements.creation import put_from_body
from shapecheck.kernel.statements.scalars import converted, map_elements
from shapecheck.kernel.writer import CWriter, Statement


def _compute(out: CWriter, op: ir.Op, function: str, *arguments: str | int) -> None:
    out.step(op)
    out.define(op.result, call(function, *arguments))


def _require_same_elements(op: ir.Pad | ir.Pack | ir.Unpack) -> None:
    """MLIR's verifier lets the element type change, though nothing says how it would."""
    if op.source.element_type != op.result.element_type:
        raise BeyondC(f"it has no meaning from {op.source.element_type} to {op.result.element_type}")


def _slice(
    out: CWriter, op: ir.ExtractSlice | ir.InsertSlice | ir.ParallelInsertSlice, small: ir.Value
) -> tuple[str, str, str]:
    unmatched = list(small.tensor_type.shape)
    sizes = []
    for size in op.sizes:
        is_kept = unmatched[:1] == [size if isinstance(size, int) else None]
        sizes.append(out.index(size) if is_kept else "DROPPED")
        unmatched = unmatched[is_kept:]
    return out.indices(op.offsets), out.listed(sizes), out.indices(op.strides)


def extract_slice(out: CWriter, op: ir.ExtractSlice) -> None:
    _compute(out, op, "extract_slice", out.name(op.source), *_slice(out, op, op.result))


def insert_slice(out: CWriter, op: ir.InsertSlice) -> None:
    _compute(out, op, "insert_slice", out.name(op.source), out.take(op.dest), *_slice(out, op, op.source))


def parallel_insert_slice(out: CWriter, op: ir.ParallelInsertSlice) -> None:
    out.step(op)
    tensors = f"&{out.shared_outputs[op.dest]}", out.name(op.source), out.name(op.dest)
    out.line(call("parallel_insert_slice", *tensors, *_slice(out, op, op.source)) + ";")


def pad(out: CWriter, op: ir.Pad) -> None:
    _require_same_elements(op)
    source, low = out.name(op.source), out.indices(op.low)
    _compute(out, op, "pad", source, low, out.indices(op.high))
    out.expect_type(op.result)
    with out.for_each(f"{out.name(op.result)}->shape") as cursor:
        out.line(f"if (!is_padding(&{cursor}.index, {source}, {low})) continue;")
        put_from_body(out, op, cursor)


def concat(out: CWriter, op: ir.Concat) -> None:
    inputs = f"(tensor *[]){{{', '.join(map(out.name, op.inputs))}}}"
    _compute(out, op, "concat", op.axis, len(op.inputs), inputs)
    out.expect_type(op.result)


def cast(out: CWriter, op: ir.Cast) -> None:
    out.step(op)
    out.define(op.result, out.take(op.source))
    out.expect_type(op.result)


def collapse_shape(out: CWriter, op: ir.CollapseShape) -> None:
    _compute(out, op, "collapse_shape", out.name(op.source), out.listed(map(len, op.groups)))


def _sizes_by_division(op: ir.ExpandShape, source: str) -> list[str | int]:
    static = op.result.tensor_type.shape
    sizes: list[str | int] = [1 if size is None else size for size in static]
    for number, group in enumerate(op.groups):
        others = math.prod(size for axis in group if (size := static[axis]) is not None)
        for axis in group:
            if static[axis] is None:
                sizes[axis] = call("remaining_size", f"{source}->shape.at[{number}]", others)
    return sizes


def expand_shape(out: CWriter, op: ir.ExpandShape) -> None:
    source = out.name(op.source)
    shape = (
        out.listed(_sizes_by_division(op, source))
        if op.output_shape is None
        else out.indices(op.output_shape)
    )
    _compute(out, op, "expand_shape", source, out.listed(map(len, op.groups)), shape)
    out.expect_type(op.result)


def _layout(out: CWriter, op: ir.Pack | ir.Unpack, plain: ir.Value) -> str:
    _require_same_elements(op)
    tiled, outer = (
        out.listed(op.inner_dims_pos),
        out.listed(op.outer_dims_perm or range(plain.tensor_type.rank)),
    )
    return f"(layout){{.tiled = {tiled}, .tiles = {out.indices(op.tiles)}, .outer = {outer}}}"


def pack(out: CWriter, op: ir.Pack) -> None:
    padding = f"&{out.name(op.padding)}" if op.padding else "NULL"
    _compute(out, op, "pack", out.name(op.source), out.name(op.dest), padding, _layout(out, op, op.source))


def unpack(out: CWriter, op: ir.Unpack) -> None:
    _compute(out, op, "unpack", out.name(op.source), out.name(op.dest), _layout(out, op, op.dest))


def _spread(out: CWriter, op: ir.Fill | ir.Copy, element: str) -> None:
    _compute(out, op, "splat", bytes_in(op.init.element_type), f"{out.name(op.init)}->shape", element)


def fill(out: CWriter, op: ir.Fill) -> None:
    _spread(out, op, converted(out.name(op.value), op.value.element_type, op.init.element_type))


def copy(out: CWriter, op: ir.Copy) -> None:
    def convert(elements: list[str]) -> str:
        return converted(elements[0], op.source.element_type, op.init.element_type, op.unsigned)

    if op.source.tensor_type.rank:
        out.step(op)
        map_elements(out, op.result, [op.source, op.init], convert)
    else:
        _spread(out, op, convert([f"get({out.name(op.source)}, 0)"]))


def transpose(out: CWriter, op: ir.Transpose) -> None:
    _compute(out, op, "transpose", out.name(op.source), out.name(op.init), out.listed(op.permutation))


def broadcast(out: CWriter, op: ir.Broadcast) -> None:
    kept = out.listed(axis for axis in range(op.init.tensor_type.rank) if axis not in op.dimensions)
    _compute(out, op, "broadcast", out.name(op.source), out.name(op.init), kept)


STATEMENTS: dict[type[ir.Op], Statement] = {
    ir.ExtractSlice: extract_slice,
    ir.InsertSlice: insert_slice,
    ir.ParallelInsertSlice: parallel_insert_slice,
    ir.Pad: pad,
    ir.Concat: concat,
    ir.Cast: cast,
    ir.CollapseShape: collapse_shape,
    ir.ExpandShape: expand_shape,
    ir.Pack: pack,
    ir.Unpack: unpack,
    ir.Fill: fill,
    ir.Copy: copy,
    ir.Transpose: transpose,
    ir.Broadcast: broadcast,
}
