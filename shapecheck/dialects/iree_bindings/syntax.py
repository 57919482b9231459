"""Reads push constants and subspans."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.iree_bindings.op import BINDING, PushConstant, Subspan
from shapecheck.dialects.iree_flow.syntax import dims_after, sized_type
from shapecheck.dialects.iree_hints.op import Range
from shapecheck.mlir.reading.attributes import I32
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.statement import (
    NotModelled,
    Statement,
    as_integer_list,
    builds,
    index,
    indices,
    scalar,
    takes_buffers,
)
from shapecheck.mlir.vocabulary import handle_users

_OF_HAL, _OF_STREAM = "hal.interface.binding.subspan", "stream.binding.subspan"
_READ_ONLY = 1
"""The bit among the flags of a descriptor."""

takes_buffers(_OF_HAL, _OF_STREAM)
handle_users("stream.binding")(frozenset({_OF_STREAM}))


def _clauses(parser: OpParser) -> list[ir.Value]:
    """Any number of `name(...)`. Gives the offset, if there is one."""
    cursor, offsets = parser.cursor, []
    while cursor.token not in (":", "{"):
        name = cursor.token
        if name not in ("layout", "offset", "flags", "values", "ordinal", "binding", "alignment"):
            raise NotModelled("it is in a form from another release")
        cursor.advance()
        if name == "offset":
            offsets = parser.indices("(")
        elif name == "layout":
            cursor.skip_brackets("(")
        elif name == "flags":
            parser.add({"descriptor_flags": _READ_ONLY * ("ReadOnly" in cursor.skip_brackets("("))})
        else:
            cursor.expect("(")
            parser.add({name: parser.attributes.attribute() if name == "values" else cursor.integer()})
            cursor.expect(")")
    return offsets


@parses(PushConstant.mnemonic)
def _parse_constant(parser: OpParser) -> Sequence[ir.Type]:
    parser.operands(*_clauses(parser))
    return [parser.final_type()]


@builds(PushConstant.mnemonic)
def _build_constant(statement: Statement) -> ir.Op:
    statement.exactly(0)
    statement.skip("layout")
    type = scalar(statement.result()).element_type
    multiple = statement.integer("alignment", ir.INDEX) if "alignment" in statement.attributes else None
    ranges = [Range(udiv=multiple)] if multiple else []
    if "values" in statement.attributes and (type.is_index or type.name in ("i32", "i64")):
        listed = as_integer_list(statement.required("values"), "values", type)
        values = (each % (1 << (type.width or 64)) for each in listed)
        ranges = [Range(each, each, multiple) for each in values]
    return PushConstant(ordinal=statement.integer("ordinal", ir.INDEX), ranges=tuple(ranges))


@parses(_OF_HAL)
def _parse_subspan(parser: OpParser) -> Sequence[ir.Type]:
    offsets = _clauses(parser)
    type = parser.final_type()
    parser.segments(offsets, dims_after(parser, type))
    return [type]


def _require_buffer(statement: Statement) -> None:
    if not isinstance(statement.result().type, ir.MemRefType):
        raise NotModelled(f"it gives {statement.result().type}")


@builds(_OF_HAL)
def _build_subspan(statement: Statement) -> ir.Op:
    _require_buffer(statement)
    offsets, dims = statement.segments(2)
    statement.skip("layout")
    alignment = statement.integer("alignment", ir.INDEX) if "alignment" in statement.attributes else 1
    flags = statement.integer("descriptor_flags", I32) if "descriptor_flags" in statement.attributes else 0
    return Subspan(
        binding=statement.integer("binding", ir.INDEX),
        offset=next(iter(indices(offsets)), None),
        dims=indices(dims),
        is_flagged_read_only=bool(flags & _READ_ONLY),
        alignment=max(alignment, 1),
    )


@parses(_OF_STREAM)
def _parse_stream_subspan(parser: OpParser) -> Sequence[ir.Type]:
    name, offsets = parser.name(), parser.indices("[")
    binding = parser.value(name, parser.final_type())
    parser.cursor.expect("->")
    type, dims = sized_type(parser)
    parser.operands(binding, *offsets, *dims)
    return [type]


@builds(_OF_STREAM)
def _build_stream_subspan(statement: Statement) -> ir.Op:
    _require_buffer(statement)
    (binding, offset), dims = statement.leading(2)
    if binding.type != BINDING:
        raise NotModelled(f"it works on {binding.type}")
    return Subspan(binding=binding, offset=index(offset), dims=indices(dims))
