"""Arithmetic on `iN` and `index`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence

from shapecheck.concrete.numbers import Cell, as_signed, as_unsigned, bit_width, ceildiv, wrap
from shapecheck.concrete.stops import Undefined
from shapecheck.ir import ScalarType

_Binary = Callable[[int, int], int]


def _toward_zero(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


_RING: dict[str, _Binary] = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "andi": operator.and_,
    "ori": operator.or_,
    "xori": operator.xor,
}

_SIGNED_DIVISIONS: dict[str, _Binary] = {
    "divsi": _toward_zero,
    "remsi": lambda a, b: a - b * _toward_zero(a, b),
    "floordivsi": operator.floordiv,
    "ceildivsi": ceildiv,
}

_UNSIGNED_DIVISIONS: dict[str, _Binary] = {
    "divui": operator.floordiv,
    "remui": operator.mod,
    "ceildivui": ceildiv,
}
DIVISIONS = frozenset(_SIGNED_DIVISIONS | _UNSIGNED_DIVISIONS)


RELATIONS: dict[str, Callable[[float, float], bool]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}


def signed(number: int, type: ScalarType) -> int:
    return -number if type.width == 1 else number


def unsigned(number: int, type: ScalarType) -> int:
    return number if type.is_index and number >= 0 else as_unsigned(number, bit_width(type))


def _from_unsigned(number: int, type: ScalarType) -> int:
    return wrap(as_signed(number, bit_width(type)), type)


def compare(predicate: str, a: int, b: int, type: ScalarType) -> int:
    view = unsigned if predicate.startswith("u") else signed
    return int(RELATIONS[predicate[-2:]](view(a, type), view(b, type)))


def unary(name: str, a: int, type: ScalarType) -> int:
    width = bit_width(type)
    bits = as_unsigned(a, width)
    match name:
        case "absi":
            return wrap(abs(a), type)
        case "ctlz":
            return wrap(width - bits.bit_length(), type)
        case "cttz":
            return wrap((bits & -bits).bit_length() - 1 if bits else width, type)
        case _:
            return wrap(bits.bit_count(), type)


def binary(name: str, a: int, b: int, type: ScalarType, flags: Sequence[str]) -> Cell:
    """A division has passed `require_divisible`."""
    if name in _RING:
        return _wrapping(_RING[name], a, b, type, flags)
    if name in DIVISIONS:
        return _divide(name, a, b, type, flags)
    if name.startswith("sh"):
        return _shift(name, a, unsigned(b, type), type, flags)
    view = unsigned if name.endswith("ui") else signed
    return (min if name.startswith("min") else max)(a, b, key=lambda number: view(number, type))


def _wrapping(function: _Binary, a: int, b: int, type: ScalarType, flags: Sequence[str]) -> Cell:
    result = wrap(function(a, b), type)
    for flag, view in (("nsw", signed), ("nuw", unsigned)):
        if flag in flags and function(view(a, type), view(b, type)) != view(result, type):
            return None
    return result


def require_divisible(name: str, a: Cell, b: Cell, type: ScalarType) -> None:
    if b is None:
        raise Undefined("the divisor is unspecified, and so may be 0")
    if b == 0:
        raise Undefined("the divisor is 0")
    if name in _SIGNED_DIVISIONS and name != "remsi" and (overflow := quotient_overflow(a, b, type)):
        raise Undefined(overflow)


def quotient_overflow(a: Cell, b: Cell, type: ScalarType) -> str | None:
    """In words, if the signed quotient may not fit."""
    if type.is_index or b is None or signed(b, type) != -1:
        return None
    if a is None:
        return f"dividing an unspecified {type} by -1 may overflow"
    lowest = -(1 << (bit_width(type) - 1))
    return f"dividing {lowest} by -1 overflows {type}" if signed(a, type) == lowest else None


def _divide(name: str, a: int, b: int, type: ScalarType, flags: Sequence[str]) -> Cell:
    if name in _UNSIGNED_DIVISIONS:
        a, b = unsigned(a, type), unsigned(b, type)
        result = _from_unsigned(_UNSIGNED_DIVISIONS[name](a, b), type)
    else:
        a, b = signed(a, type), signed(b, type)
        result = wrap(_SIGNED_DIVISIONS[name](a, b), type)
    return None if "exact" in flags and a % b else result


def _shift(name: str, a: int, amount: int, type: ScalarType, flags: Sequence[str]) -> Cell:
    if amount >= bit_width(type):
        return None
    if name == "shli":
        return _wrapping(lambda number, _: number << amount, a, 0, type, flags)
    if "exact" in flags and a % (1 << amount):
        return None
    if name == "shrsi" or (type.is_index and a >= 0):
        return wrap(signed(a, type) >> amount, type)
    return _from_unsigned(unsigned(a, type) >> amount, type)


def resize(name: str, a: int, source: ScalarType, target: ScalarType, flags: Sequence[str]) -> Cell:
    """An extension, a truncation or an index cast."""
    if "nneg" in flags and signed(a, source) < 0:
        return None
    result = _from_unsigned((unsigned if name.endswith("ui") else signed)(a, source), target)
    for flag, view in (("nsw", signed), ("nuw", unsigned)):
        if flag in flags and view(a, source) != view(result, target):
            return None
    return result
