"""Turns literals into the numbers that a `Constant` holds."""

from __future__ import annotations

import re

from shapecheck.ir import ScalarType
from shapecheck.mlir.floats import FORMATS, WIDTHS
from shapecheck.mlir.reading.limits import MAX_CONSTANT_WIDTH, MAX_DIGITS

_INTEGER = re.compile(r"-?(?:(0x[0-9A-Fa-f]+)|[0-9]+)")
_FLOAT = re.compile(r"-?[0-9]+\.[0-9]*(?:[eE][+-]?[0-9]+)?")


class BadLiteral(Exception):
    """MLIR's parser refuses the literal."""


def bit_width(element: ScalarType) -> int | None:
    """None for a type whose literals are not converted."""
    if element.is_index:
        return 64
    width = WIDTHS[element.name] if element.name in FORMATS else element.width
    return width if width and width <= MAX_CONSTANT_WIDTH else None


def from_bits(bits: int, element: ScalarType, width: int) -> int:
    bits &= (1 << width) - 1
    is_signed = element.name not in FORMATS and element.name != "i1"
    return bits - (1 << width) if is_signed and bits >> (width - 1) else bits


def encode(literal: str, element: ScalarType) -> int:
    width = bit_width(element)
    assert width
    bits = _bits(literal, element, width) if len(literal) <= MAX_DIGITS else None
    if bits is None:
        raise BadLiteral(f"{literal[:40]!r} is not a value of {element}")
    return from_bits(bits, element, width)


def _bits(literal: str, element: ScalarType, width: int) -> int | None:
    if literal in ("true", "false"):
        return int(literal == "true") if width == 1 else None
    is_float = element.name in FORMATS
    if is_float and _FLOAT.fullmatch(literal):
        return FORMATS[element.name].encode(float(literal))
    integer = _INTEGER.fullmatch(literal)
    if not integer or (is_float and not integer[1]):
        return None
    value = int(literal, 16 if integer[1] else 10)
    lowest = 0 if is_float or element.name.startswith("ui") else -(1 << (width - 1))
    is_signed = element.is_index or element.name.startswith("si")
    return value if lowest <= value < 1 << (width - is_signed) else None
