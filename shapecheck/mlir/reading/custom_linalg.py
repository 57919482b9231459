"""The custom form of linalg's structured ops."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.mlir.reading.building import build
from shapecheck.mlir.reading.cursor import Kind
from shapecheck.mlir.reading.op_parser import Form, OpParser, element_type, parse_argument
from shapecheck.mlir.reading.payloads import CONTRACTIONS, ELEMENTWISE, WINDOWED
from shapecheck.mlir.reading.statement import Region, Statement


def _operands(parser: OpParser) -> tuple[list[ir.Value], list[ir.Value]]:
    """`{attributes} ins(...) outs(...)`."""

    def group(keyword: str) -> list[ir.Value]:
        if not parser.cursor.accept(keyword):
            return []
        parser.cursor.expect("(")
        values = parser.typed_values()
        parser.cursor.expect(")")
        return values

    parser.properties()
    parser.dictionary()
    inputs, inits = group("ins"), group("outs")
    parser.segments(inputs, inits)
    return inputs, inits


def _tensor_types(inits: Sequence[ir.Value]) -> list[ir.Type]:
    return [init.type for init in inits if str(init.type).startswith("tensor<")]


def _assigned(parser: OpParser, attribute: str) -> None:
    if parser.cursor.accept(attribute):
        parser.cursor.expect("=")
        parser.add({attribute: parser.attributes.attribute()})


def _generic(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    start = cursor.start
    traits = parser.attributes.attribute()
    if not isinstance(traits, dict):
        cursor.fail("expected a dictionary with indexing_maps and iterator_types", start)
    parser.add(traits)
    _operands(parser)
    if cursor.accept("attrs"):
        cursor.expect("=")
        parser.dictionary()
    parser.region()
    return parser.arrow_types()


def _named(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    if parser.statement.name == "linalg.elementwise" and cursor.token == "<":
        parser.add({"kind": cursor.skip_brackets("<").strip()})
    _assigned(parser, "kind")
    _assigned(parser, "indexing_maps")
    _operands(parser)
    parser.dictionary()
    results = parser.arrow_types()
    _assigned(parser, "indexing_maps")
    parser.statement.has_implicit_body = True
    return results


def _transpose_or_broadcast(parser: OpParser) -> Sequence[ir.Type]:
    _, inits = _operands(parser)
    parser.assigned_integers("permutation" if parser.statement.name == "linalg.transpose" else "dimensions")
    parser.dictionary()
    parser.statement.has_implicit_body = True
    return _tensor_types(inits)


def _map_or_reduce(parser: OpParser) -> Sequence[ir.Type]:
    cursor, statement = parser.cursor, parser.statement
    payload = None
    if cursor.accept("{"):
        payload = Statement(cursor.take(Kind.BARE_IDENT, "the name of an op"), statement.location)
        payload.attributes = parser.attributes.dictionary() if cursor.token == "{" else {}
        cursor.expect("}")
    inputs, inits = _operands(parser)
    if statement.name == "linalg.reduce":
        parser.assigned_integers("dimensions")
    parser.dictionary()
    if payload is None:
        parser.region(cursor.bracketed("(", lambda: parse_argument(cursor, parser.attributes)))
    elif inits:
        statement.regions.append(_short_body(payload, inputs, inits, statement.name == "linalg.reduce"))
    return _tensor_types(inits)


def _short_body(payload: Statement, inputs: list[ir.Value], inits: list[ir.Value], reduces: bool) -> Region:
    """The region that `{ arith.addf }` stands for."""
    arguments = [ir.Value(element_type(value.type), "in") for value in inputs]
    arguments += [ir.Value(element_type(value.type), "out") for value in inits]
    payload.operands = [arguments[-1], *arguments[:-1]] if reduces else arguments[:-1]
    payload.results = (ir.Value(arguments[-1].type),)
    return Region(tuple(arguments), [build(payload)], Statement("linalg.yield", operands=[*payload.results]))


def _softmax(parser: OpParser) -> Sequence[ir.Type]:
    parser.dictionary()
    parser.cursor.expect("dimension", "(")
    parser.add({"dimension": parser.cursor.integer()})
    parser.cursor.expect(")")
    _operands(parser)
    return parser.arrow_types()


def _index(parser: OpParser) -> Sequence[ir.Type]:
    parser.add({"dim": parser.cursor.integer()})
    return [parser.final_type()]


FORMS: dict[str, Form] = {
    **dict.fromkeys([*ELEMENTWISE, *CONTRACTIONS, *WINDOWED, "linalg.fill", "linalg.copy"], _named),
    "linalg.generic": _generic,
    "linalg.transpose": _transpose_or_broadcast,
    "linalg.broadcast": _transpose_or_broadcast,
    "linalg.map": _map_or_reduce,
    "linalg.reduce": _map_or_reduce,
    "linalg.softmax": _softmax,
    "linalg.index": _index,
}
