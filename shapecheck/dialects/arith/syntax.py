"""Reads constants and the elementwise ops of arith and math."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant, Elementwise, Poison
from shapecheck.dialects.arith.signatures import (
    FAST_MATH_FLAGS,
    OVERFLOW_FLAGS,
    PREDICATES,
    SCALAR_OPS,
    SIGNATURES,
    UNIT_FLAGS,
)
from shapecheck.mlir.reading.attributes import BLOB, I32, Number, Tagged
from shapecheck.mlir.reading.cursor import unquoted
from shapecheck.mlir.reading.dense import dense_value
from shapecheck.mlir.reading.numbers import bit_width, encode
from shapecheck.mlir.reading.op_parser import OpParser, element_type, parses
from shapecheck.mlir.reading.statement import NotModelled, Rejected, Statement, builds
from shapecheck.mlir.vocabulary import current_name, renamed

_ROUNDING_MODES = ("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")
_FLAGGED_OPS = {
    "overflowFlags": {f"arith.{name}" for name in ("addi", "subi", "muli", "shli", "trunci")},
    "isExact": {f"arith.{name}" for name in ("divsi", "divui", "shrsi", "shrui")},
    "nonNeg": {f"arith.{name}" for name in ("extui", "uitofp", "index_castui")},
    "fastmath": {
        name for name, each in SIGNATURES.items() if each.operands == "float" and each.result != "integer"
    }
    | {name for name in SCALAR_OPS if not name.startswith("arith.")} - {"math.ipowi", "complex.create"},
}
_FIRST_RELEASES = {"overflowFlags": 18, "isExact": 22, "nonNeg": 23, "fastmath": 16}
_LATER_RELEASES = {
    "arith.cmpf": 18,
    **dict.fromkeys(("arith.extf", "arith.truncf", "arith.shli"), 19),
    **{name: 19 for name in SCALAR_OPS if name.startswith("complex.")},
    "arith.trunci": 21,
}
"""For the ops that took their flags after the others."""
_FLAG_LISTS = {"overflow": "overflowFlags", "fastmath": "fastmath"}

renamed("arith.maxf", "arith.maximumf", 18)
renamed("arith.minf", "arith.minimumf", 18)


@builds("arith.constant")
def build_constant(statement: Statement) -> ir.Op:
    statement.exactly(0)
    result, value = statement.result(), statement.required("value")
    if not isinstance(value, Number | Tagged) or value.type != result.type:
        raise Rejected(f"its value must have the type of its result, {result.type}")
    if isinstance(value, Tagged) and value.tag not in ("dense", BLOB):
        is_missing = value.tag == "dense_resource"
        raise NotModelled("its resource is not in the file" if is_missing else f"its value is {value.tag}")
    if not bit_width(result.element_type):
        raise NotModelled(f"it is a constant of {result.element_type}")
    if isinstance(value, Tagged):
        numbers = dense_value(value, statement.llvm)
        if isinstance(numbers, int) and _may_be_no_splat(value, result):
            raise NotModelled(f"MLIR may not take its bytes for a splat, which {result.type} needs")
        return Constant(value=numbers)
    if not isinstance(result.type, ir.ScalarType):
        raise Rejected(f"a number cannot have the type {result.type}; write dense<{value.text}>")
    return Constant(value=encode(value.text, result.type, statement.llvm))


def _may_be_no_splat(value: Tagged, result: ir.Value) -> bool:
    """Of a scalable constant. MLIR finds no splat in a resource, and compares the spare bits of hex too."""
    if not (isinstance(result.type, ir.VectorType) and result.type.is_scalable):
        return False
    has_spare_bits = (bit_width(result.element_type) or 0) % 8 != 0
    return value.tag == BLOB or (has_spare_bits and '"' in value.body)


@builds("ub.poison")
def _build_poison(statement: Statement) -> ir.Op:
    statement.exactly(0)
    statement.result()
    if statement.attributes.pop("value", Tagged("#ub.poison")) != Tagged("#ub.poison"):
        raise NotModelled("it is poison of a special kind")
    return Poison()


@builds(*SIGNATURES, *SCALAR_OPS)
def build_arithmetic(statement: Statement) -> ir.Op:
    name = current_name(statement.name)
    flags = _read_flags(statement)
    predicate = None
    if name in PREDICATES:
        number = statement.integer("predicate")
        if number not in range(len(PREDICATES[name])):
            raise Rejected(f"there is no predicate {number}")
        predicate = PREDICATES[name][number]
    rounding = statement.integer("roundingmode", I32) if "roundingmode" in statement.attributes else None
    if name in SIGNATURES:
        values = (*statement.exactly(SIGNATURES[name].arity), statement.result())
        has_arithmetic = all(value.element_type.width or value.element_type.is_index for value in values)
        if rounding is None and (has_arithmetic or name == "arith.select"):
            return Elementwise(spelling=name, operands=values[:-1], predicate=predicate, flags=flags)
    statement.leading(1)
    from shapecheck.dialects.opaque.building import opaque

    return opaque(statement, flags=flags, predicate=predicate, rounding=rounding)


def _read_flags(statement: Statement) -> tuple[str, ...]:
    """A flag that the op does not take in this release is left unread: to MLIR it means nothing."""
    name = current_name(statement.name)
    own = [
        attribute
        for attribute, ops in _FLAGGED_OPS.items()
        if name in ops
        and not statement.ignores(attribute, _LATER_RELEASES.get(name, _FIRST_RELEASES[attribute]))
    ]
    flags = {word for word, attribute in UNIT_FLAGS.items() if attribute in own and statement.flag(attribute)}
    for word, known in (("overflow", OVERFLOW_FLAGS), ("fastmath", (*FAST_MATH_FLAGS, "fast"))):
        attribute = _FLAG_LISTS[word]
        listed = statement.keyword(attribute, f"#arith.{word}", "none") if attribute in own else "none"
        given = set(listed.split(",")) - {"none"}
        if unknown := given.difference(known):
            raise NotModelled(f"it has the flag {min(unknown)!r}")
        flags |= given
    if "fast" in flags or flags.issuperset(FAST_MATH_FLAGS):
        flags = flags.difference(FAST_MATH_FLAGS) | {"fast"}
    return tuple(sorted(flags))


@parses("arith.constant")
def _parse_constant(parser: OpParser) -> Sequence[ir.Type]:
    parser.dictionary()
    start = parser.cursor.start
    value = parser.attributes.attribute()
    if isinstance(value, Tagged) and value.type is None and value.tag != "dense":
        raise NotModelled(f"its value is {value.tag}")
    if not isinstance(value, Number | Tagged) or value.type is None:
        parser.cursor.fail("expected a number or elements, with a type", start)
    parser.add({"value": value})
    return [value.type]


@parses("ub.poison")
def _parse_poison(parser: OpParser) -> Sequence[ir.Type]:
    parser.dictionary()
    if parser.cursor.accept("<"):
        parser.add({"value": parser.attributes.attribute()})
        parser.cursor.expect(">")
    return [parser.final_type()]


@parses(*SIGNATURES, *SCALAR_OPS)
def _parse_arithmetic(parser: OpParser) -> Sequence[ir.Type]:
    cursor, name = parser.cursor, parser.statement.name
    if name in PREDICATES:
        if unquoted(cursor.token) not in PREDICATES[name]:
            cursor.missing(f"a predicate ({', '.join(PREDICATES[name])})")
        parser.add({"predicate": PREDICATES[name].index(unquoted(cursor.advance()))})
        cursor.expect(",")
    names = cursor.separated(parser.name)
    _parse_flags(parser)
    parser.statement.properties = frozenset(parser.statement.attributes)
    first = parser.final_type()
    operands, results = _types(parser, first, len(names))
    parser.operands(*parser.values(names, operands))
    return results


def _parse_flags(parser: OpParser) -> None:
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
