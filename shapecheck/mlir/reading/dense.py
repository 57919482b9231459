"""The elements of `dense<...>` and of a resource."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable
from weakref import WeakValueDictionary

from shapecheck.ir import ScalarType, TensorType, VectorType
from shapecheck.ir.packed import Numbers, Packed
from shapecheck.lazy import sha256
from shapecheck.mlir.reading.attributes import Blob, Tagged
from shapecheck.mlir.reading.cursor import COMMENT
from shapecheck.mlir.reading.limits import MAX_CONSTANT_BYTES
from shapecheck.mlir.reading.lists import packed_list
from shapecheck.mlir.reading.numbers import (
    BadLiteral,
    UnclearLiteral,
    bit_width,
    encode,
    hexadecimal_bytes,
    is_read_as_signed,
)
from shapecheck.mlir.reading.statement import NotModelled

_MOST_DECODED = 2048
"""A constant with more elements stays packed."""
_NOT_BYTES = 'expected hexadecimal bytes, such as "0x00FF"'

_in_use: WeakValueDictionary[Hashable, Packed] = WeakValueDictionary()
"""By their text, so that after shares the weights that before has too."""


def dense_value(dense: Tagged, llvm: int | None = None) -> Numbers:
    """As in `Constant`. Like MLIR, this makes a splat of elements that are all equal."""
    type_ = dense.type
    if isinstance(type_, VectorType):
        shape = list(type_.shape_at(vscale=1))
    elif isinstance(type_, TensorType) and None not in type_.shape:
        shape = [size or 0 for size in type_.shape]
    else:
        raise BadLiteral(f"dense elements need a tensor type of static shape, not {type_}")
    count, element = math.prod(shape), type_.element
    body = re.sub(COMMENT, "", dense.body).strip() if "/" in dense.body else dense.body.strip()
    if not (isinstance(dense, Blob) or body.startswith(('"', "["))):
        numbers = [encode(body, element, llvm)] if body or count else []
        return numbers[0] if count else ()
    key = dense.tag, sha256(body.encode()), type_, llvm
    if (known := _in_use.get(key)) is not None:
        return known
    width = bit_width(element)
    assert width
    if isinstance(dense, Blob):
        data = _from_blob(dense.data, count, element, width)
    elif body.startswith('"'):
        data = _from_hex(body, count, element, width, llvm)
    else:
        _check_size((body.count(",") + 1) * -(-width // 8))
        data = packed_list(body, shape, type_, width, llvm)
    packed = Packed(data, width, is_read_as_signed(element))
    if not count:
        return ()
    if data.startswith(memoryview(data)[packed.size :]):  # each equals the next
        return packed[0]
    return tuple(packed) if count <= _MOST_DECODED else _in_use.setdefault(key, packed)


def _check_size(size: int) -> None:
    if size > MAX_CONSTANT_BYTES:
        raise NotModelled(f"its elements take more than the limit of {MAX_CONSTANT_BYTES >> 20} MiB")


def _from_blob(data: bytes | None, count: int, element: ScalarType, width: int) -> bytes:
    """MLIR neither checks a blob nor makes a splat of it, and leaves packed bits to its user."""
    if data is None:
        raise BadLiteral(f"in its resource, {_NOT_BYTES}, of which the first four give the alignment")
    if len(data) != count * -(-width // 8):
        raise NotModelled(f"the {len(data)} bytes of its resource are not {count} elements of {element}")
    if width == 1 and data.translate(None, b"\x00\x01\xff"):
        raise NotModelled("its resource holds a byte that is neither true nor false")
    return _without_spare_bits(data, width)


def _from_hex(body: str, count: int, element: ScalarType, width: int, llvm: int | None) -> bytes:
    data, size = hexadecimal_bytes(body), -(-width // 8)
    if data is None:
        raise BadLiteral(_NOT_BYTES)
    if width == 1:
        if (truths := _truths(data, count, llvm)) is not None:
            return truths
    elif len(data) in (size, size * count):
        return _without_spare_bits(data, width)
    elif element.name == "tf32" and len(data) in (4, 4 * count):  # LLVM 19 gives its 19 bits four bytes
        narrower = bytearray(data)
        del narrower[3::4]
        return _without_spare_bits(bytes(narrower), width)
    raise BadLiteral(f"{len(data)} bytes are not {count} elements of {element}")


def _without_spare_bits(data: bytes, width: int) -> bytes:
    whole, rest = divmod(width, 8)
    if not rest:
        return data
    cleared, highest = bytearray(data), slice(whole, None, whole + 1)
    cleared[highest] = data[highest].translate(bytes(byte % (1 << rest) for byte in range(256)))
    return bytes(cleared)


def _truths(data: bytes, count: int, llvm: int | None) -> bytes | None:
    """Elements of one bit: eight to a byte up to LLVM 22, and one to a byte since."""
    if llvm is not None:
        return (_eight_to_a_byte if llvm <= 22 else _one_to_a_byte)(data, count)
    older, newer = _eight_to_a_byte(data, count), _one_to_a_byte(data, count)
    # Both fit only a single byte, which in the newer form is a splat.
    if older and newer and set(older) != set(newer):
        raise UnclearLiteral("LLVM 22 and 24 read its hexadecimal bits differently; choose one with --llvm")
    return newer if older is None else older


def _eight_to_a_byte(data: bytes, count: int) -> bytes | None:
    if data in (b"\x00", b"\xff") or len(data) == count == 1:
        return bytes([data[0] != 0])
    if len(data) != -(-count // 8):
        return None
    _check_size(count)
    truths = bytearray(8 * len(data))
    for bit in range(8):
        truths[bit::8] = data.translate(bytes(byte >> bit & 1 for byte in range(256)))
    return bytes(truths[:count])


def _one_to_a_byte(data: bytes, count: int) -> bytes | None:
    return data.translate(b"\x00" + b"\x01" * 255) if len(data) in (1, count) else None
