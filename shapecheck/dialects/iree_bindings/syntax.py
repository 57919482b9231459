"""Reads push constants and subspans."""

from __future__ import annotations

import re
from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.iree_bindings.op import BINDING, PushConstant, Subspan
from shapecheck.dialects.iree_flow.syntax import dims_after, sized_type
from shapecheck.dialects.iree_hints.op import Range
from shapecheck.mlir.reading.attribute_parser import ALIAS
from shapecheck.mlir.reading.attributes import I32, Tagged
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.statement import (
    NotModelled,
    Rejected,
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
_LAYOUT = re.compile(
    r"(?:#hal\.pipeline\.layout)?<?(?:constants=(\d{1,18}),)?bindings=\[(.*)\](?:,flags=[\w\"|]+)?>?"
)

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
            text = parser.attributes.without_aliases(cursor.skip_brackets("("))
            parser.add({name: Tagged("#hal.pipeline.layout", text)})
        elif name == "flags":
            parser.add({"descriptor_flags": _READ_ONLY * ("ReadOnly" in cursor.skip_brackets("("))})
        else:
            cursor.expect("(")
            parser.add({name: parser.attributes.attribute() if name == "values" else cursor.integer()})
            cursor.expect(")")
    return offsets


def _layout(statement: Statement) -> tuple[int, list[str]]:
    """How many push constants the host passes, and the text of each binding."""
    layout = statement.attributes.pop("layout", None)
    found = _LAYOUT.fullmatch("".join(layout.body.split())) if isinstance(layout, Tagged) else None
    if found is None or re.search(ALIAS, found[2]):
        raise NotModelled("its layout is not spelled out as push constants and bindings")
    return int(found[1] or 0), re.findall(r"<[^<>]*>", found[2])


def _position(statement: Statement, name: str, count: int) -> int:
    position = statement.integer(name, ir.INDEX)
    if not 0 <= position < count:
        raise Rejected(f"its layout has no {name} {position}")
    return position


@parses(PushConstant.mnemonic)
def _parse_constant(parser: OpParser) -> Sequence[ir.Type]:
    parser.operands(*_clauses(parser))
    return [parser.final_type()]


@builds(PushConstant.mnemonic)
def _build_constant(statement: Statement) -> ir.Op:
    statement.exactly(0)
    count, _ = _layout(statement)
    type = scalar(statement.result()).element_type
    multiple = statement.integer("alignment", ir.INDEX) if "alignment" in statement.attributes else None
    ranges = [Range(udiv=multiple)] if multiple else []
    if "values" in statement.attributes and (type.is_index or type.name in ("i32", "i64")):
        listed = as_integer_list(statement.required("values"), "values", type)
        values = (each % (1 << (type.width or 64)) for each in listed)
        ranges = [Range(each, each, multiple) for each in values] or ranges
    return PushConstant(ordinal=_position(statement, "ordinal", count), ranges=tuple(ranges))


@parses(_OF_HAL)
def _parse_subspan(parser: OpParser) -> Sequence[ir.Type]:
    offsets = _clauses(parser)
    type = parser.final_type()
    parser.segments(offsets, dims_after(parser, type))
    return [type]


def _require_buffer(statement: Statement) -> None:
    if not isinstance(statement.result().type, ir.MemRefType):
        raise NotModelled(f"it gives {statement.result().type}")


def _dims(statement: Statement, dims: Sequence[ir.Value]) -> tuple[ir.Value, ...]:
    type = statement.result().memref_type
    if type.shape.count(None) != len(dims):
        raise Rejected(f"it gives {len(dims)} dynamic sizes for {type}")
    return indices(dims)


@builds(_OF_HAL)
def _build_subspan(statement: Statement) -> ir.Op:
    _require_buffer(statement)
    offsets, dims = statement.segments(2)
    _, bindings = _layout(statement)
    binding = _position(statement, "binding", len(bindings))
    alignment = statement.integer("alignment", ir.INDEX) if "alignment" in statement.attributes else 1
    flags = statement.integer("descriptor_flags", I32) if "descriptor_flags" in statement.attributes else 0
    return Subspan(
        binding=binding,
        offset=next(iter(indices(offsets)), None),
        dims=_dims(statement, dims),
        is_flagged_read_only=bool(flags & _READ_ONLY) or "ReadOnly" in bindings[binding],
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
    return Subspan(binding=binding, offset=index(offset), dims=_dims(statement, dims))
