"""Builds constants, and the arith, math and affine ops."""

from __future__ import annotations

from typing import Literal

from shapecheck import ir
from shapecheck.ir.arithmetic import SIGNATURES
from shapecheck.mlir.reading.attributes import BLOB, Number, Tagged
from shapecheck.mlir.reading.dense import dense_value
from shapecheck.mlir.reading.numbers import bit_width, encode
from shapecheck.mlir.reading.opaque import SCALAR_OPS, opaque
from shapecheck.mlir.reading.statement import (
    Builder,
    NotModelled,
    Rejected,
    Statement,
    as_map,
    index,
    indices,
)
from shapecheck.mlir.vocabulary import CURRENT_NAMES, FAST_MATH_FLAGS, OVERFLOW_FLAGS, PREDICATES, UNIT_FLAGS

_AFFINE_KINDS: dict[str, Literal["apply", "min", "max"]] = {
    "affine.apply": "apply",
    "affine.min": "min",
    "affine.max": "max",
}
_FLAGGED_OPS = {
    "overflowFlags": {f"arith.{name}" for name in ("addi", "subi", "muli", "shli", "trunci")},
    "isExact": {f"arith.{name}" for name in ("divsi", "divui", "shrsi", "shrui")},
    "nonNeg": {f"arith.{name}" for name in ("extui", "uitofp", "index_castui")},
    "fastmath": {
        name for name, each in SIGNATURES.items() if each.operands == "float" and each.result != "integer"
    }
    | {name for name in SCALAR_OPS if not name.startswith("arith.") and name != "math.ipowi"},
}


def _constant(statement: Statement) -> ir.Op:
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
        return ir.Constant(value=dense_value(value))
    if not isinstance(result.type, ir.ScalarType):
        raise Rejected(f"a number cannot have the type {result.type}; write dense<{value.text}>")
    return ir.Constant(value=encode(value.text, result.type))


def _poison(statement: Statement) -> ir.Op:
    statement.exactly(0)
    statement.result()
    if statement.attributes.pop("value", Tagged("#ub.poison")) != Tagged("#ub.poison"):
        raise NotModelled("it is poison of a special kind")
    return ir.Poison()


def _arithmetic(statement: Statement) -> ir.Op:
    name = CURRENT_NAMES.get(statement.name, statement.name)
    flags = _flags(statement)
    predicate = None
    if name in PREDICATES:
        number = statement.integer("predicate")
        if number not in range(len(PREDICATES[name])):
            raise Rejected(f"there is no predicate {number}")
        predicate = PREDICATES[name][number]
    rounding = statement.integer("roundingmode") if "roundingmode" in statement.attributes else None
    if name in SIGNATURES:
        values = (*statement.exactly(SIGNATURES[name].arity), statement.result())
        has_arithmetic = all(value.element_type.width or value.element_type.is_index for value in values)
        if rounding is None and (has_arithmetic or name == "arith.select"):
            return ir.Elementwise(spelling=name, operands=values[:-1], predicate=predicate, flags=flags)
    statement.leading(1)
    return opaque(statement, flags=flags, predicate=predicate, rounding=rounding)


def _flags(statement: Statement) -> tuple[str, ...]:
    """On another op than its own, the attribute of a flag is left unread: to MLIR it means nothing."""
    name = CURRENT_NAMES.get(statement.name, statement.name)
    own = [attribute for attribute, ops in _FLAGGED_OPS.items() if name in ops]
    flags = {word for word, attribute in UNIT_FLAGS.items() if attribute in own and statement.flag(attribute)}
    for attribute, known in (("overflowFlags", OVERFLOW_FLAGS), ("fastmath", (*FAST_MATH_FLAGS, "fast"))):
        given = set(statement.keyword(attribute, "none").split(",")) - {"none"} if attribute in own else set()
        if unknown := given.difference(known):
            raise NotModelled(f"it has the flag {min(unknown)!r}")
        flags |= given
    if "fast" in flags or flags.issuperset(FAST_MATH_FLAGS):
        flags = flags.difference(FAST_MATH_FLAGS) | {"fast"}
    return tuple(sorted(flags))


def _affine(statement: Statement) -> ir.Op:
    index(statement.result())
    map_ = as_map(statement.required("map"), "map")
    return ir.Affine(kind=_AFFINE_KINDS[statement.name], map=map_, operands=indices(statement.operands))


def _linearize(statement: Statement) -> ir.Op:
    index(statement.result())
    coordinates, basis = statement.segments(2)
    return ir.Linearize(
        indices=indices(coordinates),
        basis=statement.mixed("static_basis", basis),
        disjoint=statement.flag("disjoint"),
    )


def _delinearize(statement: Statement) -> ir.Op:
    indices(statement.results)
    (linear,), sizes = statement.leading(1)
    basis = (
        statement.mixed("static_basis", sizes) if "static_basis" in statement.attributes else indices(sizes)
    )
    return ir.Delinearize(index=index(linear), basis=basis)


BUILDERS: dict[str, Builder] = {
    **dict.fromkeys([*SIGNATURES, *SCALAR_OPS], _arithmetic),
    **dict.fromkeys(_AFFINE_KINDS, _affine),
    "arith.constant": _constant,
    "ub.poison": _poison,
    "affine.linearize_index": _linearize,
    "affine.delinearize_index": _delinearize,
}
