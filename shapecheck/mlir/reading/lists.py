"""Packs the elements of `dense<[...]>` into bytes, many at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from shapecheck.ir import ScalarType, TensorType
from shapecheck.mlir.floats import FORMATS
from shapecheck.mlir.reading.numbers import BadLiteral, encode

_PIECE = 1 << 16
"""Characters that are taken at a time. A shorter list is not worth loading NumPy for."""
_ANY, _PLAIN_INTEGERS, _PLAIN_FLOATS = (
    re.compile(rf"(?:[\s\[]*+{literal}[\s\]]*+,)*")
    for literal in (
        r"[^][,]++",
        r"(?:-(?!0))?[0-9]{1,20}+",
        r"-?[0-9]{1,99}+\.[0-9]{0,99}+(?:[eE][+-]?[0-9]{1,9}+)?",
    )
)
_NOT_OUTLINE = bytes(set(range(256)) - set(b"[],"))


def packed_list(body: str, shape: Sequence[int], type_: TensorType, width: int, llvm: int | None) -> bytes:
    """As in `Packed`."""
    element, size, mask = type_.element, -(-width // 8), (1 << width) - 1
    misshapen = BadLiteral(f"the elements do not have the shape of {type_}")
    outline = body.encode().translate(None, _NOT_OUTLINE if all(shape) else b" \t\r\n")
    if outline != _outline(shape, len(outline)):
        raise misshapen
    packed = []
    for piece in _pieces(body) if all(shape) else ():
        literals = piece.replace("[", "").replace("]", "").split(",")[:-1]
        if element.name in FORMATS and len(body) > _PIECE and _PLAIN_FLOATS.fullmatch(piece):
            packed.append(_packed_floats(literals, element, size, llvm))
            continue
        if element.name not in FORMATS and _PLAIN_INTEGERS.fullmatch(piece):
            numbers = list(map(int, literals))
            for extreme in (min(numbers), max(numbers)):
                encode(str(extreme), element)
        elif _ANY.fullmatch(piece):
            known = {each: _number(each, element, llvm) for each in dict.fromkeys(literals)}
            numbers = [known[each] for each in literals]
        else:
            raise misshapen
        packed.append(b"".join([(number & mask).to_bytes(size, "little") for number in numbers]))
    return b"".join(packed)


def _outline(shape: Sequence[int], longest: int) -> bytes | None:
    """The brackets and commas of a list of that shape, unless they are too many."""
    outline: bytes | None = b""
    for size in reversed(shape):
        if not size:
            outline = b"[]"
        elif outline is not None:
            fits = size * (len(outline) + 1) <= longest
            outline = b"[%b%b]" % ((outline + b",") * (size - 1), outline) if fits else None
    return outline


def _pieces(body: str) -> Iterator[str]:
    """Each element in them ends with a comma."""
    start = 0
    while end := body.find(",", start + _PIECE) + 1:
        yield body[start:end]
        start = end
    yield body[start:] + ","


def _number(literal: str, element: ScalarType, llvm: int | None) -> int:
    return encode(" ".join(literal.split()).replace("- ", "-"), element, llvm)


def _packed_floats(literals: list[str], element: ScalarType, size: int, llvm: int | None) -> bytes:
    """`FloatFormat.encode` on all at once. Ties, overflows and zeros depend on more, and are done singly."""
    import numpy as np

    kind, doubles = FORMATS[element.name], np.fromiter(map(float, literals), np.float64)
    is_tame = np.abs(doubles) < (kind.decode(kind.largest) or 0)
    magnitudes = np.where(is_tame, np.abs(doubles), 0)
    biased = np.where(magnitudes, np.maximum(np.frexp(magnitudes)[1] - 1 + kind.bias, 1), 1)
    significands = np.ldexp(magnitudes, kind.fraction_bits + kind.bias - biased)
    bits = ((biased - 1).astype("<u8") << kind.fraction_bits) + np.rint(significands).astype("<u8")
    is_special = ~is_tame | (significands % 1 == 0.5) | ((bits == 0) & (not kind.has_negative_zero))
    bits[np.signbit(doubles)] |= np.uint64(kind.sign)
    for position in np.flatnonzero(is_special):
        bits[position] = _number(literals[position], element, llvm)
    return bytes(bits.view(np.uint8).reshape(-1, 8)[:, :size])
