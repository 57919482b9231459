"""Parses the types of tensors, memrefs and vectors."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress

from shapecheck.ir import (
    AffineMap,
    MemRefType,
    OtherType,
    Scalable,
    ScalarType,
    Strided,
    TensorType,
    Type,
    VectorType,
)
from shapecheck.mlir.reading.attributes import (
    Attribute,
    Number,
    Tagged,
)
from shapecheck.mlir.reading.cursor import COMMENT, Cursor
from shapecheck.mlir.reading.layouts import is_identity, strides_of, terms_of
from shapecheck.mlir.reading.limits import MAX_RANK
from shapecheck.mlir.reading.unchecked import is_well_formed

_SIZE = re.compile(rf"(?:\s|{COMMENT})*+([0-9]+|[?*])\s*x")
_LANES = re.compile(rf"(?:\s|{COMMENT})*+(?:([0-9]{{1,18}})|\[\s*([0-9x\s]+)\])\s*x")
_PLAIN_TENSOR = re.compile(r"tensor<[\w?]+>")


def _shape(sizes: list[str]) -> tuple[int | None, ...]:
    return tuple(None if size == "?" else int(size) for size in sizes)


def _numbered_space(number: Number) -> str | None:
    """One text for all spellings of an integer. None for 0, which is the default."""
    text = {"true": "1", "false": "0"}.get(number.text, number.text)
    if isinstance(number.type, ScalarType) and not number.type.is_float:
        with suppress(ValueError):
            text = str(int(text, 16 if "x" in text else 10))
    return None if text == "0" else text if number.type == ScalarType("i64") else f"{text} : {number.type}"


def _are_usual(parts: list[Attribute]) -> bool:
    """Whether what follows the element type of a memref is at most one layout and one memory space."""
    match parts[1:] if parts and isinstance(parts[0], Strided | AffineMap) else parts:
        case [Number(type=ScalarType() as type_) as space]:
            return not type_.is_float and is_well_formed(space)
        case [Tagged() as space]:
            return space.tag.startswith("#") and is_well_formed(space)
        case [] | [str() | dict()]:
            return True
    return False


class ShapedTypeParser:
    def __init__(
        self,
        cursor: Cursor,
        type_: Callable[[], Type],
        attribute: Callable[[], Attribute],
        text_since: Callable[[int], str],
    ) -> None:
        self._cursor = cursor
        self._type = type_
        self._attribute = attribute
        self._text_since = text_since
        self._plain_tensors: dict[str, Type] = {}

    def tensor(self) -> Type:
        """Types are most of the tokens of a file, and few of them differ."""
        plain = _PLAIN_TENSOR.match(self._cursor.text, self._cursor.start)
        if not plain:
            return self._tensor()
        if plain[0] in self._plain_tensors:
            self._cursor.seek(plain.end())
        else:
            self._plain_tensors[plain[0]] = self._tensor()
        return self._plain_tensors[plain[0]]

    def _sizes(self) -> list[str]:
        """From the name of a shaped type up to its element type."""
        cursor = self._cursor
        start = cursor.start
        cursor.advance()
        if cursor.token != "<":
            cursor.missing("'<'")
        # As tokens, `0x4xf32` would be a hexadecimal number and a name.
        sizes: list[str] = []
        position = cursor.start + 1
        while size := _SIZE.match(cursor.text, position):
            if len(sizes) == MAX_RANK:
                cursor.fail(f"the rank is above the limit of {MAX_RANK}", start)
            if size[1].isdigit() and (len(size[1]) > 19 or int(size[1]) >= 2**63):
                cursor.fail("this size is not a 64-bit integer", size.start(1))
            sizes.append(size[1])
            position = size.end()
        cursor.seek(position)
        return sizes

    def _tensor(self) -> Type:
        cursor = self._cursor
        start, sizes = cursor.start, self._sizes()
        with cursor.nested():
            element, encoding, is_modelled = self._type(), None, True
            if cursor.accept(","):
                encoding_start = cursor.start
                part = self._attribute()
                is_modelled = is_well_formed(part) and not isinstance(part, Strided)
                encoding = self._text_since(encoding_start)
        cursor.expect(">")
        if "*" in sizes or not isinstance(element, ScalarType) or not is_modelled:
            return OtherType(self._text_since(start))
        return TensorType(_shape(sizes), element, encoding)

    def memref(self) -> Type:
        cursor = self._cursor
        start, sizes = cursor.start, self._sizes()
        layout, space, layout_text, terms, is_modelled = None, None, None, None, True
        parts: list[Attribute] = []
        with cursor.nested():
            element = self._type()
            while cursor.accept(","):
                part_start, part = cursor.start, self._attribute()
                if parts and not isinstance(parts[-1], Strided | AffineMap):
                    cursor.fail("the memory space must come last", part_start)
                if isinstance(part, AffineMap) and part.dims != len(sizes) and "*" not in sizes:
                    cursor.fail(f"the layout has {part.dims} axes, but the memref {len(sizes)}", start)
                parts.append(part)
                if isinstance(part, Strided):
                    layout = part
                    if 0 in part.strides and cursor.llvm is not None and cursor.llvm < 20:
                        cursor.fail("before LLVM 20, no stride may be 0", part_start)
                elif isinstance(part, AffineMap) and not is_identity(part):
                    layout, layout_text = strides_of(part), self._text_since(part_start)
                    terms, is_modelled = layout and terms_of(part, cursor.llvm), layout is not None
                elif isinstance(part, Number):
                    space = _numbered_space(part)
                elif isinstance(part, AffineMap):
                    is_modelled = not part.symbols  # with any, it is another type than the plain one
                else:
                    space = self._text_since(part_start)
        cursor.expect(">")
        if "*" in sizes or not isinstance(element, ScalarType) or not (is_modelled and _are_usual(parts)):
            return OtherType(self._text_since(start))
        if layout and len(layout.strides) != len(sizes):
            cursor.fail(f"the layout has {len(layout.strides)} axes, but the memref {len(sizes)}", start)
        return MemRefType(_shape(sizes), element, layout, space, layout_text, terms)

    def vector(self) -> Type:
        cursor = self._cursor
        start = cursor.start
        cursor.advance()
        if cursor.token != "<":
            cursor.missing("'<'")
        lanes: list[int | Scalable] = []
        position = cursor.start + 1
        while size := _LANES.match(cursor.text, position):
            # Up to LLVM 16, one pair of brackets holds all the scalable sizes.
            numbers = [each.strip() for each in (size[1] or size[2]).split("x")]
            if not all(each.isdigit() and len(each) < 19 and int(each) for each in numbers):
                cursor.fail("each size of a vector must be a positive number", start)
            lanes += map(int, numbers) if size[1] else map(Scalable, map(int, numbers))
            if len(lanes) > MAX_RANK:
                cursor.fail(f"the rank is above the limit of {MAX_RANK}", start)
            position = size.end()
        cursor.seek(position)
        with cursor.nested():
            element = self._type()
        if str(element).startswith("complex<"):
            cursor.fail("the elements of a vector cannot be complex numbers", start)
        cursor.expect(">")
        return (
            VectorType.of(lanes, element)
            if isinstance(element, ScalarType)
            else OtherType(self._text_since(start))
        )
