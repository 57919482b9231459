"""Ops that make a tensor from scalars, or take a scalar from one."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from shapecheck import ir
from shapecheck.kernel.c_text import BeyondC, bytes_in, call, held, integer
from shapecheck.kernel.writer import CWriter, Statement, is_tensor


def _make(out: CWriter, op: ir.Op, function: str, dynamic_sizes: Sequence[ir.Value], *contents: str) -> None:
    type = op.result.tensor_type
    if type.shape.count(None) != len(dynamic_sizes):
        raise BeyondC(f"nothing gives the shape of {type}")
    operands = iter(dynamic_sizes)
    shape = out.indices(next(operands) if size is None else size for size in type.shape)
    out.step(op)
    out.define(op.result, call(function, bytes_in(type.element), shape, *contents))


def _repeated(out: CWriter, op: ir.Op, element: str) -> None:
    if is_tensor(op.result):
        _make(out, op, "splat", (), element)
    else:
        out.define(op.result, element)


def constant(out: CWriter, op: ir.Constant) -> None:
    if isinstance(op.value, int):
        _repeated(out, op, call("number", held(op.value, op.result.element_type)))
        return
    table = out.temporary("elements")
    numbers = ", ".join(integer(held(number, op.result.element_type)) for number in op.value or (0,))
    for line in textwrap.wrap(
        f"static const int64_t {table}[] = {{{numbers}}};", 100, subsequent_indent="    "
    ):
        out.line(line)
    _make(out, op, "dense", (), table)


def poison(out: CWriter, op: ir.Poison) -> None:
    _repeated(out, op, "UNSPECIFIED")


def empty(out: CWriter, op: ir.Empty) -> None:
    _make(out, op, "new_tensor", op.dynamic_sizes)


def splat(out: CWriter, op: ir.Splat) -> None:
    _make(out, op, "splat", op.dynamic_sizes, out.name(op.value))


def from_elements(out: CWriter, op: ir.FromElements) -> None:
    elements = ", ".join(map(out.name, op.elements)) or "UNSPECIFIED"
    _make(out, op, "from_elements", (), f"(const scalar[]){{{elements}}}")


def put_from_body(out: CWriter, op: ir.Generate | ir.Pad, cursor: str) -> None:
    """Stores what the op's region yields at the cursor's index."""
    index = [f"number({cursor}.index.at[{axis}])" for axis in range(len(op.body.arguments))]
    with out.block(op.body, index):
        out.line(f"put({out.name(op.result)}, {cursor}.place, {out.name(op.body.yields[0])});")


def generate(out: CWriter, op: ir.Generate) -> None:
    _make(out, op, "new_tensor", op.dynamic_sizes)
    with out.for_each(f"{out.name(op.result)}->shape") as cursor:
        put_from_body(out, op, cursor)


def dim(out: CWriter, op: ir.Dim) -> None:
    out.step(op)
    out.define(op.result, call("dim", out.name(op.source), out.index(op.axis)))


def extract(out: CWriter, op: ir.Extract) -> None:
    out.step(op)
    out.define(op.result, call("read_at", out.name(op.source), out.indices(op.indices)))


def insert(out: CWriter, op: ir.Insert) -> None:
    out.step(op)
    result = out.define(op.result, out.take(op.dest))
    out.line(f"write_at({result}, {out.indices(op.indices)}, {out.name(op.value)});")


STATEMENTS: dict[type[ir.Op], Statement] = {
    ir.Constant: constant,
    ir.Poison: poison,
    ir.Empty: empty,
    ir.Splat: splat,
    ir.FromElements: from_elements,
    ir.Generate: generate,
    ir.Dim: dim,
    ir.Extract: extract,
    ir.Insert: insert,
}
