"""Decimal literals to and from the bit patterns of MLIR's float types."""

from __future__ import annotations

import math

from msgspec import Struct


class FloatFormat(Struct, frozen=True):
    exponent_bits: int
    fraction_bits: int
    bias: int
    largest: int
    """The bit pattern of the largest finite number."""
    has_infinity: bool = True
    has_negative_zero: bool = True

    @property
    def sign(self) -> int:
        return 1 << (self.exponent_bits + self.fraction_bits)

    def encode(self, number: float) -> int | None:
        """Rounds to nearest, ties to even. None on overflow in a format without an infinity."""
        size = abs(number)
        bits = self.largest + 1 if math.isinf(size) else self._rounded(size)
        if bits > self.largest:
            if not self.has_infinity:
                return None
            bits = self.largest + 1
        is_negative = math.copysign(1, number) < 0 and (bits != 0 or self.has_negative_zero)
        return bits | self.sign if is_negative else bits

    def decode(self, bits: int) -> float | None:
        """None for an infinity or a NaN."""
        size = bits & (self.sign - 1)
        if size > self.largest or (bits == self.sign and not self.has_negative_zero):
            return None
        biased = max(size >> self.fraction_bits, 1)
        significand = size - ((biased - 1) << self.fraction_bits)
        number = math.ldexp(significand, biased - self.bias - self.fraction_bits)
        return -number if bits & self.sign else number

    def is_tie(self, number: float) -> bool:
        """Whether it lies halfway between two neighbours in this format."""
        return math.isfinite(number) and self._split(abs(number))[1] % 1 == 0.5

    def _rounded(self, size: float) -> int:
        biased, significand = self._split(size)
        return ((biased - 1) << self.fraction_bits) + round(significand)

    def _split(self, size: float) -> tuple[int, float]:
        """The biased exponent, and the significand in units of its last place."""
        biased = max(math.frexp(size)[1] - 1 + self.bias, 1) if size else 1
        return biased, math.ldexp(size, self.fraction_bits + self.bias - biased)


def _ieee(exponent_bits: int, fraction_bits: int) -> FloatFormat:
    infinity = ((1 << exponent_bits) - 1) << fraction_bits
    return FloatFormat(exponent_bits, fraction_bits, (1 << (exponent_bits - 1)) - 1, infinity - 1)


FORMATS = {
    "f16": _ieee(5, 10),
    "bf16": _ieee(8, 7),
    "tf32": _ieee(8, 10),
    "f32": _ieee(8, 23),
    "f64": _ieee(11, 52),
    "f8E5M2": _ieee(5, 2),
    "f8E4M3": _ieee(4, 3),
    "f8E3M4": _ieee(3, 4),
    "f8E4M3FN": FloatFormat(4, 3, 7, 0x7E, False),
    "f8E5M2FNUZ": FloatFormat(5, 2, 16, 0x7F, False, False),
    "f8E4M3FNUZ": FloatFormat(4, 3, 8, 0x7F, False, False),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, 11, 0x7F, False, False),
    "f6E2M3FN": FloatFormat(2, 3, 1, 0x1F, False),
    "f6E3M2FN": FloatFormat(3, 2, 3, 0x1F, False),
    "f4E2M1FN": FloatFormat(2, 1, 1, 0x7, False),
}

WIDTHS = {name: kind.sign.bit_length() for name, kind in FORMATS.items()} | {
    "f8E8M0FNU": 8,
    "f8E5M3FNU": 8,
    "f80": 80,
    "f128": 128,
}
"""Every float type, with those whose literals are not converted."""
