"""The elements of `dense<...>`."""

from __future__ import annotations

import math
import re

from shapecheck.ir import ScalarType, TensorType, VectorType
from shapecheck.mlir.reading.attributes import BLOB, Tagged
from shapecheck.mlir.reading.cursor import COMMENT
from shapecheck.mlir.reading.limits import MAX_CONSTANT_ELEMENTS
from shapecheck.mlir.reading.numbers import BadLiteral, UnclearLiteral, bit_width, encode, from_bits
from shapecheck.mlir.reading.statement import NotModelled

_LITERAL = re.compile(r"[^][,]+")


def dense_value(dense: Tagged, llvm: int | None = None) -> int | tuple[int, ...]:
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
        elements = _from_hex(body, count, type_.element, llvm)
    elif body.startswith("["):
        elements = _from_lists(body, shape, type_, llvm)
    else:
        elements = [encode(body, type_.element, llvm)] if body or count else []
    return elements[0] if len(set(elements)) == 1 and count else tuple(elements[:count])


def _check_count(count: int) -> None:
    if count > MAX_CONSTANT_ELEMENTS:
        raise NotModelled(f"it lists more than the limit of {MAX_CONSTANT_ELEMENTS:,} elements")


def _from_lists(body: str, shape: list[int], type_: TensorType, llvm: int | None) -> list[int]:
    _check_count(body.count(",") + 1)
    body = re.sub(r"\s*([][,-])\s*", r"\1", " ".join(body.split()))
    outline, expected = _LITERAL.sub("x", body), "x"
    for size in reversed(shape):
        fits = size * len(expected) <= len(outline)
        expected = f"[{','.join([expected] * size)}]" if fits else ""
    if outline != expected:
        raise BadLiteral(f"the elements do not have the shape of {type_}")
    return [encode(literal, type_.element, llvm) for literal in _LITERAL.findall(body)]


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
    if width == 1 and not set(data) <= {0, 1, 0xFF}:
        raise NotModelled("its resource holds a byte that is neither true nor false")
    return _from_bytes(data, element, width, -(-width // 8))


def _from_hex(body: str, count: int, element: ScalarType, llvm: int | None) -> list[int]:
    data, width = _bytes(body), bit_width(element)
    assert width
    if width == 1:
        if (truths := _truths(data, count, llvm)) is not None:
            return [from_bits(truth, element, 1) for truth in truths]
    else:
        # LLVM 19 gives the 19 bits of a tf32 four bytes.
        for size in (3, 4) if element.name == "tf32" else (-(-width // 8),):
            if len(data) in (size, size * count):
                return _from_bytes(data, element, width, size)
    raise BadLiteral(f"{len(data)} bytes are not {count} elements of {element}")


def _truths(data: bytes, count: int, llvm: int | None) -> list[int] | None:
    """Elements of one bit: eight to a byte up to LLVM 22, and one to a byte since."""
    if llvm is not None:
        return (_packed if llvm <= 22 else _unpacked)(data, count)
    packed, unpacked = _packed(data, count), _unpacked(data, count)
    # Both fit only a single byte, which unpacked is a splat.
    if packed and unpacked and set(packed) != set(unpacked):
        raise UnclearLiteral("LLVM 22 and 24 read its hexadecimal bits differently; choose one with --llvm")
    return unpacked if packed is None else packed


def _packed(data: bytes, count: int) -> list[int] | None:
    if data in (b"\x00", b"\xff") or len(data) == count == 1:
        return [int(data[0] != 0)]
    if len(data) != -(-count // 8):
        return None
    _check_count(count)
    return [data[bit // 8] >> bit % 8 & 1 for bit in range(count)]


def _unpacked(data: bytes, count: int) -> list[int] | None:
    if len(data) not in (1, count):
        return None
    _check_count(len(data))
    return [int(byte != 0) for byte in data]


def _from_bytes(data: bytes, element: ScalarType, width: int, size: int) -> list[int]:
    _check_count(len(data) // size)
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    return [from_bits(int.from_bytes(chunk, "little"), element, width) for chunk in chunks]
