"""For reducing a fault: pad and concat."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from shapecheck.dialects.padding.op import Concat, Pad
from shapecheck.dialects.shrinking import Axis, Fields, Removal, Shrinking, axes_of, shrinks


@shrinks(Pad)
class _Pad(Shrinking[Pad]):
    distances = ("low", "high")

    def lists(self) -> dict[str, list[Axis]]:
        return dict.fromkeys(("low", "high"), axes_of(self.op.result))

    def without(self, removal: Removal) -> Fields:
        body = self.op.body
        return super().without(removal) | {
            "body": replace(body, arguments=removal.kept(body.arguments, axes_of(self.op.result)))
        }

    def plainer(self) -> Iterator[Fields]:
        if self.op.nofold:
            yield {"nofold": False}


@shrinks(Concat)
class _Concat(Shrinking[Concat]):
    def without(self, removal: Removal) -> Fields:
        return {"axis": len(removal.kept(range(self.op.axis), axes_of(self.op.result)))}
