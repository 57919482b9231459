"""For hunting from a test input: where a strided slice of a vector starts."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck.dialects.varying import Change, Varying, varies, with_item
from shapecheck.dialects.vector_layout.op import ExtractStridedSlice, InsertStridedSlice


@varies(ExtractStridedSlice, InsertStridedSlice)
class _StridedSlice(Varying[ExtractStridedSlice | InsertStridedSlice]):
    def changes(self) -> Iterator[Change]:
        for at, now in enumerate(self.op.offsets):
            for number in (now - 1, now + 1):
                offsets = with_item(self.op.offsets, at, number)
                yield Change(f"has offsets = {list(offsets)}", {"offsets": offsets})
