"""The vector ops that only move lanes."""

from __future__ import annotations

from shapecheck.ir import Mixed, Op, Value
from shapecheck.mlir.codecs import INTEGER_64, INTEGER_LIST, INTEGERS_64
from shapecheck.mlir.declaration import (
    ANY,
    SCALAR,
    VECTOR,
    attribute,
    declare,
    element_of,
    mixed,
    one,
    operand,
    same_as,
    several,
    variadic,
)

POISON_INDEX = -1

_CAST = " $source attr-dict : type($source) to type($result)"


@declare("vector.broadcast", _CAST, one(VECTOR))
class VectorBroadcast(Op):
    """Also stands for `vector.splat`."""

    source: Value = operand(ANY)


@declare("vector.shape_cast", _CAST, one(VECTOR))
class ShapeCast(Op):
    source: Value = operand(VECTOR)


@declare("vector.transpose", " $source, $permutation attr-dict : type($source) to type($result)", one(VECTOR))
class VectorTranspose(Op):
    source: Value = operand(VECTOR)
    permutation: tuple[int, ...] = attribute(INTEGERS_64)


@declare("vector.extract", None, one(ANY))
class VectorExtract(Op):
    source: Value = operand(VECTOR)
    position: tuple[Mixed, ...] = mixed("static_position")


@declare(
    "vector.insert",
    " $value, $dest [$position] attr-dict : type($value) into type($dest)",
    one(VECTOR, same_as("dest")),
)
class VectorInsert(Op):
    value: Value = operand(ANY)
    dest: Value = operand(VECTOR)
    position: tuple[Mixed, ...] = mixed("static_position")


@declare(
    "vector.extractelement",
    " $source[{$position : type($position)}?] attr-dict : type($source)",
    one(SCALAR, element_of("source")),
)
class ExtractElement(Op):
    """Up to LLVM 21. The position may be an integer."""

    source: Value = operand(VECTOR)
    position: tuple[Value, ...] = variadic(SCALAR)


@declare(
    "vector.insertelement",
    " $value, $dest[{$position : type($position)}?] attr-dict : type($dest)",
    one(VECTOR, same_as("dest")),
)
class InsertElement(Op):
    """Likewise."""

    value: Value = operand(SCALAR, element_of("dest"))
    dest: Value = operand(VECTOR)
    position: tuple[Value, ...] = variadic(SCALAR)


@declare("vector.extract_strided_slice", _CAST, one(VECTOR))
class ExtractStridedSlice(Op):
    source: Value = operand(VECTOR)
    offsets: tuple[int, ...] = attribute(INTEGER_LIST)
    sizes: tuple[int, ...] = attribute(INTEGER_LIST)
    strides: tuple[int, ...] = attribute(INTEGER_LIST)


@declare(
    "vector.insert_strided_slice",
    " $value, $dest attr-dict : type($value) into type($dest)",
    one(VECTOR, same_as("dest")),
)
class InsertStridedSlice(Op):
    value: Value = operand(VECTOR)
    dest: Value = operand(VECTOR)
    offsets: tuple[int, ...] = attribute(INTEGER_LIST)
    strides: tuple[int, ...] = attribute(INTEGER_LIST)


@declare(
    "vector.scalable.extract", " $source[$pos] attr-dict : type($result) from type($source)", one(VECTOR)
)
class ScalableExtract(Op):
    source: Value = operand(VECTOR)
    pos: int = attribute(INTEGER_64)


@declare(
    "vector.scalable.insert",
    " $value, $dest[$pos] attr-dict : type($value) into type($dest)",
    one(VECTOR, same_as("dest")),
)
class ScalableInsert(Op):
    value: Value = operand(VECTOR)
    dest: Value = operand(VECTOR)
    pos: int = attribute(INTEGER_64)


@declare("vector.shuffle", None, one(VECTOR))
class Shuffle(Op):
    first: Value = operand(VECTOR)
    second: Value = operand(VECTOR)
    rows: tuple[int, ...] = attribute(INTEGERS_64, "mask")


@declare("vector.interleave", " $even, $odd attr-dict : type($even) -> type($result)", one(VECTOR))
class Interleave(Op):
    even: Value = operand(VECTOR)
    odd: Value = operand(VECTOR, same_as("even"))


@declare("vector.deinterleave", None, several(VECTOR))
class Deinterleave(Op):
    source: Value = operand(VECTOR)


@declare("vector.from_elements", " $elements attr-dict : type($result)", one(VECTOR))
class VectorFromElements(Op):
    elements: tuple[Value, ...] = variadic(SCALAR, element_of("result"))


@declare("vector.to_elements", None, several(SCALAR))
class ToElements(Op):
    source: Value = operand(VECTOR)


@declare("vector.step", " attr-dict : type($result)", one(VECTOR))
class Step(Op):
    pass
