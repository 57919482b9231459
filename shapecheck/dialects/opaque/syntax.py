"""Reads the pure ops that have no model."""

from __future__ import annotations

import re
from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.opaque.building import destinations, opaque
from shapecheck.mlir.floats import WIDTHS
from shapecheck.mlir.reading.op_parser import OpParser, parse_conversion, parses
from shapecheck.mlir.reading.statement import NotModelled, Rejected, Statement, builds, tensor

_REFERS_ELSEWHERE = re.compile(r"dense_resource|distinct|@|[#!][\w$-]++(?![.<])")

_TOSA = (
    "abs add argmax arithmetic_right_shift avg_pool2d bitwise_and bitwise_not bitwise_or bitwise_xor cast "
    "ceil clamp clz concat const conv2d conv3d cos depthwise_conv2d equal erf exp fft2d floor "
    "fully_connected gather greater greater_equal identity int_div intdiv log logical_and logical_left_shift "
    "logical_not logical_or logical_right_shift logical_xor matmul max_pool2d maximum minimum mul negate pad "
    "pow reciprocal reduce_all reduce_any reduce_max reduce_min reduce_prod reduce_product reduce_sum "
    "rescale reshape resize reverse rfft2d rsqrt scatter select sigmoid sin slice sub table tanh tile "
    "transpose transpose_conv2d"
)
"""The pure ops of TOSA, which are read in generic form only."""


def _tensors(statement: Statement, count: int) -> list[ir.Value]:
    tensor(statement.result())
    return list(map(tensor, statement.exactly(count)))


@builds("tensor.bitcast")
def _bitcast(statement: Statement) -> ir.Op:
    source, result = _tensors(statement, 1)[0].tensor_type, statement.result().tensor_type
    sizes_fit = all(None in pair or pair[0] == pair[1] for pair in zip(source.shape, result.shape))
    widths = {each.element.width or WIDTHS.get(each.element.name) for each in (source, result)}
    if source.rank != result.rank or not sizes_fit or len(widths) > 1:
        raise Rejected(f"it cannot cast {source} to {result}")
    return opaque(statement)


@builds("tensor.reshape")
def _reshape(statement: Statement) -> ir.Op:
    _tensors(statement, 2)
    return opaque(statement)


@builds("tensor.gather")
def _gather(statement: Statement) -> ir.Op:
    _tensors(statement, 2)
    return opaque(statement, dims=statement.array("gather_dims"), unique=statement.flag("unique"))


@builds("tensor.scatter")
def _scatter(statement: Statement) -> ir.Op:
    _, dest, _ = _tensors(statement, 3)
    destinations(statement, [dest])
    return opaque(statement, [1], dims=statement.array("scatter_dims"), unique=statement.flag("unique"))


@builds(*(f"tosa.{name}" for name in _TOSA.split()))
def _with_all_attributes(statement: Statement) -> ir.Op:
    attributes = repr(sorted(statement.attributes.items()))
    # The same name may stand for different things in the two files.
    if _REFERS_ELSEWHERE.search(attributes):
        raise NotModelled("an attribute of it refers to something outside it")
    statement.attributes.clear()
    return opaque(statement, attributes=attributes)


parses("tensor.bitcast")(parse_conversion)


@parses("tensor.reshape")
def _parse_reshape(parser: OpParser) -> Sequence[ir.Type]:
    return parser.signature([parser.name(), *parser.cursor.bracketed("(", parser.name)])


@parses("tensor.gather", "tensor.scatter")
def _parse_gather_or_scatter(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    kind = parser.statement.name.removeprefix("tensor.")
    names = [parser.name()]
    if kind == "scatter":
        cursor.expect("into")
        names.append(parser.name())
    names += cursor.bracketed("[", parser.name)
    cursor.expect(f"{kind}_dims", "(")
    parser.add({f"{kind}_dims": parser.integers()})
    cursor.expect(")")
    parser.flag("unique")
    return parser.signature(names)
