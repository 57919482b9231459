"""Reads linalg's named ops."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.generic.op import YIELD, Generic
from shapecheck.dialects.generic.syntax import parse_operands, tensor_types
from shapecheck.dialects.named.op import Softmax
from shapecheck.dialects.named.operands import (
    all_parallel,
    body_of,
    identity_map,
    inputs_and_init,
    is_unsigned,
)
from shapecheck.dialects.named.payloads import CONTRACTIONS, ELEMENTWISE, WINDOWED, arity
from shapecheck.dialects.named.sums import contraction, windowed
from shapecheck.mlir.reading.attributes import Tagged
from shapecheck.mlir.reading.building import build
from shapecheck.mlir.reading.cursor import Kind
from shapecheck.mlir.reading.op_parser import OpParser, element_type, parse_argument, parses
from shapecheck.mlir.reading.statement import NotModelled, Region, Rejected, Statement, builds, tensor
from shapecheck.options import DEFAULT_LLVM

builds(*CONTRACTIONS)(contraction)
builds(*WINDOWED)(windowed)


@builds(*ELEMENTWISE)
def elementwise(statement: Statement) -> ir.Op:
    name = statement.name.removeprefix("linalg.")
    converts = name.startswith("elemwise_")
    if converts:
        tag, default = ("unary_fn", "exp") if name == "elemwise_unary" else ("binary_fn", "add")
        function = statement.keyword("fun", f"#linalg.{tag}", default)
    else:
        function = statement.keyword("kind", "#linalg.elementwise_kind") if name == "elementwise" else name
    inputs, init = inputs_and_init(statement, arity(function))
    body = body_of(
        statement,
        converts and is_unsigned(statement),
        lambda payload: payload.apply(
            function, *(map(payload.cast, payload.inputs) if converts else payload.inputs)
        ),
    )
    op = all_parallel(inputs, init, body)
    if name != "elementwise":
        return op
    has_maps = "indexing_maps" in statement.attributes
    return replace(op, maps=statement.maps("indexing_maps") if has_maps else op.maps[-1:] * len(op.maps))


@builds("linalg.map")
def _map(statement: Statement) -> ir.Op:
    if statement.properties:
        raise NotModelled(f"it has the property {min(statement.properties)}")
    statement.leading(1)
    *inputs, init = map(tensor, statement.operands)
    if any(value.tensor_type.shape != init.tensor_type.shape for value in inputs):
        raise Rejected("its inputs must have the shape of its destination")
    body = statement.body(YIELD)
    # Before LLVM 22, the body has no argument for the init.
    if len(body.arguments) == len(inputs):
        body = replace(body, arguments=(*body.arguments, ir.Value(init.element_type, "out")))
    return all_parallel(inputs, init, body)


@builds(Softmax.mnemonic)
def _softmax(statement: Statement) -> ir.Op:
    source, init = map(tensor, statement.exactly(2))
    tensor(statement.result())
    axis = statement.integer("dimension")
    return Softmax(source=source, init=init, axis=axis, llvm=statement.llvm or DEFAULT_LLVM)


@builds("linalg.reduce")
def _reduce(statement: Statement) -> ir.Op:
    count, odd = divmod(len(statement.operands), 2)
    if odd or not count:
        raise Rejected("it must have as many destinations as inputs, and at least one")
    operands = tuple(map(tensor, statement.operands))
    shape, reduced = operands[0].tensor_type.shape, statement.array("dimensions")
    if list(reduced) != [axis for axis in range(len(shape)) if axis in reduced]:
        raise Rejected("its dimensions must be axes of its input, in increasing order")
    kept = [axis for axis in range(len(shape)) if axis not in reduced]
    shapes = [shape] * count + [tuple(shape[axis] for axis in kept)] * count
    if [value.tensor_type.shape for value in operands] != shapes:
        raise Rejected(
            "its inputs must have one shape, and its destinations that shape without the dimensions"
        )
    return Generic(
        inputs=operands[:count],
        inits=operands[count:],
        maps=(identity_map(len(shape)),) * count + (ir.AffineMap.projection(len(shape), kept),) * count,
        iterators=tuple("parallel" if axis in kept else "reduction" for axis in range(len(shape))),
        body=statement.body(YIELD),
    )


def _assigned(parser: OpParser, attribute: str) -> None:
    if parser.cursor.accept(attribute):
        parser.cursor.expect("=")
        parser.add({attribute: parser.attributes.attribute()})


@parses(*ELEMENTWISE, *CONTRACTIONS, *WINDOWED)
def parse_named(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    if parser.statement.name == "linalg.elementwise" and cursor.token == "<":
        parser.add({"kind": Tagged("", cursor.skip_brackets("<"))})
    _assigned(parser, "kind")
    _assigned(parser, "indexing_maps")
    parse_operands(parser)
    parser.dictionary()
    results = parser.arrow_types()
    _assigned(parser, "indexing_maps")
    parser.statement.has_implicit_body = True
    return results


@parses("linalg.map", "linalg.reduce")
def _parse_map_or_reduce(parser: OpParser) -> Sequence[ir.Type]:
    cursor, statement = parser.cursor, parser.statement
    payload = None
    if cursor.accept("{"):
        name = cursor.take(Kind.BARE_IDENT, "the name of an op")
        given = parser.attributes.dictionary() if cursor.token == "{" else {}
        payload = Statement(
            name, statement.location, attributes=given, in_dictionary=set(given), llvm=statement.llvm
        )
        cursor.expect("}")
    inputs, inits = parse_operands(parser)
    if statement.name == "linalg.reduce":
        parser.assigned_integers("dimensions")
    parser.dictionary()
    if payload is None:
        parser.region(cursor.bracketed("(", lambda: parse_argument(cursor, parser.attributes)))
    elif inits:
        statement.regions.append(_short_body(payload, inputs, inits, statement.name == "linalg.reduce"))
    return tensor_types(inits)


def _short_body(payload: Statement, inputs: list[ir.Value], inits: list[ir.Value], reduces: bool) -> Region:
    """The region that `{ arith.addf }` stands for."""
    arguments = [ir.Value(element_type(value.type), "in") for value in inputs]
    arguments += [ir.Value(element_type(value.type), "out") for value in inits]
    payload.operands = [arguments[-1], *arguments[:-1]] if reduces else arguments[:-1]
    payload.results = (ir.Value(arguments[-1].type),)
    return Region(tuple(arguments), [build(payload)], Statement("linalg.yield", operands=[*payload.results]))
