"""Views."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from shapecheck import ir
from shapecheck.dialects.reshapes.op import Cast, CollapseShape, ExpandShape
from shapecheck.dialects.slices.op import ExtractSlice
from shapecheck.ir import Groups, Mixed, Op, Value
from shapecheck.mlir.codecs import BARE_MAP, GROUPS, INTEGER_32
from shapecheck.mlir.declaration import (
    ANY,
    INDEX,
    MEMREF,
    attribute,
    declare,
    mixed,
    one,
    operand,
    several,
    variadic,
)

_TO = " attr-dict : type($source) to type($result)"
_INTO = " attr-dict : type($source) into type($result)"
_STAYS_INSIDE = (
    "each view that before makes from strides stays within its buffer,"
    " and in a buffer with gaps within each axis"
)


class LikeOnTensors(Op):
    """It has the shape, the rules and the conditions of an op on tensors that has the same fields."""

    twin: type[Op]

    @cached_property
    def on_tensors(self) -> Op:
        fields: dict[str, Any] = self.own_fields()
        fields["source"] = Value(fields["source"].memref_type.tensor)
        return self.twin(results=(Value(self.result.memref_type.tensor),), **fields)


@declare("memref.subview", " $source[$offsets] [$sizes] [$strides]" + _TO, one(MEMREF))
class SubView(LikeOnTensors):
    twin = ExtractSlice

    source: Value = operand(MEMREF)
    offsets: tuple[Mixed, ...] = mixed("static_offsets")
    sizes: tuple[Mixed, ...] = mixed("static_sizes")
    strides: tuple[Mixed, ...] = mixed("static_strides")

    @property
    def assumption(self) -> str | None:
        may_repeat = any(isinstance(stride, Value) or stride == 0 for stride in self.strides)
        return "before writes nothing through a memref.subview with a stride of 0" if may_repeat else None


@declare("memref.expand_shape", " $source $groups{ output_shape [$output_shape]}?" + _INTO, one(MEMREF))
class ExpandView(LikeOnTensors):
    twin = ExpandShape

    source: Value = operand(MEMREF)
    groups: Groups = attribute(GROUPS, "reassociation")
    output_shape: tuple[Mixed, ...] | None = mixed("static_output_shape", default=None)


@declare("memref.collapse_shape", " $source $groups" + _INTO, one(MEMREF))
class CollapseView(LikeOnTensors):
    twin = CollapseShape

    source: Value = operand(MEMREF)
    groups: Groups = attribute(GROUPS, "reassociation")


@declare("memref.cast", " $source" + _TO, one(MEMREF))
class CastView(LikeOnTensors):
    twin = Cast

    source: Value = operand(MEMREF)


@declare("memref.memory_space_cast", " $source" + _TO, one(MEMREF))
class SpaceCast(LikeOnTensors):
    twin = Cast

    source: Value = operand(MEMREF)


@declare("memref.transpose", " $source $permutation" + _TO, one(MEMREF))
class TransposeView(Op):
    source: Value = operand(MEMREF)
    permutation: ir.AffineMap = attribute(BARE_MAP)

    @property
    def axes(self) -> list[int]:
        """For each axis of the result, that of the source."""
        return [each.position if isinstance(each, ir.AffineDim) else -1 for each in self.permutation.results]


@declare("memref.view", " $source[$shift][$dynamic_sizes]" + _TO, one(MEMREF))
class ByteView(Op):
    source: Value = operand(MEMREF)
    shift: Value = operand(INDEX)
    dynamic_sizes: tuple[Value, ...] = variadic(INDEX)


@declare(
    "memref.reinterpret_cast",
    " $source to offset: [$offsets], sizes: [$sizes], strides: [$strides]" + _TO,
    one(MEMREF),
)
class Reinterpret(Op):
    source: Value = operand(MEMREF)
    offsets: tuple[Mixed, ...] = mixed("static_offsets")
    sizes: tuple[Mixed, ...] = mixed("static_sizes")
    strides: tuple[Mixed, ...] = mixed("static_strides")

    @property
    def assumption(self) -> str:
        return _STAYS_INSIDE


@declare(
    "memref.extract_strided_metadata", " $source : type($source) -> type($result) attr-dict", several(ANY)
)
class Metadata(Op):
    """Gives a view of rank 0 at address 0, the offset, the sizes and the strides."""

    source: Value = operand(MEMREF)

    @property
    def assumption(self) -> str:
        return _STAYS_INSIDE


@declare("memref.assume_alignment", None, several(MEMREF))
class AssumeAlignment(Op):
    """It has a result since LLVM 21."""

    source: Value = operand(MEMREF)
    alignment: int = attribute(INTEGER_32)

    @property
    def assumption(self) -> str:
        return "each memref.assume_alignment holds"


def bytes_in(element: ir.ScalarType) -> int | None:
    return 8 if element.is_index else {1: 1, 8: 1, 16: 2, 32: 4, 64: 8}.get(element.width or 0)
