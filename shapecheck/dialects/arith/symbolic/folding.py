"""One elementwise op on constants, for proofs. It shares no arithmetic with the NumPy account.

A float op is computed exactly and rounded once.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction

from shapecheck.dialects.arith.symbolic.integers import Arithmetic, exactly, wrap
from shapecheck.dialects.arith.symbolic.rationals import FORMATS, NAN, Real
from shapecheck.ir import ScalarType
from shapecheck.symbolic import terms as t

_ROOT_BITS = 700
"""Places after the point: the least root is 2^-537, and needs 53 more and a few to round by."""


def fold(arithmetic: Arithmetic, operands: Sequence[int]) -> int | None:
    """Numbers are encoded as in `Constant`. None if the result is unspecified. A divisor is not 0."""
    name, source, target = arithmetic.name.partition(".")[2], arithmetic.source, arithmetic.target
    if name == "bitcast":
        return _from_bits(operands[0], target)
    if source.is_float:
        result = _on_floats(name, arithmetic, operands)
    elif target.is_float:
        result = _to_float(name, arithmetic, operands[0])
    else:
        return _on_integers(name, arithmetic, operands)
    if result is None:
        return None
    typed = [*((bits, source) for bits in operands), (result, target)]
    floats = [FORMATS[type.name].decode(bits) for bits, type in typed if type.is_float]
    return result if all(_is_allowed(each, arithmetic.flags) for each in floats) else None


def _is_allowed(number: Real, flags: Sequence[str]) -> bool:
    return number.is_finite or not {"fast", "nnan" if number.is_nan else "ninf"} & set(flags)


def _width(type: ScalarType) -> int:
    return type.width or 64


def _signed(bits: int, width: int) -> int:
    return bits % (1 << width) - ((bits >> (width - 1) & 1) << width)


def _from_bits(bits: int, type: ScalarType) -> int:
    return bits % (1 << _width(type)) if type.is_float or type.width == 1 else _signed(bits, _width(type))


def _on_integers(name: str, arithmetic: Arithmetic, operands: Sequence[int]) -> int | None:
    type = arithmetic.target
    if exact := exactly(arithmetic, [t.integer(operand) for operand in operands]):
        return wrap(exact.value, type).number if exact.is_specified is t.TRUE else None
    if name in _BITWISE:
        return _BITWISE[name](*operands)
    digits = format(operands[0] % (1 << _width(type)), f"0{_width(type)}b")
    return _from_bits(_COUNTS[name](digits), type)


def _to_float(name: str, arithmetic: Arithmetic, operand: int) -> int | None:
    width = _width(arithmetic.source)
    signed = _signed(operand, width)
    if signed < 0 and "nneg" in arithmetic.flags:
        return None
    return FORMATS[arithmetic.target.name].encode(Real.of(signed if name == "sitofp" else signed % 2**width))


def _on_floats(name: str, arithmetic: Arithmetic, operands: Sequence[int]) -> int | None:
    kind, target = FORMATS[arithmetic.source.name], arithmetic.target
    numbers = [kind.decode(bits) for bits in operands]
    if name in ("negf", "absf", "copysign"):  # these keep the other bits of a NaN
        is_negative = {"negf": not numbers[0].is_negative, "absf": False}.get(name, numbers[-1].is_negative)
        return operands[0] % kind.sign + kind.sign * is_negative
    if name == "cmpf":
        return int(_compare(arithmetic.predicate, *numbers))
    if name.startswith("fpto"):
        return _to_integer(numbers[0], target, name == "fptosi")
    result = _EXACT[name](*numbers) if name in _EXACT else Real.of(_library(name, *map(float, numbers)))
    return FORMATS[target.name].encode(result)


def _compare(predicate: str, a: Real, b: Real) -> bool:
    if a.is_nan or b.is_nan:
        return predicate == "true" or predicate.startswith("u")
    outcome = "<" if a.value < b.value else ">" if a.value > b.value else "="
    return outcome in _OUTCOMES[predicate if predicate in _OUTCOMES else predicate[1:]]


def _to_integer(number: Real, type: ScalarType, is_signed: bool) -> int | None:
    if not number.is_finite:
        return None
    whole, count = math.trunc(number.value), 1 << _width(type)
    lowest = -count // 2 if is_signed else 0
    return _from_bits(whole, type) if lowest <= whole < lowest + count else None


def _remainder(a: Real, b: Real) -> Real:
    if not a.is_finite or b.is_nan or not b.size:
        return NAN
    return a if b.is_infinite else Real(a.is_negative, a.size % b.size)


def _square_root(a: Real) -> Real:
    if a.is_negative and a.size:
        return NAN
    if not a.is_finite:
        return a
    square = a.size * 4**_ROOT_BITS
    root = math.isqrt(math.floor(square))
    # Half a unit stands for the digits that are cut off: it rounds as they do.
    return Real(a.is_negative, Fraction(2 * root + (root * root != square), 2 << _ROOT_BITS))


def _whole(rounding: Callable[[Fraction | float], int]) -> Callable[[Real], Real]:
    return lambda a: Real(a.is_negative, Fraction(abs(rounding(a.value)))) if a.is_finite else a


def _extreme(choose: Callable[..., Real], skips_nan: bool) -> Callable[[Real, Real], Real]:
    def extreme(a: Real, b: Real) -> Real:
        numbers = [each for each in (a, b) if not each.is_nan]
        if len(numbers) < (1 if skips_nan else 2):
            return NAN
        return choose(numbers, key=lambda each: (each.value, not each.is_negative))

    return extreme


def _library(name: str, *numbers: float) -> float:
    """These have no exact result. As in MLIR's own folding, the C library gives the last bits."""
    x = numbers[0]
    if name == "rsqrt":
        return float(Real.of(1) / Real.of(float(_square_root(Real.of(x)))))
    try:
        return float(getattr(math, "pow" if name == "powf" else name)(*numbers))
    except OverflowError:
        pass
    except ValueError:
        if abs(x) != _POLES.get(name):
            return math.nan
    is_odd = numbers[1] % 2 == 1 if name == "powf" else name in ("sinh", "atanh")
    return math.copysign(math.inf, -1 if name.startswith("log") else x if is_odd else 1)


