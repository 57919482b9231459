"""For reducing a fault: transpose and broadcast."""

from __future__ import annotations

from shapecheck.dialects.moves.op import Broadcast, Transpose
from shapecheck.dialects.shrinking import Fields, Link, Removal, Shrinking, alongside, axes_of, shrinks


@shrinks(Transpose)
class _Transpose(Shrinking[Transpose]):
    def links(self, whole: bool) -> list[Link]:
        op = self.op
        pairs = [(axis, at) for at, axis in enumerate(op.permutation)]
        return alongside(op.init, op.result) + alongside(op.source, op.result, pairs)

    def without(self, removal: Removal) -> Fields:
        kept = removal.kept(self.op.permutation, axes_of(self.op.result))
        return {"permutation": removal.renumbered(kept, self.op.source)}


@shrinks(Broadcast)
class _Broadcast(Shrinking[Broadcast]):
    def links(self, whole: bool) -> list[Link]:
        op = self.op
        pairs = enumerate(at for _, at in axes_of(op.result) if at not in op.dimensions)
        return alongside(op.init, op.result) + alongside(op.source, op.result, pairs)

    def without(self, removal: Removal) -> Fields:
        return {"dimensions": removal.renumbered(self.op.dimensions, self.op.result)}
