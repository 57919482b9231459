"""For reducing a fault: `tensor.empty` and `tensor.extract`."""

from __future__ import annotations

from collections.abc import Mapping

from shapecheck import ir
from shapecheck.dialects.elements.op import Empty, Extract
from shapecheck.dialects.shrinking import Axis, Fields, Removal, Shrinking, axes_of, shrinks


@shrinks(Empty)
class _Empty(Shrinking[Empty]):
    def lists(self) -> dict[str, list[Axis]]:
        result = self.op.result
        return {
            "dynamic_sizes": [
                (result, axis) for axis, size in enumerate(result.tensor_type.shape) if size is None
            ]
        }

    def with_static(self, removal: Removal, held: Mapping[ir.Value, object]) -> Fields:
        return self.without(removal)


@shrinks(Extract)
class _Extract(Shrinking[Extract]):
    def without(self, removal: Removal) -> Fields:
        return {"indices": removal.kept(self.op.indices, axes_of(self.op.source))}
