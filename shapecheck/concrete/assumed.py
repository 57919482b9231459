"""Checks one input against a user's assumptions."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence

from shapecheck.concrete.numbers import decode_float
from shapecheck.concrete.stops import Undefined
from shapecheck.ir import Function, Inputs, ScalarType, TensorInput
from shapecheck.ir.assumptions import Formula, Quantity

_OPERATORS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": lambda left, right: right and left // right,
    "%": lambda left, right: left % right if right else left,
    "min": min,
    "max": max,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
}


def require_assumptions(function: Function, inputs: Inputs, arguments: Sequence[object]) -> None:
    """`arguments` has the number that each scalar was given. The elements that are left free are finite."""

    def number(formula: Formula) -> int:
        if isinstance(formula, int):
            return formula
        if not isinstance(formula, Quantity):
            return _OPERATORS[formula.operator](*map(number, formula.operands))
        if formula.argument is None:
            return function.vscale_in(inputs)
        given, held = inputs[formula.argument], arguments[formula.argument]
        if isinstance(given, TensorInput) and formula.axis is not None:
            return given.shape[formula.axis]
        assert isinstance(held, int)
        return held

    for text, formula in function.assumptions.conditions:
        if not number(formula):
            raise Undefined(f"the input breaks the assumption {text}")
    for position, (argument, given) in enumerate(zip(function.arguments, inputs)):
        if not function.assumptions.is_finite(position):
            continue
        type = getattr(argument.type, "element", argument.type)
        cells = given.elements.values() if isinstance(given, TensorInput) else [given or 0]
        if not (isinstance(type, ScalarType) and type.is_float):
            continue
        if not all(math.isfinite(decode_float(cell, type)) for cell in cells):
            raise Undefined(f"%{argument.name} is assumed to be finite")
