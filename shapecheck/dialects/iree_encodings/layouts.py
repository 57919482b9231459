"""The pack that a resolved encoding stands for."""

from __future__ import annotations

import re
from dataclasses import dataclass

from shapecheck import ir
from shapecheck.dialects.affine.op import Affine
from shapecheck.dialects.expanding import Expander
from shapecheck.dialects.pack.op import Pack

_LIST = r"\[((?:\d{1,9}(?:, \d{1,9})*)?)\]"
_RESOLVED = re.compile(
    r"#iree_encoding\.layout<\[#[\w.]+<configuration = \{encoding_info = "
    rf"\{{innerDimsPos = {_LIST}, innerTileSizes = {_LIST}, outerDimsPerm = {_LIST}\}}\}}>\]>"
)
_IDENTITY = re.compile(r"#iree_encoding\.(identity|layout<\[#iree_encoding\.identity\]>)")
_CHOSEN = re.compile(r"#iree_encoding\.(identity|layout|padding)\b")


@dataclass(frozen=True)
class Layout:
    """With no tiles and no permutation, the tensor lies as it is."""

    axes: tuple[int, ...] = ()
    tiles: tuple[int, ...] = ()
    order: tuple[int, ...] = ()

    @staticmethod
    def of(encoding: str | None) -> Layout | None:
        """None if the encoding does not tell, or stands for more than one pack with static tiles."""
        if encoding is None or _IDENTITY.fullmatch(encoding):
            return Layout()
        found = _RESOLVED.fullmatch(encoding)
        if found is None:
            return None
        layout = Layout(*(tuple(map(int, re.findall(r"\d+", each))) for each in found.groups()))
        return layout if len(layout.axes) == len(layout.tiles) and all(layout.tiles) else None

    def __str__(self) -> str:
        return f"tiles of {list(self.tiles)} on the axes {list(self.axes)}, in the order {list(self.order)}"

    def fits(self, rank: int) -> bool:
        is_order = sorted(self.order) in ([], list(range(rank)))
        return is_order and all(axis < rank for axis in self.axes)

    def packed(self, ops: Expander, tensor: ir.Value, padding: ir.Value) -> ir.Value:
        outer = ops.sizes(tensor)
        for axis, tile in zip(self.axes, self.tiles):
            outer[axis] = _tiles_in(ops, outer[axis], tile)
        outer = [outer[axis] for axis in self.order] or outer
        blank = ops.empty([*outer, *self.tiles], tensor.element_type)
        layout = {"inner_dims_pos": self.axes, "tiles": self.tiles, "outer_dims_perm": self.order}
        return ops.add(Pack, blank.type, source=tensor, dest=blank, padding=padding, **layout)


def leaves_layout_open(encoding: str | None) -> bool:
    """Whether a later pass will choose where the elements lie."""
    return encoding is not None and not _CHOSEN.match(encoding)


def _tiles_in(ops: Expander, size: ir.Mixed, tile: int) -> ir.Mixed:
    if isinstance(size, int):
        return -(-size // tile)
    count = ir.AffineMap(1, 0, (ir.AffineBinary("ceildiv", ir.AffineDim(0), tile),))
    return ops.add(Affine, ir.INDEX, kind="apply", map=count, operands=(size,))
