"""Turns literals into the numbers that a `Constant` holds."""

from __future__ import annotations

import binascii
import math
import re
from decimal import Decimal

from shapecheck.ir import ScalarType
from shapecheck.mlir.floats import FORMATS, WIDTHS
from shapecheck.mlir.reading.limits import MAX_CONSTANT_WIDTH, MAX_DIGITS

_INTEGER = re.compile(r"-?(?:(0x[0-9A-Fa-f]+)|[0-9]+)")
_FLOAT = re.compile(r"-?[0-9]+\.[0-9]*(?:[eE][+-]?[0-9]+)?")


class BadLiteral(Exception):
    """MLIR's parser refuses the literal."""


class UnclearLiteral(Exception):
    """The literal may be valid, but its value is not known. It makes its function `Unsupported`."""


def bit_width(element: ScalarType) -> int | None:
    """None for a type whose literals are not converted."""
    if element.is_index:
        return 64
    width = WIDTHS[element.name] if element.name in FORMATS else element.width
    return width if width and width <= MAX_CONSTANT_WIDTH else None


def is_read_as_signed(element: ScalarType) -> bool:
    return element.name not in FORMATS and element.name != "i1"


def hexadecimal_bytes(literal: str) -> bytes | None:
    """Of a string such as `"0x00FF"`. None for any other text."""
    try:
        return binascii.unhexlify(literal[3:-1]) if literal.startswith('"0x') and literal[-1] == '"' else None
    except ValueError:
        return None


def encode(literal: str, element: ScalarType, llvm: int | None = None) -> int:
    """`llvm` is the release that the text is meant for, if that is known."""
    width = bit_width(element)
    assert width
    bits = _bits(literal, element, width, llvm) if len(literal) <= MAX_DIGITS else None
    if bits is None:
        raise BadLiteral(f"{literal[:40]!r} is not a value of {element}")
    bits &= (1 << width) - 1
    return bits - (1 << width) if is_read_as_signed(element) and bits >> (width - 1) else bits


def _bits(literal: str, element: ScalarType, width: int, llvm: int | None) -> int | None:
    if literal in ("true", "false"):
        return int(literal == "true") if width == 1 else None
    is_float = element.name in FORMATS
    if is_float and _FLOAT.fullmatch(literal):
        return _decimal(literal, element, llvm)
    integer = _INTEGER.fullmatch(literal)
    if not integer or (is_float and not integer[1]):
        return None
    value = int(literal, 16 if integer[1] else 10)
    if value == 0 and literal.startswith("-"):  # MLIR wants the sign bit set after a minus
        return None
    lowest = 0 if is_float or element.name.startswith("ui") else -(1 << (width - 1))
    is_signed = element.is_index or element.name.startswith("si")
    return value if lowest <= value < 1 << (width - is_signed) else None


def _decimal(literal: str, element: ScalarType, llvm: int | None) -> int:
    """LLVM 22 rounds to f64 and then to the type. LLVM 24 rounds once, which differs if the f64 is a tie."""
    kind, double = FORMATS[element.name], float(literal)
    bits = kind.encode(double)
    if kind.is_tie(double) and (llvm is None or llvm > 22):
        excess = Decimal(literal).compare(Decimal(double))
        direct = kind.encode(math.nextafter(double, math.copysign(math.inf, excess)) if excess else double)
        if direct != bits and (llvm is None or llvm < 24):
            raise UnclearLiteral(f"LLVM 22 and 24 round {literal[:40]} differently; choose one with --llvm")
        bits = direct
    if bits is None:
        raise UnclearLiteral(f"{literal[:40]} is past the range of {element}, which has no infinity")
    return bits
