"""For hunting from a test input: the scalar ops that other families put into their bodies."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.arith.op import Elementwise

_I32 = ir.ScalarType("i32")


def _op(name: str, type: ir.Type, *operands: ir.Value) -> ir.Op:
    return Elementwise(spelling=f"arith.{name}", operands=operands, results=(ir.Value(type),))


def number_from(index: ir.Value, type: ir.ScalarType) -> tuple[ir.Op, ...]:
    """The last gives the index as an element. There are none if the type has no arithmetic."""
    if type.is_float:
        integer = _op("index_cast", _I32, index)
        return integer, _op("sitofp", type, integer.result)
    return (_op("index_cast", type, index),) * type.is_integer


def sum_of(one: ir.Value, other: ir.Value) -> ir.Op:
    return _op("addf" if one.element_type.is_float else "addi", one.type, one, other)
