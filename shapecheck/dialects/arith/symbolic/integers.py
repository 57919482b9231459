"""Exact arithmetic on `iN` and `index`."""

from __future__ import annotations

import operator
from collections.abc import Callable

from msgspec import Struct

from shapecheck import ir
from shapecheck.ir import ScalarType
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

_INDEX_WIDTH = 64


class Arithmetic(Struct, frozen=True):
    """An elementwise op, apart from its operands."""

    name: str
    source: ir.ScalarType
    target: ir.ScalarType
    predicate: str = ""
    flags: tuple[str, ...] = ()


class Exact(Struct, frozen=True):
    value: Term
    is_specified: Term = t.TRUE


def _modulus(type: ScalarType) -> int:
    return 1 << (type.width or _INDEX_WIDTH)


def signed(value: Term, type: ScalarType) -> Term:
    return -value if type.width == 1 else value


def unsigned(value: Term, type: ScalarType) -> Term:
    if type.width is None:
        return t.ite(value >= 0, value, value % _modulus(type))
    return value if type.width == 1 else t.ite(value >= 0, value, value + _modulus(type))


def wrap(value: Term, type: ScalarType) -> Term:
    return value if type.is_index else _from_bits(value, type)


def _from_bits(value: Term, type: ScalarType) -> Term:
    half = 0 if type.width == 1 else _modulus(type) // 2
    return (value + half) % _modulus(type) - half


def _toward_zero(a: Term, b: Term) -> Term:
    return t.ite(t.eq(a >= 0, b > 0), a // b, -(-a // b))


def _rounded_up(a: Term, b: Term) -> Term:
    return t.ite(b > 0, t.ceildiv(a, b), -(-a // b))


_RING: dict[str, Callable[[Term, Term], Term]] = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
}

_DIVISIONS: dict[str, Callable[[Term, Term], Term]] = {
    "divsi": _toward_zero,
    "remsi": lambda a, b: a - b * _toward_zero(a, b),
    "floordivsi": operator.floordiv,
    "ceildivsi": _rounded_up,
    "divui": operator.floordiv,
    "remui": operator.mod,
    "ceildivui": t.ceildiv,
}

_RELATIONS: dict[str, Callable[[Term, Term], Term]] = {
    "eq": t.eq,
    "ne": lambda a, b: ~t.eq(a, b),
    **{name: getattr(operator, name) for name in ("lt", "le", "gt", "ge")},
}

_LOGIC: dict[str, Callable[[Term, Term], Term]] = {
    "andi": operator.and_,
    "ori": operator.or_,
    "xori": lambda a, b: ~t.eq(a, b),
}


def bit(condition: Term) -> Term:
    return t.ite(condition, t.ONE, t.ZERO)


def is_shift_amount(amount: Term, type: ScalarType) -> Term:
    return t.within(amount, type.width or _INDEX_WIDTH)


def can_divide(arithmetic: Arithmetic, operands: list[Term]) -> Term:
    """True of an op that is no division. An unspecified operand may be the one that traps."""
    name, type = arithmetic.name.partition(".")[2], arithmetic.source
    if name not in _DIVISIONS:
        return t.TRUE
    a, b = operands
    is_unsigned = name.endswith("ui")
    by_zero = t.eq(unsigned(b, type) if is_unsigned and type.is_index else b, 0)
    overflows = t.FALSE if is_unsigned or name == "remsi" else quotient_overflows(a, b, type)
    return t.specified(b) & ~by_zero & ~overflows


def quotient_overflows(a: Term, b: Term, type: ScalarType) -> Term:
    if type.is_index:
        return t.FALSE
    may_be_lowest = t.implies(t.specified(a), t.eq(signed(a, type), -_modulus(type) // 2))
    return may_be_lowest & t.eq(signed(b, type), -1)


def exactly(arithmetic: Arithmetic, operands: list[Term]) -> Exact | None:
    """None for the ops that linear arithmetic cannot express, such as bitwise ones and those on floats."""
    if not all(type.is_index or type.is_integer for type in (arithmetic.source, arithmetic.target)):
        return None
    name, type = arithmetic.name.partition(".")[2], arithmetic.source
    flags = arithmetic.flags
    view = unsigned if name.endswith("ui") or arithmetic.predicate.startswith("u") else signed
    if len(operands) == 1:
        return _unary(name, arithmetic, operands[0], view)
    a, b = (view(operand, type) for operand in operands)
    if name == "cmpi":
        return Exact(bit(_RELATIONS[arithmetic.predicate[-2:]](a, b)))
    if name in _LOGIC and type.width == 1:
        return Exact(bit(_LOGIC[name](*(t.eq(operand, 1) for operand in operands))))
    if name in _RING:
        return _wrapping(_RING[name], operands, type, flags)
    if name.startswith(("min", "max")):
        if view is signed and type.is_index:
            return Exact((t.minimum if name == "minsi" else t.maximum)(a, b))
        return Exact(t.ite(a <= b if name.startswith("min") else a >= b, *operands))

    def divided(function: Callable[[Term, Term], Term]) -> Term:
        if view is signed:
            return wrap(function(a, b), type)
        wrapped = _from_bits(function(a, b), type)
        if not type.is_index:
            return wrapped
        return t.ite(t.all_of(each >= 0 for each in operands), function(*operands), wrapped)

    if name in _DIVISIONS:
        return Exact(divided(_DIVISIONS[name]), t.eq(a % b, 0) if "exact" in flags else t.TRUE)
    amount = unsigned(operands[1], type).number
    if not name.startswith("sh") or amount is None:
        return None
    if 1 << min(amount, 1 << 16) >= _modulus(type):
        return Exact(t.ZERO, t.FALSE)
    scale = 1 << amount
    if name == "shli":
        return _wrapping(lambda value, _: value * scale, operands, type, flags)
    return Exact(divided(lambda value, _: value // scale), t.eq(a % scale, 0) if "exact" in flags else t.TRUE)


def _wrapping(
    function: Callable[[Term, Term], Term], operands: list[Term], type: ScalarType, flags: tuple[str, ...]
) -> Exact:
    result = wrap(function(*operands), type)
    views = [view for flag, view in (("nsw", signed), ("nuw", unsigned)) if flag in flags]
    fits = (t.eq(function(*(view(each, type) for each in operands)), view(result, type)) for view in views)
    return Exact(result, t.all_of(fits))


def _unary(
    name: str, arithmetic: Arithmetic, a: Term, view: Callable[[Term, ScalarType], Term]
) -> Exact | None:
    source, target = arithmetic.source, arithmetic.target
    if name == "absi":
        return Exact(wrap(t.maximum(a, -a), source))
    if not name.startswith(("ext", "trunc", "index_cast")):
        return None
    value = view(a, source)
    always_fits = view is signed and target.is_index and _modulus(source) <= _modulus(target)
    if _modulus(target) <= _modulus(source) and not always_fits:
        value = _from_bits(value, target)
    views = [each for flag, each in (("nsw", signed), ("nuw", unsigned)) if flag in arithmetic.flags]
    promises = [t.eq(each(a, source), each(value, target)) for each in views]
    if "nneg" in arithmetic.flags:
        promises.append(signed(a, source) >= 0)
    return Exact(value, t.all_of(promises))
