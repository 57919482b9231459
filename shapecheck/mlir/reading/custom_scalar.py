"""The custom form of the arith, math, complex, affine and ub ops, and of `vector.vscale`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.ir.arithmetic import SIGNATURES
from shapecheck.mlir.reading.attributes import Number, Tagged
from shapecheck.mlir.reading.cursor import unquoted
from shapecheck.mlir.reading.op_parser import Form, OpParser, element_type
from shapecheck.mlir.reading.opaque import SCALAR_OPS
from shapecheck.mlir.reading.statement import NotModelled
from shapecheck.mlir.vocabulary import PREDICATES, UNIT_FLAGS

_ROUNDING_MODES = ("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")
_FLAG_LISTS = {"overflow": "overflowFlags", "fastmath": "fastmath"}


def _constant(parser: OpParser) -> Sequence[ir.Type]:
    parser.dictionary()
    start = parser.cursor.start
    value = parser.attributes.attribute()
    if not isinstance(value, Number | Tagged) or value.type is None:
        parser.cursor.fail("expected a number or elements, with a type", start)
    parser.add({"value": value})
    return [value.type]


def _poison(parser: OpParser) -> Sequence[ir.Type]:
    parser.dictionary()
    if parser.cursor.accept("<"):
        parser.add({"value": parser.attributes.attribute()})
        parser.cursor.expect(">")
    return [parser.final_type()]


def _arithmetic(parser: OpParser) -> Sequence[ir.Type]:
    cursor, name = parser.cursor, parser.statement.name
    if name in PREDICATES:
        if unquoted(cursor.token) not in PREDICATES[name]:
            cursor.missing(f"a predicate ({', '.join(PREDICATES[name])})")
        parser.add({"predicate": PREDICATES[name].index(unquoted(cursor.advance()))})
        cursor.expect(",")
    names = cursor.separated(parser.name)
    _flags(parser)
    parser.statement.properties = frozenset(parser.statement.attributes)
    first = parser.final_type()
    operands, results = _types(parser, first, len(names))
    parser.operands(*parser.values(names, operands))
    return results


def _flags(parser: OpParser) -> None:
    cursor = parser.cursor
    while True:
        word = cursor.token
        if word in UNIT_FLAGS:
            parser.flag(word, UNIT_FLAGS[word])
        elif word in _ROUNDING_MODES:
            parser.add({"roundingmode": _ROUNDING_MODES.index(cursor.advance())})
        elif word in _FLAG_LISTS:
            parser.add({_FLAG_LISTS[word]: Tagged(f"#arith.{cursor.advance()}", cursor.skip_brackets("<"))})
        else:
            return


def _types(parser: OpParser, first: ir.Type, count: int) -> tuple[list[ir.Type], list[ir.Type]]:
    """Those of the operands and of the results, from the first one in the text and any that follow it."""
    name = parser.statement.name
    if name == "arith.select":
        is_shaped = parser.cursor.accept(",")
        result = parser.attributes.type() if is_shaped else first
        return [first if is_shaped else ir.I1, result, result], [result]
    rule = SCALAR_OPS.get(name) or (SIGNATURES[name].result if name in SIGNATURES else "same")
    match rule:
        case "same":
            return [first] * count, [first]
        case "pair":
            return [first] * count, [first, first]
        case "i1":
            element_type(first)
            return [first] * count, [
                replace(first, element=ir.I1) if isinstance(first, ir.TensorType) else ir.I1
            ]
        case "part":
            return [first], [_complex_part(first)]
        case "whole":
            return [_complex_part(first)] * count, [first]
        case "second operand" | "second result":
            parser.cursor.expect(",")
            both = [first, parser.attributes.type()]
            return (both, [first]) if rule == "second operand" else ([first] * count, both)
    parser.cursor.expect("to")
    return [first], [parser.attributes.type()]


def _complex_part(type_: ir.Type) -> ir.ScalarType:
    if not str(type_).startswith("complex<"):
        raise NotModelled(f"it works on {type_}")
    return ir.ScalarType(str(type_).removeprefix("complex<").removesuffix(">"))


def _affine(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    start = cursor.start
    map_ = parser.attributes.attribute()
    if not isinstance(map_, ir.AffineMap):
        cursor.fail("expected an affine map", start)
    parser.add({"map": map_})
    dims = parser.indices("(")
    symbols = parser.indices("[") if cursor.token == "[" else []
    if parser.statement.name == "affine.apply" and (len(dims), len(symbols)) != (map_.dims, map_.symbols):
        wanted = f"{map_.dims} and {map_.symbols}"
        cursor.fail(f"the numbers of dimensions and symbols given are not the map's {wanted}", start)
    parser.operands(*dims, *symbols)
    parser.dictionary()
    return [ir.INDEX]


def _linearize(parser: OpParser) -> Sequence[ir.Type]:
    parser.flag("disjoint")
    indices = parser.cursor.bracketed("[", parser.index_or_vector)
    parser.cursor.expect("by")
    parser.segments(indices, parser.mixed("static_basis", "("))
    return [parser.final_type()]


def _delinearize(parser: OpParser) -> Sequence[ir.Type]:
    linear = parser.index_or_vector()
    parser.cursor.expect("into")
    parser.operands(linear, *parser.mixed("static_basis", "("))
    parser.dictionary()
    parser.cursor.expect(":")
    return parser.attributes.types()


def _vscale(parser: OpParser) -> Sequence[ir.Type]:
    parser.dictionary()
    return [ir.INDEX]


FORMS: dict[str, Form] = {
    **dict.fromkeys([*SIGNATURES, *SCALAR_OPS], _arithmetic),
    **dict.fromkeys(["affine.apply", "affine.min", "affine.max"], _affine),
    "arith.constant": _constant,
    "ub.poison": _poison,
    "vector.vscale": _vscale,
    "affine.linearize_index": _linearize,
    "affine.delinearize_index": _delinearize,
}
