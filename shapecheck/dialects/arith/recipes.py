"""For random programs: constants and the elementwise ops of arith and math."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.concrete.numbers import bit_width
from shapecheck.concrete.tensors import points
from shapecheck.dialects.arith.op import Constant, Elementwise, Poison
from shapecheck.dialects.arith.reference.floats import LIBRARY_OPS
from shapecheck.dialects.arith.reference.integers import DIVISIONS
from shapecheck.dialects.arith.signatures import (
    FAST_MATH_FLAGS,
    OVERFLOW_FLAGS,
    PREDICATES,
    SIGNATURES,
    conversion,
)
from shapecheck.dialects.draft import Draft, recipe, result
from shapecheck.ir import I1, INDEX, ScalarType, TensorInput, TensorType, Value

_INTRODUCED = {
    **dict.fromkeys(("arith.minnumf", "arith.maxnumf"), 18),
    **{f"math.{name}": 18 for name in ("asin", "acos", "sinh", "cosh", "asinh", "acosh", "atanh")},
    "math.erfc": 21,
}

_FLAGS = {
    **dict.fromkeys(("arith.addi", "arith.subi", "arith.muli", "arith.shli"), (OVERFLOW_FLAGS, 19)),
    **dict.fromkeys(("arith.divsi", "arith.divui", "arith.shrsi", "arith.shrui"), (("exact",), 22)),
}
"""The flags of an op, and the first release that has them."""


def _names(draft: Draft, element: ScalarType) -> list[str]:
    """Of the exact ops that keep the type."""
    return [
        name
        for name, signature in SIGNATURES.items()
        if (signature.operands, signature.result) == ("float" if element.is_float else "integer", "same")
        and name not in LIBRARY_OPS
        and _INTRODUCED.get(name, 0) <= draft.llvm
    ]


def _retyped(type: ir.Type, element: ScalarType) -> ir.Type:
    return replace(type, element=element) if isinstance(type, TensorType) else element


def apply(draft: Draft, name: str, *operands: Value, element: ScalarType | None = None) -> Value:
    """Adds an elementwise op. A comparison gets a random predicate."""
    type = _retyped(operands[-1].type, element or operands[-1].element_type)
    predicate = draft.pick(PREDICATES[name]) if name in PREDICATES else None
    return draft.emit(
        Elementwise(spelling=name, operands=operands, predicate=predicate, results=result(type))
    )


def _holding(draft: Draft, like: Value, numbers: Sequence[int]) -> Value:
    """A new operand whose every element is one of `numbers`."""
    if not isinstance(like.type, TensorType):
        return draft.known(draft.pick(numbers), like.element_type)
    shape = draft.shape(like)
    return draft.argument(like.type, TensorInput(shape, {at: draft.pick(numbers) for at in points(shape)}))


def _operate(draft: Draft, first: Value, peer: Callable[[], Value]) -> Value:
    element = first.element_type
    if draft.chance(0.15):
        condition = apply(
            draft, "arith.cmpf" if element.is_float else "arith.cmpi", first, peer(), element=I1
        )
        condition = condition if draft.chance(0.8) else draft.scalar(I1)
        return apply(draft, "arith.select", condition, first, peer())
    name = draft.pick(_names(draft, element))
    others = [peer() for _ in range(SIGNATURES[name].arity - 1)]
    if name.removeprefix("arith.") in DIVISIONS:
        others = [_holding(draft, first, (-7, -2, 1, 2, 3, 4))]
    elif name.startswith("arith.sh") and draft.chance(0.9):
        others = [_holding(draft, first, (0, 1, 2, 3, bit_width(element) - 1))]
    choices, since = _FLAGS.get(name, ((), 0))
    flags = tuple(flag for flag in choices if since <= draft.llvm and draft.chance(0.15))
    return draft.emit(
        Elementwise(spelling=name, operands=(first, *others), flags=flags, results=result(first.type))
    )


def convert(draft: Draft, value: Value, target: ScalarType) -> Value:
    source = value.element_type
    if source == target:
        return value
    if source.width == target.width and (source.is_float == target.is_float or draft.chance(0.3)):
        return apply(draft, "arith.bitcast", value, element=target)
    if source.is_index and draft.chance(0.2):
        return convert(draft, apply(draft, "arith.index_castui", value, element=ScalarType("i32")), target)
    name = conversion(source, target, unsigned=draft.chance(0.3))
    if name is None:
        return convert(draft, convert(draft, value, ScalarType("i64")), target)
    return apply(draft, name, value, element=target)


def expression(draft: Draft, leaves: Sequence[Value], element: ScalarType) -> Value:
    """A scalar computed from some of `leaves`, which may be of any type."""

    def leaf() -> Value:
        return convert(draft, draft.pick(leaves), element) if leaves else draft.scalar(element)

    value = leaf()
    for _ in range(draft.between(0, 2)):
        value = _operate(draft, value, lambda: leaf() if draft.chance(0.7) else draft.scalar(element))
    return value


def _operand(draft: Draft) -> Value:
    return draft.tensor() if draft.chance(0.7) else draft.scalar(draft.element)


def _peer(draft: Draft, like: Value) -> Value:
    if isinstance(like.type, TensorType):
        return draft.shaped(draft.shape(like), like.type.element, like.type.shape)
    return draft.scalar(like.element_type)


@recipe()
def elementwise(draft: Draft) -> Value:
    first, target = _operand(draft), draft.pick(draft.elements)
    if target != first.element_type and draft.chance(0.3):
        value = convert(draft, first, target)
    else:
        value = _operate(draft, first, lambda: _peer(draft, first))
    return draft.offer(value, draft.scope.shapes.get(first, ()))


@recipe()
def inexact_math(draft: Draft) -> Value:
    """An op whose last bits depend on the math library, or that has fast-math flags."""
    operand = _operand(draft)
    shape = draft.scope.shapes.get(operand, ())
    first = operand if operand.element_type.is_float else draft.offer(convert(draft, operand, ir.F32), shape)
    if draft.chance(0.7):
        name = draft.pick(sorted(each for each in LIBRARY_OPS if _INTRODUCED.get(each, 0) <= draft.llvm))
        flags: tuple[str, ...] = ()
    else:
        name = draft.pick(("arith.addf", "arith.mulf", "arith.divf"))
        flags = (draft.pick((*FAST_MATH_FLAGS, "fast")),)
    operands = (first, *(_peer(draft, first) for _ in range(SIGNATURES[name].arity - 1)))
    return draft.add(
        Elementwise(spelling=name, operands=operands, flags=flags, results=result(first.type)), shape
    )


@recipe()
def index_arithmetic(draft: Draft) -> Value:
    name = draft.pick([name for name in _names(draft, INDEX) if name.startswith("arith.")])
    is_shift, is_division = name.startswith("arith.sh"), name.removeprefix("arith.") in DIVISIONS
    right = draft.between(0 if is_shift else -4, 6) or int(is_division)
    return apply(draft, name, draft.index(draft.between(-9, 20)), draft.index(right))


@recipe()
def constant(draft: Draft) -> Value:
    shape, element = draft.new_shape(), draft.element
    cells = tuple(draft.number(element) for _ in range(math.prod(shape)))
    value = cells if len(cells) > 1 and draft.chance(0.7) else draft.number(element)
    return draft.add(Constant(value=value, results=result(TensorType(shape, element))), shape)


@recipe(since=18)
def poison(draft: Draft) -> Value:
    shape = draft.new_shape()
    type = draft.element if draft.chance(0.6) else TensorType(shape, draft.element)
    return draft.add(Poison(results=result(type)), shape)
