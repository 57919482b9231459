"""Reads dispatches, their tensors and the exports of executables."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from shapecheck import ir
from shapecheck.dialects.iree_dispatches.op import (
    DefaultCount,
    Dispatch,
    DispatchTensor,
    LoadFromBuffer,
    Region,
    StoreToBuffer,
    TensorLoad,
    TensorStore,
    TieBuffer,
    Workgroups,
)
from shapecheck.dialects.iree_flow.syntax import dims_after, sized_type
from shapecheck.ir.symbols import Export
from shapecheck.mlir.logs.spelling import without_locations
from shapecheck.mlir.reading import statement as parts
from shapecheck.mlir.reading.attribute_parser import AttributeParser, parses_type
from shapecheck.mlir.reading.attributes import Attributes, Tagged
from shapecheck.mlir.reading.cursor import Cursor, Kind, unquoted
from shapecheck.mlir.reading.functions import parse_symbol
from shapecheck.mlir.reading.linking import REGIONS, defines_symbol, parses_symbol
from shapecheck.mlir.reading.op_parser import OpParser, parse_argument, parses, terminators
from shapecheck.mlir.reading.statement import (
    NotModelled,
    Statement,
    as_integer_list,
    as_list,
    builds,
    indices,
    takes_buffers,
)

_END = "flow.return"
_VALUE_OR_OP = re.compile(r"%[\w$.#-]+|[a-z_]+\.[a-z_.]+")

terminators(_END)
takes_buffers(
    *(
        each.mnemonic
        for each in (Workgroups, TieBuffer, TensorLoad, TensorStore, LoadFromBuffer, StoreToBuffer)
    )
)


@parses_type("iree_tensor_ext.dispatch.tensor")
def _parse_dispatch_tensor(cursor: Cursor, parser: AttributeParser) -> ir.Type | None:
    cursor.expect("<")
    access = cursor.take(Kind.BARE_IDENT, "readonly, writeonly or readwrite")
    cursor.expect(":")
    held = parser.type()
    cursor.expect(">")
    if type(held) is not ir.TensorType:
        return None
    return DispatchTensor(held.shape, held.element, access=access, encoding=held.encoding)


@parses(DefaultCount.mnemonic)
def _parse_default_count(parser: OpParser) -> Sequence[ir.Type]:
    if parser.cursor.token == "(":
        parser.operands(*parser.indices("("))
    else:
        parser.operands(*(parser.value(name, ir.INDEX) for name in parser.names()))
    return [ir.INDEX] * 3


def _region_with_arguments(parser: OpParser, has_results: bool = False) -> None:
    arguments = parser.cursor.bracketed("(", lambda: parse_argument(parser.cursor, parser.attributes))
    if has_results:
        parser.arrow_types()
    parser.region(arguments)


def _parse_count(parser: OpParser) -> None:
    if parser.cursor.accept("count"):
        _region_with_arguments(parser, has_results=True)
    else:
        parser.statement.regions.append(parts.Region(has_block=False))


def _workload(parser: OpParser) -> list[ir.Value]:
    return parser.indices("[") if parser.cursor.token == "[" else []


def _body(statement: Statement) -> ir.Block:
    body, count = statement.take_regions(2)
    if count.has_block:
        block = count.block(_END)
        defaults = ((op.workload, op.results) for op in block.ops if isinstance(op, DefaultCount))
        if (block.arguments, block.yields) not in defaults:
            raise NotModelled("it computes its own number of workgroups")
    return body.block(_END)


@parses(Region.mnemonic)
def _parse_region(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    workload = _workload(parser)
    results = cursor.bracketed("(", lambda: sized_type(parser)) if cursor.accept("->") else []
    if cursor.accept("attributes"):
        parser.dictionary()
    parser.segments([dim for _, dims in results for dim in dims], workload)
    parser.region(implicit=Statement(_END))
    _parse_count(parser)
    return [type for type, _ in results]


@builds(Region.mnemonic)
def _build_region(statement: Statement) -> ir.Op:
    return Region(result_dims=indices(statement.segments(2)[0]), body=_body(statement))


def _parse_launch(parser: OpParser) -> Sequence[ir.Type]:
    """`[workload](arguments) : (types) -> results`. A result may name the argument that it updates."""
    cursor = parser.cursor
    workload, names = _workload(parser), cursor.bracketed("(", parser.name)
    parser.dictionary()
    cursor.expect(":")
    given = cursor.bracketed("(", lambda: sized_type(parser))
    arguments = parser.values(names, [type for type, _ in given])
    cursor.expect("->")

    def result() -> tuple[int, ir.Type, list[ir.Value]]:
        if cursor.kind is not Kind.PERCENT_IDENT:
            return -1, *sized_type(parser)
        name = parser.name()
        tied = [at for at, each in enumerate(names) if (each.text, each.number) == (name.text, name.number)]
        if not tied:
            cursor.fail(f"%{name.text} is not an argument of the dispatch", name.position)
        if len(tied) > 1:
            raise NotModelled(f"its text does not say which %{name.text} a result is tied to")
        type = parser.attributes.type() if cursor.accept("as") else arguments[tied[0]].type
        return tied[0], type, dims_after(parser, type)

    results = cursor.bracketed("(", result) if cursor.token == "(" else [result()]
    parser.add({"tied_operands": tuple(tie for tie, _, _ in results)})
    dims = ([dim for *_, dims in each for dim in dims] for each in (given, results))
    parser.segments(workload, arguments, *dims)
    return [type for _, type, _ in results]


def _launch(statement: Statement) -> dict[str, Any]:
    workload, arguments, argument_dims, result_dims = statement.segments(4)
    ties = as_integer_list(statement.attributes.pop("tied_operands", ()), "tied_operands", ir.INDEX)
    return {
        "workload": indices(workload),
        "arguments": tuple(arguments),
        "argument_dims": indices(argument_dims),
        "result_dims": indices(result_dims),
        "ties": ties or (-1,) * len(statement.results),
    }


@parses(Workgroups.mnemonic)
def _parse_workgroups(parser: OpParser) -> Sequence[ir.Type]:
    results = _parse_launch(parser)
    if parser.cursor.accept("attributes"):
        parser.dictionary()
    parser.cursor.expect("=")
    _region_with_arguments(parser)
    _parse_count(parser)
    return results


@builds(Workgroups.mnemonic)
def _build_workgroups(statement: Statement) -> ir.Op:
    return Workgroups(**_launch(statement), body=_body(statement))


@parses(Dispatch.mnemonic)
def _parse_dispatch(parser: OpParser) -> Sequence[ir.Type]:
    cursor, entry = parser.cursor, parser.attributes.attribute
    parser.add({"entry_points": tuple(cursor.bracketed("{", entry)) if cursor.token == "{" else (entry(),)})
    return _parse_launch(parser)


@builds(Dispatch.mnemonic)
def _build_dispatch(statement: Statement) -> ir.Op:
    entries = as_list(statement.required("entry_points"), "entry_points")
    if len(entries) != 1 or not isinstance(entries[0], Tagged):
        raise NotModelled("it chooses among entry points")
    symbol = "::".join(map(unquoted, entries[0].tag[1:].split("::@")))
    return Dispatch(symbol=symbol, **_launch(statement))


@parses_symbol("flow.executable.export")
def _parse_export(cursor: Cursor, parser: AttributeParser) -> Attributes:
    if cursor.token in ("public", "private", "nested"):
        cursor.advance()
    function = cursor.token
    attributes: Attributes = {"sym_name": parse_symbol(cursor), "function_ref": Tagged(function)}
    if cursor.accept("as"):
        attributes["sym_name"] = unquoted(cursor.skip_brackets("(").strip())
    if cursor.accept("workgroups"):
        arguments = cursor.skip_brackets("(")
        cursor.expect("->")
        parser.result_types()
        attributes[REGIONS] = f"^bb0({arguments}): " + cursor.skip_brackets("{")
    if cursor.accept("attributes"):
        parser.dictionary()
    return attributes


@defines_symbol("flow.executable.export")
def _export(attributes: Attributes, llvm: int | None) -> Export | None:
    name, function = attributes.get("sym_name"), attributes.get("function_ref")
    count = str(attributes.get(REGIONS, ""))
    if isinstance(name, str) and isinstance(function, Tagged) and _is_default_count(count):
        return Export(name, unquoted(function.tag[1:]))
    return None


def _is_default_count(region: str) -> bool:
    """Whether it is absent, or hands its arguments to the default count and returns that, all in order."""
    words = _VALUE_OR_OP.findall("\n".join(without_locations(line)[0] for line in region.splitlines()))
    ops = [word for word in words if not word.startswith("%")]
    if ops != [DefaultCount.mnemonic, _END]:
        return not ops
    default, end = map(words.index, ops)
    defined, workload, returned = words[:default], words[default + 1 : end], words[end + 1 :]
    in_one_name = [f"{name}#{axis}" for name in defined[-1:] for axis in range(3)]
    return (
        defined == workload + (defined[-1:] if returned == in_one_name else returned) and len(returned) == 3
    )
