"""Loads and stores of vectors."""

from __future__ import annotations

from shapecheck.ir import Value
from shapecheck.ir.storage import Aligned
from shapecheck.mlir.codecs import ALIGNMENT
from shapecheck.mlir.declaration import (
    INDEX,
    MEMREF,
    NO_RESULT,
    VECTOR,
    attribute,
    declare,
    one,
    operand,
    variadic,
)


@declare("vector.load", " $base[$indices] keywords attr-dict : type($base), type($result)", one(VECTOR))
class VectorLoad(Aligned):
    base: Value = operand(MEMREF)
    indices: tuple[Value, ...] = variadic(INDEX)
    alignment: int | None = attribute(ALIGNMENT, since=22, default=None)


@declare(
    "vector.store", " $vector, $base[$indices] keywords attr-dict : type($base), type($vector)", NO_RESULT
)
class VectorStore(Aligned):
    vector: Value = operand(VECTOR)
    base: Value = operand(MEMREF)
    indices: tuple[Value, ...] = variadic(INDEX)
    alignment: int | None = attribute(ALIGNMENT, since=22, default=None)


@declare(
    "vector.maskedload",
    " $base[$indices], $mask, $passthru keywords attr-dict"
    " : type($base), type($mask), type($passthru) into type($result)",
    one(VECTOR),
)
class MaskedLoad(Aligned):
    base: Value = operand(MEMREF)
    indices: tuple[Value, ...] = variadic(INDEX)
    mask: Value = operand(VECTOR)
    passthru: Value = operand(VECTOR)
    alignment: int | None = attribute(ALIGNMENT, since=22, default=None)


@declare(
    "vector.maskedstore",
    " $base[$indices], $mask, $vector keywords attr-dict : type($base), type($mask), type($vector)",
    NO_RESULT,
)
class MaskedStore(Aligned):
    base: Value = operand(MEMREF)
    indices: tuple[Value, ...] = variadic(INDEX)
    mask: Value = operand(VECTOR)
    vector: Value = operand(VECTOR)
    alignment: int | None = attribute(ALIGNMENT, since=22, default=None)