_POLES = {"log": 0, "log2": 0, "log10": 0, "powf": 0, "log1p": 1, "atanh": 1}
"""Python raises both at a pole and outside the domain. These are the poles, without their sign."""
_BITWISE: dict[str, Callable[..., int]] = {"andi": operator.and_, "ori": operator.or_, "xori": operator.xor}
_COUNTS: dict[str, Callable[[str], int]] = {
    "ctlz": lambda digits: len(digits) - len(digits.lstrip("0")),
    "cttz": lambda digits: len(digits) - len(digits.rstrip("0")),
    "ctpop": lambda digits: digits.count("1"),
}
_OUTCOMES = {
    **{"eq": "=", "ne": "<>", "lt": "<", "le": "<=", "gt": ">", "ge": ">="},
    **{"true": "<=>", "ord": "<=>", "false": "", "uno": ""},
}
"""Of a comparison of two numbers, those on which each predicate holds."""
_EXACT: dict[str, Callable[..., Real]] = {
    "addf": operator.add,
    "subf": operator.sub,
    "mulf": operator.mul,
    "divf": operator.truediv,
    "remf": _remainder,
    "fma": lambda a, b, c: a * b + c,
    "sqrt": _square_root,
    "extf": lambda a: a,
    "truncf": lambda a: a,
    "ceil": _whole(math.ceil),
    "floor": _whole(math.floor),
    "trunc": _whole(math.trunc),
    "roundeven": _whole(round),
    "round": _whole(lambda value: (math.floor(abs(Fraction(value)) * 2) + 1) // 2),
    "minimumf": _extreme(min, skips_nan=False),
    "maximumf": _extreme(max, skips_nan=False),
    "minnumf": _extreme(min, skips_nan=True),
    "maxnumf": _extreme(max, skips_nan=True),
}
