"""For hunting from a test input: strides, the ends of an axis, and rank reduction."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck import ir
from shapecheck.dialects.shrinking import Axis, Fields, axes_of
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice, ParallelInsertSlice
from shapecheck.dialects.slices.shrinking import Slice, SliceShrinking
from shapecheck.dialects.varying import Change, Varying, varies, with_item


@varies(ExtractSlice, InsertSlice, ParallelInsertSlice)
class _Slice(Varying[Slice]):
    def numbers(self, field: str, now: int) -> tuple[int, ...]:
        return (1, 2, -1) if field == "strides" else super().numbers(field, now)

    def changes(self) -> Iterator[Change]:
        slice = SliceShrinking(self.op)
        small, large = slice.sides
        input = self.held.get(large)
        if not isinstance(input, ir.TensorInput):
            return
        for axis, extent in enumerate(input.shape):
            last = {"offsets": with_item(self.op.offsets, axis, extent - 1)}
            yield Change(f"starts at the last place of axis {axis}", last, sizes={(large, axis): extent})
        for kept, axis in zip(axes_of(small), slice.kept_axes()):
            extent = input.shape[axis]
            yield Change(f"takes all of axis {axis}", sizes={kept: extent, (large, axis): extent})
            end = {"offsets": with_item(self.op.offsets, axis, extent)}
            yield Change(f"is empty, at the end of axis {axis}", end, sizes={kept: 0, (large, axis): extent})

    def droppable(self) -> dict[Axis, Fields]:
        slice = SliceShrinking(self.op)
        kept = zip(axes_of(slice.sides[0]), slice.kept_axes())
        return {axis: {"sizes": with_item(self.op.sizes, at, 1)} for axis, at in kept}
