"""For reducing a fault: pack and unpack."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck import ir
from shapecheck.dialects.pack.op import Pack, Unpack
from shapecheck.dialects.shrinking import Axis, Fields, Link, Removal, Shrinking, alongside, axes_of, shrinks


@shrinks(Pack, Unpack)
class _Relayout(Shrinking[Pack | Unpack]):
    @property
    def _sides(self) -> tuple[ir.Value, ir.Value]:
        """The unpacked tensor, and the packed one."""
        op = self.op
        return (op.source, op.result) if isinstance(op, Pack) else (op.result, op.source)

    def links(self, whole: bool) -> list[Link]:
        op, (plain, packed) = self.op, self._sides
        order = op.outer_dims_perm or range(plain.tensor_type.rank)
        pairs = [(axis, at) for at, axis in enumerate([*order, *op.inner_dims_pos * whole])]
        return alongside(op.dest, op.result) + alongside(plain, packed, pairs)

    def lists(self) -> dict[str, list[Axis]]:
        plain, packed = self._sides
        inner = axes_of(packed)[plain.tensor_type.rank :]
        return {"outer_dims_perm": axes_of(packed), "inner_dims_pos": inner, "tiles": inner}

    def without(self, removal: Removal) -> Fields:
        fields = super().without(removal)
        return fields | {
            name: removal.renumbered(fields[name], self._sides[0])
            for name in ("inner_dims_pos", "outer_dims_perm")
        }

    def plainer(self) -> Iterator[Fields]:
        if isinstance(self.op, Pack) and self.op.padding is not None:
            yield {"padding": None}
        if self.op.outer_dims_perm:
            yield {"outer_dims_perm": ()}
