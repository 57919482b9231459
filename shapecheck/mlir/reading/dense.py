"""The elements of `dense<...>`."""

from __future__ import annotations

import math
import re

from shapecheck.ir import ScalarType, TensorType, VectorType
from shapecheck.mlir.reading.attributes import BLOB, Tagged
from shapecheck.mlir.reading.cursor import COMMENT
from shapecheck.mlir.reading.limits import MAX_CONSTANT_ELEMENTS
from shapecheck.mlir.reading.numbers import BadLiteral, bit_width, encode, from_bits
from shapecheck.mlir.reading.statement import NotModelled

_LITERAL = re.compile(r"[^][,]+")


def dense_value(dense: Tagged) -> int | tuple[int, ...]:
    """As in `Constant`. Like MLIR, this makes a splat of elements that are all equal."""
    type_ = dense.type
    if isinstance(type_, VectorType):
        shape = list(type_.shape_at(vscale=1))
    elif isinstance(type_, TensorType) and None not in type_.shape:
        shape = [size or 0 for size in type_.shape]
    else:
        raise BadLiteral(f"dense elements need a tensor type of static shape, not {type_}")
    count = math.prod(shape)
    body = re.sub(COMMENT, "", dense.body).strip()
    if dense.tag == BLOB:
        elements = _from_blob(body, count, type_.element)
    elif body.startswith('"'):
        elements = _from_hex(body, count, type_.element)
    elif body.startswith("["):
        elements = _from_lists(body, shape, type_)
    else:
        elements = [encode(body, type_.element)] if body or count else []
    return elements[0] if len(set(elements)) == 1 and count else tuple(elements[:count])


def _check_count(count: int) -> None:
    if count > MAX_CONSTANT_ELEMENTS:
        raise NotModelled(f"it lists more than the limit of {MAX_CONSTANT_ELEMENTS:,} elements")


def _from_lists(body: str, shape: list[int], type_: TensorType) -> list[int]:
    _check_count(body.count(",") + 1)
    body = re.sub(r"\s*([][,-])\s*", r"\1", " ".join(body.split()))
    outline, expected = _LITERAL.sub("x", body), "x"
    for size in reversed(shape):
        fits = size * len(expected) <= len(outline)
        expected = f"[{','.join([expected] * size)}]" if fits else ""
    if outline != expected:
        raise BadLiteral(f"the elements do not have the shape of {type_}")
    return [encode(literal, type_.element) for literal in _LITERAL.findall(body)]


def _bytes(body: str) -> bytes:
    if not re.fullmatch(r'"0x[0-9A-Fa-f]*"', body) or len(body) % 2:
        raise BadLiteral('expected hexadecimal bytes, such as "0x00FF"')
    return bytes.fromhex(body[3:-1])


def _from_blob(body: str, count: int, element: ScalarType) -> list[int]:
    """MLIR neither checks a blob nor makes a splat of it, and leaves packed bits to its user."""
    data, width = _bytes(body), bit_width(element)
    assert width
    if len(data) != count * -(-width // 8):
        raise NotModelled(f"the {len(data)} bytes of its resource are not {count} elements of {element}")
    return _from_bytes(data, element, width)


def _from_hex(body: str, count: int, element: ScalarType) -> list[int]:
    data, width = _bytes(body), bit_width(element)
    assert width
    if width == 1 and data in (b"\x00", b"\xff"):
        return [from_bits(data[0], element, 1)]
    if width == 1 and len(data) == -(-count // 8):
        _check_count(count)
        return [from_bits(data[bit // 8] >> bit % 8, element, 1) for bit in range(count)]
    size = -(-width // 8)
    if len(data) not in (size, size * count):
        raise BadLiteral(f"{len(data)} bytes are not {count} elements of {element}")
    return _from_bytes(data, element, width)


def _from_bytes(data: bytes, element: ScalarType, width: int) -> list[int]:
    size = -(-width // 8)
    _check_count(len(data) // size)
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    return [from_bits(int.from_bytes(chunk, "little"), element, width) for chunk in chunks]
