"""Reads the bufferization dialect. An op on tensors alone becomes the op that it equals."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.bufferization.op import DeallocOwned, Materialize, ToBuffer, ToTensor
from shapecheck.dialects.elements.op import Empty
from shapecheck.dialects.moves.op import Copy
from shapecheck.dialects.reshapes.op import Cast
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.statement import (
    Builder,
    NotModelled,
    Rejected,
    Statement,
    builds,
    builds_on_buffers,
    counted,
    indices,
    memref,
    only,
    takes_buffers,
    tensor,
)

takes_buffers("bufferization")


@builds_on_buffers(Materialize.mnemonic)
def _materialize_in_buffer(statement: Statement, builder: Builder) -> ir.Op:
    source, dest = statement.exactly(2)
    counted(statement.results, 0, "result")
    if not statement.flag("writable"):
        raise Rejected("a memref destination must be writable")
    return Materialize(source=tensor(source), dest=memref(dest), restrict=statement.flag("restrict"))


@builds("bufferization.materialize_in_destination")
def _materialize(statement: Statement) -> ir.Op:
    source, dest = map(tensor, statement.exactly(2))
    if statement.flag("restrict") or statement.flag("writable"):
        raise Rejected("only a memref destination can be restrict or writable")
    given, wanted = source.tensor_type, dest.tensor_type
    if statement.result().type != wanted:
        raise Rejected("its result must have the type of its destination")
    # A linalg.copy would convert, spread a source of rank 0, and let some unequal sizes pass.
    sizes_agree = all(None in sizes or sizes[0] == sizes[1] for sizes in zip(given.shape, wanted.shape))
    if (given.element, given.rank) != (wanted.element, wanted.rank) or not sizes_agree:
        raise Rejected(f"its source, {given}, does not fit its destination, {wanted}")
    return Copy(source=source, init=dest)


@builds("bufferization.alloc_tensor")
def _allocate(statement: Statement) -> ir.Op:
    sizes, copied, hints = statement.segments(3)
    result = tensor(statement.result())
    statement.skip("memory_space")
    if len(indices(hints)) > 1:
        raise Rejected("it has more than one size hint")
    if not copied:
        return Empty(dynamic_sizes=indices(sizes))
    source = only(copied, "copied tensor")
    if sizes or source.type != result.type:
        raise Rejected("a copy must have the type of its operand, and no sizes")
    return Cast(source=source)


@parses("bufferization.materialize_in_destination")
def _materialize_form(parser: OpParser) -> Sequence[ir.Type]:
    source = parser.name()
    parser.cursor.expect("in")
    parser.flag("restrict")
    parser.flag("writable")
    return parser.signature([source, parser.name()])


@parses("bufferization.alloc_tensor")
def _allocate_form(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    sizes = parser.indices("(")
    copied = cursor.bracketed("(", parser.name) if cursor.accept("copy") else []
    hints = []
    if cursor.accept("size_hint"):
        cursor.expect("=")
        hints.append(parser.index())
    parser.properties()
    result = parser.final_type()
    parser.segments(sizes, [parser.value(name, result) for name in copied], hints)
    return [result]


@parses(ToTensor.mnemonic, ToBuffer.mnemonic)
def _conversion_form(parser: OpParser) -> Sequence[ir.Type]:
    """Up to LLVM 19, only the type of the memref is given."""
    name = parser.name()
    for keyword in ("restrict", "writable", "read_only"):
        parser.flag(keyword)
    types = [parser.final_type()]
    if parser.cursor.accept("to"):
        types.append(parser.attributes.type())
    elif isinstance(types[0], ir.MemRefType):
        types.insert(parser.statement.name == ToTensor.mnemonic, types[0].tensor)
    else:
        raise NotModelled(f"it works on {types[0]}")
    parser.operands(parser.value(name, types[0]))
    return types[1:]


@parses(DeallocOwned.mnemonic)
def _dealloc_form(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    buffers, conditions = [], []
    if cursor.token == "(":
        buffers = parser.typed_group()
        cursor.expect("if")
        conditions = [parser.value(name, ir.I1) for name in cursor.bracketed("(", parser.name)]
    retained = parser.typed_group() if cursor.accept("retain") else []
    parser.segments(buffers, conditions, retained)
    parser.dictionary()
    return [ir.I1] * len(retained)
