"""Types, SSA values and source locations."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

_FLOAT_WIDTHS = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64}
_INTEGER = re.compile(r"[su]?i([1-9]\d*)")


@dataclass(frozen=True)
class Location:
    """A place in a file. Lines and columns count from 1."""

    file: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)


@dataclass(frozen=True)
class ScalarType:
    """An element type, by its MLIR spelling.

    One that is not `index`, an integer or one of the four usual floats (`complex<f32>`, `f8E4M3FN`)
    can be moved, but has no arithmetic here.
    """

    name: str

    @cached_property
    def is_index(self) -> bool:
        return self.name == "index"

    @cached_property
    def is_float(self) -> bool:
        return self.name in _FLOAT_WIDTHS

    @cached_property
    def is_integer(self) -> bool:
        """True of `iN`, `siN` and `uiN`, but not of `index`."""
        return self.width is not None and not self.is_float

    @cached_property
    def width(self) -> int | None:
        """Bits in an integer or a float; None for any other type."""
        integer = _INTEGER.fullmatch(self.name)
        return int(integer[1]) if integer else _FLOAT_WIDTHS.get(self.name)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class TensorType:
    """A ranked tensor. None in `shape` is `?`."""

    shape: tuple[int | None, ...]
    element: ScalarType
    encoding: str | None = None

    @property
    def rank(self) -> int:
        return len(self.shape)

    def __str__(self) -> str:
        sizes = "".join("?x" if size is None else f"{size}x" for size in self.shape)
        encoding = f", {self.encoding}" if self.encoding else ""
        return f"tensor<{sizes}{self.element}{encoding}>"


@dataclass(frozen=True)
class Strided:
    """An element's address is the offset plus each index times its stride. None is `?`."""

    strides: tuple[int | None, ...]
    offset: int | None = 0

    def __str__(self) -> str:
        offset = "" if self.offset == 0 else f", offset: {_or_dynamic(self.offset)}"
        return f"strided<[{', '.join(map(_or_dynamic, self.strides))}]{offset}>"


def _or_dynamic(number: int | None) -> str:
    return "?" if number is None else str(number)


@dataclass(frozen=True)
class MemRefType:
    """A ranked buffer. One whose layout is not strided is an `OtherType`."""

    shape: tuple[int | None, ...]
    element: ScalarType
    layout: Strided | None = None
    """None for the identity: rows lie one after another, from offset 0."""
    memory_space: str | None = None
    layout_text: str | None = field(default=None, compare=False)
    """The affine map, if the layout was written as one."""
    layout_terms: Hashable = None
    """Those of that map. MLIR takes each way to write a layout for another type."""

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def tensor(self) -> TensorType:
        """The type of its contents."""
        return TensorType(self.shape, self.element)

    @property
    def has_open_layout(self) -> bool:
        return self.layout is not None and None in (self.layout.offset, *self.layout.strides)

    @property
    def may_overlap_itself(self) -> bool:
        """Whether its static strides leave too little room, even if each dynamic size is only 2."""
        axes = zip(self.layout.strides if self.layout and 0 not in self.shape else (), self.shape)
        span = 1
        for stride, size in sorted((abs(step), size or 2) for step, size in axes if step is not None):
            if size > 1 and stride < span:
                return True
            span += stride * (size - 1)
        return False

    @property
    def strided(self) -> Strided:
        """What the type says of the strides and the offset, whatever its layout."""
        if self.layout:
            return self.layout
        strides: list[int | None] = []
        stride: int | None = 1
        for size in reversed(self.shape):
            strides.insert(0, stride)
            stride = stride * size if stride and size else None
        return Strided(tuple(strides))

    def __str__(self) -> str:
        sizes = "".join(f"{_or_dynamic(size)}x" for size in self.shape)
        parts = (f"{sizes}{self.element}", self.layout_text or self.layout, self.memory_space)
        return f"memref<{', '.join(str(part) for part in parts if part)}>"


@dataclass(frozen=True)
class Scalable:
    """The size `factor * vscale`."""

    factor: int

    def __str__(self) -> str:
        return f"[{self.factor}]"


Lanes = tuple[int | Scalable, ...]


@dataclass(frozen=True)
class VectorType(TensorType):
    """A tensor whose type gives all its sizes, and equals no tensor type. `shape` has None if scalable."""

    lanes: Lanes = ()

    @staticmethod
    def of(lanes: Iterable[int | Scalable], element: ScalarType) -> VectorType:
        listed = tuple(lanes)
        return VectorType(
            tuple(each if isinstance(each, int) else None for each in listed), element, None, listed
        )

    @property
    def is_scalable(self) -> bool:
        return None in self.shape

    def shape_at(self, vscale: int) -> tuple[int, ...]:
        return tuple(each if isinstance(each, int) else each.factor * vscale for each in self.lanes)

    def __str__(self) -> str:
        return f"vector<{''.join(f'{each}x' for each in self.lanes)}{self.element}>"


@dataclass(frozen=True)
class OtherType:
    """A type with no meaning here: an unranked tensor or memref, another dialect's."""

    text: str

    def __str__(self) -> str:
        return self.text


Type = ScalarType | TensorType | MemRefType | OtherType

INDEX = ScalarType("index")
I1 = ScalarType("i1")
F32 = ScalarType("f32")


@dataclass(frozen=True, eq=False)
class Value:
    """An SSA value, equal only to itself. `name` has no `%` and need not be unique."""

    type: Type
    name: str = ""

    @property
    def tensor_type(self) -> TensorType:
        assert isinstance(self.type, TensorType)
        return self.type

    @property
    def memref_type(self) -> MemRefType:
        assert isinstance(self.type, MemRefType)
        return self.type

    @property
    def vector_type(self) -> VectorType:
        assert isinstance(self.type, VectorType)
        return self.type

    @property
    def element_type(self) -> ScalarType:
        """The type itself for a scalar."""
        element = self.type.element if isinstance(self.type, TensorType | MemRefType) else self.type
        assert isinstance(element, ScalarType)
        return element


Mixed = int | Value
"""An offset, size, stride, pad or tile: an attribute, which is static, or an `index` operand."""


Groups = tuple[tuple[int, ...], ...]
"""A reassociation: for each collapsed axis, the expanded axes that make it up."""
