"""For reducing a fault: reshapes."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.reshapes.op import CollapseShape, ExpandShape
from shapecheck.dialects.shrinking import Axis, Fields, Link, Removal, Shrinking, alongside, axes_of, shrinks


@shrinks(CollapseShape, ExpandShape)
class _Reshape(Shrinking[CollapseShape | ExpandShape]):
    @property
    def _sides(self) -> tuple[ir.Value, ir.Value]:
        """The collapsed tensor, and the expanded one."""
        op = self.op
        return (op.result, op.source) if isinstance(op, CollapseShape) else (op.source, op.result)

    def links(self, whole: bool) -> list[Link]:
        groups = enumerate(self.op.groups)
        return alongside(
            *self._sides, [(axis, at) for axis, group in groups if whole or len(group) == 1 for at in group]
        )

    def lists(self) -> dict[str, list[Axis]]:
        has_shape = isinstance(self.op, ExpandShape) and self.op.output_shape
        return {"output_shape": axes_of(self.op.result)} if has_shape else {}

    def without(self, removal: Removal) -> Fields:
        collapsed, expanded = self._sides
        groups = removal.kept(self.op.groups, axes_of(collapsed))
        return super().without(removal) | {
            "groups": tuple(removal.renumbered(group, expanded) for group in groups)
        }
