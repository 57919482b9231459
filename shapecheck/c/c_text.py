"""Spells numbers, types and users' text in C."""

from __future__ import annotations

import re

from shapecheck.ir import Op, ScalarType
from shapecheck.mlir.floats import WIDTHS

_LONGEST_COMMENT = 160
_INT64_MIN = -(1 << 63)


class BeyondC(Exception):
    """Something that a kernel cannot run. `op` is the innermost op that it belongs to."""

    op: Op | None = None


def comment(text: str, *, whole: bool = False) -> str:
    line = re.sub(r"[^ -~]", "_", text)
    line = line if whole or len(line) <= _LONGEST_COMMENT else f"{line[:_LONGEST_COMMENT]}..."
    # Keeps apart what would end a comment, begin one or make a trigraph.
    return "/* " + re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", line) + " */"


def string(text: str) -> str:
    """What is not printable ASCII becomes `_`, so that a message stays on one line."""
    return '"' + re.sub(r'["\\?]', r"\\\g<0>", re.sub(r"[^ -~]", "_", text)) + '"'


def integer(number: int) -> str:
    if not _INT64_MIN <= number < -_INT64_MIN:
        raise BeyondC(f"the number {number} does not fit in 64 bits")
    return "INT64_MIN" if number == _INT64_MIN else str(number)


def call(function: str, *arguments: str | int) -> str:
    return f"{function}({', '.join(integer(each) if isinstance(each, int) else each for each in arguments)})"


def bits_in(element: ScalarType) -> int:
    """A wider type, or one of unknown width, can only be moved, which a 64-bit token shows as well."""
    return min(element.width or WIDTHS.get(element.name, 64), 64)


def bytes_in(element: ScalarType) -> int:
    return next((size for size in (1, 2, 4) if bits_in(element) <= 8 * size), 8)


def element_format(element: ScalarType) -> str:
    return element.name.upper() if element.is_float or element.is_index else f"INT({bits_in(element)})"


def held(number: int, element: ScalarType) -> int:
    """A number of the IR as a `scalar` holds it: sign-extended, whatever its type."""
    bits = bits_in(element)
    if element.is_index or number >> bits not in (0, -1):
        integer(number)
        return number
    half = 1 << (bits - 1)
    return (number + half) % (2 * half) - half


def from_held(number: int, element: ScalarType) -> int:
    """The inverse of `held`."""
    is_signed = element.is_index or (element.is_integer and element.width != 1)
    return number if is_signed else number % (1 << bits_in(element))
