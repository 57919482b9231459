"""The arithmetic that a counterexample has in the place of an unknown payload."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.concrete.numbers import encode_float, wrap
from shapecheck.dialects.arith.op import Constant, Elementwise
from shapecheck.dialects.arith.signatures import conversion
from shapecheck.rules.fields import Writer

_I32 = ir.ScalarType("i32")
_DIVIDEND = 100


def write_stand_in(
    writer: Writer,
    type: ir.ScalarType,
    number: int,
    operands: Sequence[ir.Value],
    divisors: Sequence[ir.Value],
) -> ir.Value:
    """A polynomial in which the order of the operands shows, and that of the points of a reduction.

    Each payload's `number` gives it another. It divides by the `divisors`, so that a 0 there traps.
    """
    add, multiply = ("arith.addf", "arith.mulf") if type.is_float else ("arith.addi", "arith.muli")
    terms = [*reversed(operands), *(_quotient(writer, each) for each in divisors)]
    terms = [_converted(writer, each, type) for each in terms]
    total, *rest = terms if len(terms) > 1 else [*terms, _constant(writer, 1, type)]
    factor = _constant(writer, number + 2, type)
    for term in rest:
        total = _apply(writer, add, type, _apply(writer, multiply, type, total, factor), term)
    return total


def _apply(writer: Writer, name: str, type: ir.ScalarType, *operands: ir.Value) -> ir.Value:
    return writer.emit(Elementwise, type, "", spelling=name, operands=operands)


def _constant(writer: Writer, number: int, type: ir.ScalarType) -> ir.Value:
    bits = encode_float(number, type) if type.is_float else wrap(number, type)
    return writer.emit(Constant, type, "k", value=bits)


def _converted(writer: Writer, value: ir.Value, type: ir.ScalarType) -> ir.Value:
    if value.type == type:
        return value
    if name := conversion(value.element_type, type):
        return _apply(writer, name, type, value)
    return _converted(writer, _converted(writer, value, _I32), type)


def _quotient(writer: Writer, divisor: ir.Value) -> ir.Value:
    type = divisor.element_type
    if type.is_float:
        type = ir.ScalarType(f"i{type.width}")
        divisor = _apply(writer, "arith.bitcast", type, divisor)
    return _apply(writer, "arith.divui", type, _constant(writer, _DIVIDEND, type), divisor)
