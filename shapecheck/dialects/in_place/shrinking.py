"""For reducing a fault: an op on buffers."""

from __future__ import annotations

from shapecheck.dialects.generic.op import Generic
from shapecheck.dialects.in_place.op import OnBuffers
from shapecheck.dialects.moves.op import Copy, Fill
from shapecheck.dialects.shrinking import Fields, Link, Shrinking, alongside, shrinks
from shapecheck.dialects.transfers.op import TransferRead, TransferWrite

_PRINTED_WITH_BUFFERS = {each.mnemonic for each in (Generic, Fill, Copy, TransferRead, TransferWrite)}


@shrinks(OnBuffers)
class _OnBuffers(Shrinking[OnBuffers]):
    def links(self, whole: bool) -> list[Link]:
        return [link for pair in zip(self.op.buffers, self.op.body.arguments) for link in alongside(*pair)]

    def opened(self) -> Fields:
        return {"text": (), "operands": ()} if self.op.name in _PRINTED_WITH_BUFFERS else {}
