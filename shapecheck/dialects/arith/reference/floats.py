"""Arithmetic on floats: computed in double precision, then rounded to the type.

For the basic operations a double has enough spare bits that rounding twice equals rounding once.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

from shapecheck.concrete.arrays import np, numpy_function
from shapecheck.concrete.leeway import Leeway
from shapecheck.concrete.numbers import decode_float, encode_float, sign_bit
from shapecheck.dialects.arith.reference.integers import RELATIONS
from shapecheck.ir import ScalarType


def _round_half_away(x: float) -> float:
    fraction, whole = math.modf(x)
    return whole + math.copysign(1, x) if abs(fraction) >= 0.5 else whole


def _extreme(choose: Callable[..., float], skips_nan: bool) -> Callable[[float, float], float]:
    def extreme(a: float, b: float) -> float:
        if math.isnan(a) or math.isnan(b):
            return (b if math.isnan(a) else a) if skips_nan else math.nan
        return choose(a, b, key=lambda x: (x, math.copysign(1, x)))

    return extreme


_EXACT: dict[str, Callable[..., float]] = {
    "remf": numpy_function("fmod"),
    "minimumf": _extreme(min, skips_nan=False),
    "maximumf": _extreme(max, skips_nan=False),
    "minnumf": _extreme(min, skips_nan=True),
    "maxnumf": _extreme(max, skips_nan=True),
    "ceil": numpy_function("ceil"),
    "floor": numpy_function("floor"),
    "trunc": numpy_function("trunc"),
    "round": _round_half_away,
    "roundeven": numpy_function("rint"),
    "extf": float,
}
_ROUNDED: dict[str, Callable[..., float]] = {
    "addf": float.__add__,
    "subf": float.__sub__,
    "mulf": float.__mul__,
    "divf": numpy_function("divide"),
    "sqrt": numpy_function("sqrt"),
    "truncf": float,
}
_LIBRARY: dict[str, Callable[..., float]] = {
    **{name: numpy_function(name) for name in ("exp", "exp2", "expm1", "log", "log2", "log10", "log1p")},
    **{name: numpy_function(name) for name in ("cbrt", "sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{name: numpy_function(name) for name in ("asin", "acos", "atan", "asinh", "acosh", "atanh", "atan2")},
    "rsqrt": lambda x: np.divide(1, np.sqrt(x)),
    "erf": math.erf,
    "erfc": math.erfc,
    # np.power takes a square root for 0.5, which is wrong at -0 and -inf.
    "powf": numpy_function("float_power"),
}
_FUNCTIONS = _EXACT | _ROUNDED | _LIBRARY

LIBRARY_OPS = frozenset(f"math.{name}" for name in _LIBRARY)
_ROUNDING_OPS = LIBRARY_OPS | {"math.sqrt", "math.fma"} | {f"arith.{name}" for name in _ROUNDED}


def compute(name: str, operands: Sequence[int], source: ScalarType, target: ScalarType) -> int:
    sign = sign_bit(source)
    match name:
        case "negf":
            return operands[0] ^ sign
        case "absf":
            return operands[0] & ~sign
        case "copysign":
            return operands[0] & ~sign | operands[1] & sign
    numbers = [decode_float(bits, source) for bits in operands]
    with np.errstate(all="ignore"):
        return encode_float(_fma(*numbers) if name == "fma" else float(_FUNCTIONS[name](*numbers)), target)


def _fma(a: float, b: float, c: float) -> float | Fraction:
    if not (math.isfinite(a) and math.isfinite(b)):
        return a * b + c
    if not math.isfinite(c):
        return c
    # A fraction has no signed zero.
    return Fraction(a) * Fraction(b) + Fraction(c) or a * b + c


def compare(predicate: str, a: float, b: float) -> int:
    if predicate in ("true", "false"):
        return int(predicate == "true")
    if math.isnan(a) or math.isnan(b):
        return int(predicate.startswith("u"))
    if predicate in ("ord", "uno"):
        return int(predicate == "ord")
    return int(RELATIONS[predicate[1:]](a, b))


_LEEWAYS = {
    Leeway.ROUNDS: _ROUNDING_OPS,
    Leeway.APPROXIMATES: LIBRARY_OPS,
    Leeway.EITHER_ZERO: {"arith.minnumf", "arith.maxnumf"},
    Leeway.KEEPS_NAN: {"arith.negf", "math.absf", "math.copysign", "arith.select", "arith.bitcast"},
    Leeway.SHOWS_NAN: {"arith.bitcast", "math.copysign"},
}


@cache
def leeway_by_name(name: str) -> Leeway:
    return Leeway(sum(leeway.value for leeway, names in _LEEWAYS.items() if name in names))
