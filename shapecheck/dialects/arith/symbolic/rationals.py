"""Floats as exact rationals, for folding constants. The NumPy account has its own."""

from __future__ import annotations

import math
from fractions import Fraction

from msgspec import Struct

Size = Fraction | float
"""Not negative. A `float` only for an infinity or a NaN."""


class Real(Struct, frozen=True):
    """The sign stands apart, since a zero has one."""

    is_negative: bool
    size: Size

    @staticmethod
    def of(number: Fraction | int | float) -> Real:
        if not isinstance(number, float):
            return Real(number < 0, abs(Fraction(number)))
        size = abs(number)
        return Real(math.copysign(1, number) < 0, Fraction(size) if math.isfinite(size) else size)

    @property
    def value(self) -> Fraction | float:
        return -self.size if self.is_negative else self.size

    @property
    def is_finite(self) -> bool:
        return isinstance(self.size, Fraction)

    @property
    def is_infinite(self) -> bool:
        return self.size == math.inf

    @property
    def is_nan(self) -> bool:
        return not (self.is_finite or self.is_infinite)

    def __float__(self) -> float:
        return math.copysign(self.size, -1 if self.is_negative else 1)

    def __neg__(self) -> Real:
        return Real(not self.is_negative, self.size)

    def __add__(self, other: Real) -> Real:
        if not (self.is_finite and other.is_finite):
            return Real.of(sum(float(each) for each in (self, other) if not each.is_finite))
        total = self.value + other.value
        return Real.of(total) if total else Real(self.is_negative and other.is_negative, Fraction(0))

    def __sub__(self, other: Real) -> Real:
        return self + -other

    def __mul__(self, other: Real) -> Real:
        is_negative = self.is_negative != other.is_negative
        if self.is_finite and other.is_finite:
            return Real(is_negative, self.size * other.size)
        has_value = self.size > 0 and other.size > 0
        return Real(is_negative, math.inf) if has_value else NAN

    def __truediv__(self, other: Real) -> Real:
        inverse = Fraction(0) if other.is_infinite else 1 / other.size if other.size else math.inf
        return self * Real(other.is_negative, inverse)


NAN = Real(False, math.nan)


class Format(Struct, frozen=True):
    """An IEEE 754 binary format."""

    exponent_bits: int
    fraction_bits: int

    @property
    def sign(self) -> int:
        return 1 << (self.exponent_bits + self.fraction_bits)

    @property
    def smallest(self) -> Fraction:
        """The least number above 0. Every finite one is a multiple of it."""
        return Fraction(1, 1 << ((1 << (self.exponent_bits - 1)) - 2 + self.fraction_bits))

    @property
    def _infinity(self) -> int:
        return ((1 << self.exponent_bits) - 1) << self.fraction_bits

    def decode(self, bits: int) -> Real:
        is_negative, rest = bits >= self.sign, bits % self.sign
        if rest >= self._infinity:
            return Real(is_negative, math.inf if rest == self._infinity else math.nan)
        doublings = max((rest >> self.fraction_bits) - 1, 0)
        significand = rest - (doublings << self.fraction_bits)
        return Real(is_negative, (significand << doublings) * self.smallest)

    def encode(self, number: Real) -> int:
        """Rounds to nearest, ties to even. Every NaN becomes the positive quiet one."""
        if number.is_nan:
            return self._infinity + (1 << (self.fraction_bits - 1))
        rest = self._infinity
        if number.is_finite:
            multiple = number.size / self.smallest
            doublings = max(math.floor(multiple).bit_length() - self.fraction_bits - 1, 0)
            rest = min(rest, (doublings << self.fraction_bits) + round(multiple / (1 << doublings)))
        return rest + self.sign * number.is_negative


FORMATS = {"f16": Format(5, 10), "bf16": Format(8, 7), "f32": Format(8, 23), "f64": Format(11, 52)}
