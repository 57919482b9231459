"""Slices."""

from __future__ import annotations

from shapecheck.ir import Mixed, Op, Value
from shapecheck.mlir.declaration import (
    NO_RESULT,
    TENSOR,
    declare,
    mixed,
    one,
    operand,
    same_as,
)

_WINDOW = "[$offsets] [$sizes] [$strides] attr-dict"
_INSERTION = f" $source into $dest{_WINDOW} : type($source) into type($dest)"


@declare("tensor.extract_slice", f" $source{_WINDOW} : type($source) to type($result)", one(TENSOR))
class ExtractSlice(Op):
    source: Value = operand(TENSOR)
    offsets: tuple[Mixed, ...] = mixed("static_offsets")
    sizes: tuple[Mixed, ...] = mixed("static_sizes")
    strides: tuple[Mixed, ...] = mixed("static_strides")


@declare("tensor.insert_slice", _INSERTION, one(TENSOR, same_as("dest")))
class InsertSlice(Op):
    source: Value = operand(TENSOR)
    dest: Value = operand(TENSOR)
    offsets: tuple[Mixed, ...] = mixed("static_offsets")
    sizes: tuple[Mixed, ...] = mixed("static_sizes")
    strides: tuple[Mixed, ...] = mixed("static_strides")


@declare("tensor.parallel_insert_slice", _INSERTION, NO_RESULT)
class ParallelInsertSlice(Op):
    """Stands only at the end of the body of a `Forall`."""

    source: Value = operand(TENSOR)
    dest: Value = operand(TENSOR)
    offsets: tuple[Mixed, ...] = mixed("static_offsets")
    sizes: tuple[Mixed, ...] = mixed("static_sizes")
    strides: tuple[Mixed, ...] = mixed("static_strides")
