"""What a user's assumptions say, as terms."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.ir.assumptions import Formula, Quantity
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.tensors import VSCALE, Value, shape_of
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

_OPERATORS: dict[str, Callable[..., Term]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "min": t.minimum,
    "max": t.maximum,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": t.eq,
    "!=": lambda left, right: ~t.eq(left, right),
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.invert,
}
_EXPONENT_BITS = {"f16": 5, "bf16": 8, "f32": 8, "f64": 11}


def term_of(formula: Formula, arguments: Sequence[Value]) -> Term:
    if isinstance(formula, int):
        return t.integer(formula)
    if not isinstance(formula, Quantity):
        return _OPERATORS[formula.operator](*(term_of(each, arguments) for each in formula.operands))
    if formula.argument is None:
        return VSCALE
    value = arguments[formula.argument]
    return value.at(Vec.of(())) if formula.axis is None else shape_of(value).at(formula.axis)


def finite(contents: Function, element: ir.ScalarType) -> Function:
    """Under another name, since what is known of a function goes with its name."""
    assert element.width
    sign = 1 << (element.width - 1)
    infinity = sign - (sign >> _EXPONENT_BITS[element.name])
    name = f"{contents.name}.finite.{element}"
    return replace(contents, name=name, is_finite=True, fact=lambda call: call % sign < infinity)
