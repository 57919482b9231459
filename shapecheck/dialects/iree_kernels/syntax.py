"""Reads a call of a micro-kernel."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.iree_kernels.op import Kernel
from shapecheck.mlir.declaration import BY_NAME
from shapecheck.mlir.reading.declared import build_declared
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.statement import (
    NotModelled,
    Statement,
    as_integers,
    as_list,
    builds,
    takes_buffers,
)

_STRIDED_AXES = {
    "iree_uk_mmt4d": [(0,)] * 3,
    "iree_uk_pack": [(0, 1)] * 2,
    "iree_uk_unpack": [(0, 1)] * 2,
}
"""For each operand of a kernel, the axes whose strides it takes."""

takes_buffers(Kernel.mnemonic)


def _group(parser: OpParser) -> list[ir.Value]:
    return parser.typed_group() if parser.cursor.token == "(" else []


@parses(Kernel.mnemonic)
def _parse_kernel(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    parser.dictionary()
    parser.add({"u_kernel_fn_name": parser.attributes.attribute()})
    inputs, outputs = (_group(parser) if cursor.accept(keyword) else [] for keyword in ("ins", "outs"))
    parser.segments(inputs, outputs, _group(parser))
    if cursor.accept("fn_def_attrs"):
        cursor.skip_brackets("{")
    if cursor.accept("strided_dims"):
        cursor.expect("(")
        parser.add({"strided_dims": parser.attributes.attribute()})
        cursor.expect(")")
    return parser.attributes.types() if cursor.accept("->") else []


@builds(Kernel.mnemonic)
def _build_kernel(statement: Statement) -> ir.Op:
    statement.skip("fn_def_attrs")
    listed = as_list(statement.attributes.pop("strided_dims", ()), "strided_dims")
    op = build_declared(BY_NAME[Kernel.mnemonic], statement)
    assert isinstance(op, Kernel)
    if [as_integers(each, "strided_dims") for each in listed] != _STRIDED_AXES.get(op.function):
        raise NotModelled(f"no specification is known for {op.function} with these strided_dims")
    return op
