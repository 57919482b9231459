"""For reducing a fault: the ops that take indices or an axis."""

from __future__ import annotations

from shapecheck.dialects.elements.op import Dim, Extract, Insert
from shapecheck.dialects.shrinking import Axis, Shrinking, axes_of, shrinks


@shrinks(Extract, Insert)
class _Element(Shrinking[Extract | Insert]):
    def lists(self) -> dict[str, list[Axis]]:
        return {"indices": axes_of(self.op.source if isinstance(self.op, Extract) else self.op.dest)}


@shrinks(Dim)
class _Dim(Shrinking[Dim]):
    literals = ("axis",)
