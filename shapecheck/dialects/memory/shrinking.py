"""For reducing a fault: the memref ops that take indices or an axis."""

from __future__ import annotations

from shapecheck.dialects.memory.op import BufferDim, Load, Store
from shapecheck.dialects.shrinking import Axis, Shrinking, axes_of, shrinks


@shrinks(Load, Store)
class _Access(Shrinking[Load | Store]):
    def lists(self) -> dict[str, list[Axis]]:
        return {"indices": axes_of(self.op.buffer)}


@shrinks(BufferDim)
class _Dim(Shrinking[BufferDim]):
    literals = ("axis",)
