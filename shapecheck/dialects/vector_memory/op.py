"""Loads and stores of vectors."""

from __future__ import annotations

from shapecheck.ir import Op, Value
from shapecheck.mlir.declaration import INDEX, MEMREF, NO_RESULT, VECTOR, declare, one, operand, variadic


@declare("vector.load", " $base[$indices] keywords attr-dict : type($base), type($result)", one(VECTOR))
class VectorLoad(Op):
    base: Value = operand(MEMREF)
    indices: tuple[Value, ...] = variadic(INDEX)


@declare(
    "vector.store", " $vector, $base[$indices] keywords attr-dict : type($base), type($vector)", NO_RESULT
)
class VectorStore(Op):
    vector: Value = operand(VECTOR)
    base: Value = operand(MEMREF)
    indices: tuple[Value, ...] = variadic(INDEX)


@declare(
    "vector.maskedload",
    " $base[$indices], $mask, $passthru keywords attr-dict"
    " : type($base), type($mask), type($passthru) into type($result)",
    one(VECTOR),
)
class MaskedLoad(Op):
    base: Value = operand(MEMREF)
    indices: tuple[Value, ...] = variadic(INDEX)
    mask: Value = operand(VECTOR)
    passthru: Value = operand(VECTOR)


@declare(
    "vector.maskedstore",
    " $base[$indices], $mask, $vector keywords attr-dict : type($base), type($mask), type($vector)",
    NO_RESULT,
)
class MaskedStore(Op):
    base: Value = operand(MEMREF)
    indices: tuple[Value, ...] = variadic(INDEX)
    mask: Value = operand(VECTOR)
    vector: Value = operand(VECTOR)
