"""What attributes are read as."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from msgspec import Struct

from shapecheck.ir import (
    AffineMap,
    ScalarType,
    Strided,
    Type,
)
from shapecheck.ir.affine import AffineSet


class Number(Struct, frozen=True):
    text: str
    type: Type


@dataclass(frozen=True)
class Tagged:
    """`tag<body> : type`, such as `dense<1> : tensor<2xi8>` or `#arith.overflow<nsw>`, left as text."""

    tag: str
    body: str = ""
    type: Type | None = None


class Unfamiliar(Tagged):
    """A built-in form that no modelled release has."""


@dataclass(frozen=True)
class Blob(Tagged):
    """A `dense_resource` that the file holds. Its body is a digest of its bytes."""

    data: bytes | None = field(default=None, compare=False, repr=False)
    """None if MLIR would refuse them."""


class Array(tuple["Attribute", ...]):
    """`array<i64: 1, 2>`, which MLIR does not take for the list `[1, 2]`."""

    element: Type


class FunctionType(Struct, frozen=True):
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]


Attribute: TypeAlias = (
    "int | str | Number | Tagged | AffineMap | Strided | Type | FunctionType | tuple[Attribute, ...]"
    " | Attributes | AffineSet"
)
"""A bare `int` is an element of an array, or a number that custom form spells without a type."""
Attributes: TypeAlias = dict[str, Attribute]

UNIT = Tagged("unit")
BLOB = "blob"
"""The tag of a `Blob`."""
I32, I64 = ScalarType("i32"), ScalarType("i64")


def first_unfamiliar(attribute: Attribute) -> Unfamiliar | None:
    if isinstance(attribute, dict | tuple):
        parts = attribute.values() if isinstance(attribute, dict) else attribute
        return next(filter(None, map(first_unfamiliar, parts)), None)
    return attribute if isinstance(attribute, Unfamiliar) else None
