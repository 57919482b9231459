"""Numbers, encoded as in `Constant`."""

from __future__ import annotations

import math
import re
import struct
from fractions import Fraction

from shapecheck.concrete.stops import IndexOverflow
from shapecheck.ir import ScalarType

Cell = int | None
"""An encoded number; None where it is unspecified."""

INDEX_WIDTH = 64
FRACTION_BITS = {"f16": 10, "bf16": 7, "f32": 23, "f64": 52}
_PACKINGS = {"f16": struct.Struct("<e"), "f32": struct.Struct("<f"), "f64": struct.Struct("<d")}


def bit_width(type: ScalarType) -> int:
    """That of a pointer for `index`, and for a type whose name does not tell."""
    if type.width is not None:
        return type.width
    small_float = re.match(r"f(\d+)", type.name)
    return int(small_float[1]) if small_float else INDEX_WIDTH


def as_unsigned(number: int, width: int) -> int:
    return number & ((1 << width) - 1)


def as_signed(number: int, width: int) -> int:
    half = 1 << (width - 1)
    return number if -half <= number < half else as_unsigned(number + half, width) - half


def wrap(number: int, type: ScalarType) -> int:
    """The encoding that has the low bits of `number`."""
    if type.is_integer and type.width != 1:
        return as_signed(number, bit_width(type))
    if type.is_index:
        return bounded_index(number)
    if type.name.startswith("complex"):
        return number
    return as_unsigned(number, bit_width(type))


def sign_bit(type: ScalarType) -> int:
    return 1 << (bit_width(type) - 1)


def infinity_bits(type: ScalarType) -> int:
    return sign_bit(type) - (1 << FRACTION_BITS[type.name])


def is_nan(bits: int, type: ScalarType) -> bool:
    return type.is_float and bits & ~sign_bit(type) > infinity_bits(type)


def decode_float(bits: int, type: ScalarType) -> float:
    name, bits = ("f32", bits << 16) if type.name == "bf16" else (type.name, bits)
    packing = _PACKINGS[name]
    number: float = packing.unpack(bits.to_bytes(packing.size, "little"))[0]
    return number


def encode_float(number: float | Fraction, type: ScalarType) -> int:
    """Rounds once, to nearest even. Every NaN becomes the same quiet one."""
    if not isinstance(number, float):
        return _round(Fraction(number), type)
    if math.isnan(number):
        return infinity_bits(type) | 1 << (FRACTION_BITS[type.name] - 1)
    if type.name in _PACKINGS and abs(number) <= _PACKABLE[type.name]:
        return int.from_bytes(_PACKINGS[type.name].pack(number), "little")
    magnitude = infinity_bits(type) if math.isinf(number) else _round(Fraction(abs(number)), type)
    return magnitude | (sign_bit(type) if math.copysign(1, number) < 0 else 0)


_PACKABLE = {"f16": 65504.0, "f32": 3e38, "f64": math.inf}
"""Past a format's range, `struct` raises."""


def _round(number: Fraction, type: ScalarType) -> int:
    if number <= 0:
        return sign_bit(type) | _round(-number, type) if number else 0
    fraction_bits = FRACTION_BITS[type.name]
    lowest_exponent = 1 - (infinity_bits(type) >> (fraction_bits + 1))
    exponent = number.numerator.bit_length() - number.denominator.bit_length()
    exponent = max(exponent - (number < Fraction(2) ** exponent), lowest_exponent)
    significand = round(number * Fraction(2) ** (fraction_bits - exponent))
    # The leading bit of the significand carries into the exponent field, and so does rounding up.
    return min(((exponent - lowest_exponent) << fraction_bits) + significand, infinity_bits(type))


def step_float(bits: int, steps: int, type: ScalarType) -> int:
    """The finite float that many places further up the number line. Infinities and NaNs stay."""
    magnitude = bits & ~sign_bit(type)
    if magnitude >= infinity_bits(type):
        return bits
    place = (magnitude if magnitude == bits else -magnitude) + steps
    return min(abs(place), infinity_bits(type) - 1) | (sign_bit(type) if place < 0 else 0)


def cell_text(cell: Cell, type: ScalarType) -> str:
    return "unspecified" if cell is None else number_text(cell, type)


def number_text(number: int, type: ScalarType) -> str:
    """Short, yet different for different numbers other than NaNs."""
    if not type.is_float:
        return str(as_unsigned(number, bit_width(type)) if type.name.startswith("ui") else number)
    value = decode_float(number, type)
    if not math.isfinite(value):
        return str(value)
    if value.is_integer() and abs(value) < 1e9:
        return f"{value:.0f}"
    candidates = (f"{value:.{digits}g}" for digits in range(1, 18))
    return next(text for text in candidates if encode_float(float(text), type) == number)


def ceildiv(a: int, b: int) -> int:
    return -(-a // b)


def bounded_index(index: int) -> int:
    """A run that needs a wider one shows nothing about compiled code."""
    if not -(2**63) <= index < 2**63:
        raise IndexOverflow("an index does not fit in 64 bits")
    return index
