"""C for the ops that make a tensor from scalars, or take a scalar from one."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.c.c_text import BeyondC, bytes_in, call
from shapecheck.c.writer import CWriter, writes_c
from shapecheck.dialects.elements.op import Dim, Empty, Extract, FromElements, Generate, Insert, Splat
from shapecheck.dialects.padding.op import Pad


def make_tensor(
    out: CWriter, op: ir.Op, function: str, dynamic_sizes: Sequence[ir.Value], *contents: str
) -> None:
    type = op.result.tensor_type
    operands = iter(dynamic_sizes)
    if isinstance(type, ir.VectorType):
        shape = out.lanes(type)
    elif type.shape.count(None) == len(dynamic_sizes):
        shape = out.indices(next(operands) if size is None else size for size in type.shape)
    else:
        raise BeyondC(f"nothing gives the shape of {type}")
    out.step(op)
    out.define(op.result, call(function, bytes_in(type.element), shape, *contents))


@writes_c(Empty)
def empty(out: CWriter, op: Empty) -> None:
    make_tensor(out, op, "new_tensor", op.dynamic_sizes)


@writes_c(Splat)
def splat(out: CWriter, op: Splat) -> None:
    make_tensor(out, op, "splat", op.dynamic_sizes, out.name(op.value))


@writes_c(FromElements)
def from_elements(out: CWriter, op: FromElements) -> None:
    elements = ", ".join(map(out.name, op.elements)) or "UNSPECIFIED"
    make_tensor(out, op, "from_elements", (), f"(const scalar[]){{{elements}}}")


def put_from_body(out: CWriter, op: Generate | Pad, cursor: str) -> None:
    """Stores what the op's region yields at the cursor's index."""
    index = [f"number({cursor}.index.at[{axis}])" for axis in range(len(op.body.arguments))]
    with out.block(op.body, index):
        out.line(f"put({out.name(op.result)}, {cursor}.place, {out.name(op.body.yields[0])});")


@writes_c(Generate)
def generate(out: CWriter, op: Generate) -> None:
    make_tensor(out, op, "new_tensor", op.dynamic_sizes)
    with out.for_each(f"{out.name(op.result)}->shape") as cursor:
        put_from_body(out, op, cursor)


@writes_c(Dim)
def dim(out: CWriter, op: Dim) -> None:
    out.step(op)
    out.define(op.result, call("dim", out.name(op.source), out.index(op.axis)))


@writes_c(Extract)
def extract(out: CWriter, op: Extract) -> None:
    out.step(op)
    out.define(op.result, call("read_at", out.name(op.source), out.indices(op.indices)))


@writes_c(Insert)
def insert(out: CWriter, op: Insert) -> None:
    out.step(op)
    result = out.define(op.result, out.take(op.dest))
    out.line(f"write_at({result}, {out.indices(op.indices)}, {out.name(op.value)});")
