"""Reads linalg's named ops."""

from __future__ import annotations

import re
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
from shapecheck.dialects.named.payloads import CONTRACTIONS, ELEMENTWISE, WINDOWED, Payload, arity
from shapecheck.dialects.named.windows import layout_of
from shapecheck.mlir.reading.attributes import I64, Tagged
from shapecheck.mlir.reading.building import build
from shapecheck.mlir.reading.cursor import Kind
from shapecheck.mlir.reading.dense import dense_value
from shapecheck.mlir.reading.op_parser import OpParser, element_type, parse_argument, parses
from shapecheck.mlir.reading.statement import NotModelled, Region, Rejected, Statement, builds, tensor
from shapecheck.options import DEFAULT_LLVM

_MEMOIZED = "linalg.memoized_indexing_maps"
_TAKE_MAPS = ("linalg.matmul", "linalg.batch_matmul", "linalg.batch_reduce_matmul", "linalg.contract")
_OBEY_CAST = (
    *("linalg.matmul", "linalg.matmul_transpose_a", "linalg.matmul_transpose_b"),
    *("linalg.batch_matmul", "linalg.contract"),
)
"""MLIR builds the bodies of the other contractions and of the windowed ops without looking at `cast`."""


@builds(*ELEMENTWISE)
def _elementwise(statement: Statement) -> ir.Op:
    name = statement.name.removeprefix("linalg.")
    converts = name.startswith("elemwise_")
    if converts:
        function = statement.keyword("fun", "exp" if name == "elemwise_unary" else "add")
    else:
        function = statement.keyword("kind") if name == "elementwise" else name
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
    shape, reduced = operands[0].tensor_type.shape, statement.integers("dimensions")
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


def _memoized(statement: Statement) -> tuple[ir.AffineMap, ...]:
    """MLIR trusts this cache over the op's name and strides, even if a pass has left it stale."""
    return statement.maps(_MEMOIZED) if _MEMOIZED in statement.attributes else ()


def _extends_by_zeros(statement: Statement) -> bool:
    return (is_unsigned(statement) and statement.name in _OBEY_CAST) or statement.name.endswith("unsigned")


@builds(*CONTRACTIONS)
def _contraction(statement: Statement) -> ir.Op:
    inputs, init = inputs_and_init(statement, 4 if "quantized" in statement.name else 2)
    loops, _, accesses = CONTRACTIONS[statement.name].partition(": ")
    maps = usual = tuple(
        ir.AffineMap.projection(len(loops), map(loops.index, a)) for a in accesses.split(",")
    )
    if not loops or (statement.name in _TAKE_MAPS and "indexing_maps" in statement.attributes):
        maps = statement.maps("indexing_maps")
        if len(maps) != len(statement.operands):
            raise Rejected("it must have an indexing map for each operand")
        if not all(isinstance(axis, ir.AffineDim) for each in maps for axis in each.results):
            raise Rejected("each result of its indexing maps must be a dimension")
    elif _memoized(statement) not in ((), usual):
        raise NotModelled(f"its {_MEMOIZED} are not the maps of the op")
    written = usual[-1] if loops else maps[-1]
    iterators = (
        "parallel" if ir.AffineDim(loop) in written.results else "reduction" for loop in range(written.dims)
    )
    body = body_of(statement, _extends_by_zeros(statement), Payload.multiply_add)
    return Generic(inputs=tuple(inputs), inits=(init,), maps=maps, iterators=tuple(iterators), body=body)


@builds(*WINDOWED)
def _windowed(statement: Statement) -> ir.Op:
    inputs, init = inputs_and_init(statement, 4 if statement.name.endswith("_q") else 2)
    pooling = re.fullmatch(r"linalg\.pooling_[a-z]+_(\w+)", statement.name)

    def compute(payload: Payload) -> ir.Value:
        if pooling:
            return payload.apply(pooling[1], payload.out, payload.cast(payload.inputs[0]))
        return payload.multiply_add()

    body = body_of(statement, _extends_by_zeros(statement), compute)
    layout = layout_of(statement.name, statement.llvm or DEFAULT_LLVM)
    count = len(layout.slides)
    steps = (
        _steps(statement, name, count) if layout.takes_steps else (1,) * count
        for name in ("strides", "dilations")
    )
    others = (layout.window, *[""] * (len(inputs) - 2), layout.output)
    usual = (layout.source_map(*steps), *map(layout.projection, others))
    maps = _memoized(statement) or usual
    return Generic(inputs=tuple(inputs), inits=(init,), maps=maps, iterators=layout.iterators, body=body)


def _steps(statement: Statement, name: str, count: int) -> tuple[int, ...]:
    """Strides or dilations."""
    if name not in statement.attributes:
        return (1,) * count
    given = statement.required(name)
    types = (f"vector<{count}xi64>", f"tensor<{count}xi64>")
    if not (isinstance(given, Tagged) and given.tag == "dense" and str(given.type) in types):
        raise Rejected(f"{name} must be dense elements of i64, one for each axis of the window")
    value = dense_value(replace(given, type=ir.TensorType((count,), I64)))
    steps = (value,) * count if isinstance(value, int) else value
    if min(steps) < 1:
        raise NotModelled(f"its {name} are not positive")
    return steps


def _assigned(parser: OpParser, attribute: str) -> None:
    if parser.cursor.accept(attribute):
        parser.cursor.expect("=")
        parser.add({attribute: parser.attributes.attribute()})


@parses(*ELEMENTWISE, *CONTRACTIONS, *WINDOWED)
def parse_named(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    if parser.statement.name == "linalg.elementwise" and cursor.token == "<":
        parser.add({"kind": cursor.skip_brackets("<").strip()})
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
        payload = Statement(cursor.take(Kind.BARE_IDENT, "the name of an op"), statement.location)
        payload.attributes = parser.attributes.dictionary() if cursor.token == "{" else {}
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
