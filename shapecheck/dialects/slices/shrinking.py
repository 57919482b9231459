"""For reducing a fault: slices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from shapecheck import ir
from shapecheck.dialects.shrinking import Axis, Fields, Link, Shrinking, alongside, axes_of, shrinks
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice, ParallelInsertSlice

Slice = ExtractSlice | InsertSlice | ParallelInsertSlice


@shrinks(ExtractSlice, InsertSlice, ParallelInsertSlice)
class SliceShrinking(Shrinking[Slice]):
    distances = ("offsets",)

    @property
    def sides(self) -> tuple[ir.Value, ir.Value]:
        """The small tensor, and the large one."""
        op = self.op
        return (op.result, op.source) if isinstance(op, ExtractSlice) else (op.source, op.dest)

    def kept_axes(self) -> list[int]:
        """The axes of the large tensor that the small one has."""
        shape = self.sides[0].tensor_type.shape
        kept: list[int] = []
        for axis, size in enumerate(self.op.sizes):
            if shape[len(kept) :][:1] == (size if isinstance(size, int) else None,):
                kept.append(axis)
        return kept

    def links(self, whole: bool) -> list[Link]:
        updated = alongside(self.op.dest, self.op.result) if isinstance(self.op, InsertSlice) else []
        return updated + alongside(*self.sides, enumerate(self.kept_axes()))

    def lists(self) -> dict[str, list[Axis]]:
        return dict.fromkeys(("offsets", "sizes", "strides"), axes_of(self.sides[1]))

    def plainer(self) -> Iterator[Fields]:
        strides = self.op.strides
        for at, stride in enumerate(strides):
            if stride != 1:
                yield {"strides": (*strides[:at], 1, *strides[at + 1 :])}

    def shown_in_types(self, field: str) -> Sequence[int]:
        return self.kept_axes() if field == "sizes" else super().shown_in_types(field)

    def normal_fields(self) -> Fields:
        strides = tuple(1 if size == 1 else step for size, step in zip(self.op.sizes, self.op.strides))
        return super().normal_fields() | {"strides": strides}
