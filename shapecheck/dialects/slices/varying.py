"""For hunting from a test input: strides and rank reduction."""

from __future__ import annotations

from shapecheck.dialects.shrinking import Axis, Fields, axes_of
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice, ParallelInsertSlice
from shapecheck.dialects.slices.shrinking import Slice, SliceShrinking
from shapecheck.dialects.varying import Varying, varies, with_item


@varies(ExtractSlice, InsertSlice, ParallelInsertSlice)
class _Slice(Varying[Slice]):
    def numbers(self, field: str, now: int) -> tuple[int, ...]:
        return (1, 2, -1) if field == "strides" else super().numbers(field, now)

    def droppable(self) -> dict[Axis, Fields]:
        slice = SliceShrinking(self.op)
        kept = zip(axes_of(slice.sides[0]), slice.kept_axes())
        return {axis: {"sizes": with_item(self.op.sizes, at, 1)} for axis, at in kept}
