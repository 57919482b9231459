"""An op on buffers, as the same op on their contents."""

from __future__ import annotations

from functools import cached_property

from shapecheck import ir
from shapecheck.dialects.generic.op import Generic
from shapecheck.dialects.moves.op import Broadcast, Copy, Fill, Transpose
from shapecheck.ir.program import op_class


@op_class
class OnBuffers(ir.Foreign):
    """`body` is given the contents of the buffers. It yields the op's results, then the new contents."""

    buffers: tuple[ir.Value, ...]
    written: tuple[int, ...]
    """Positions among the buffers."""
    body: ir.Block
    only_moves: bool = False
    """Whether it just moves some elements out of its one buffer, or into it, and touches no others."""
    reader: ir.Block | None = None
    """Reads into a vector just the elements that the body writes, where a loop there would hide them."""

    @cached_property
    def read(self) -> list[int]:
        """The positions of the buffers whose elements it looks at."""
        inner, positions = self.body.ops[-1], range(len(self.buffers))
        if self.only_moves or isinstance(inner, Fill | Copy | Transpose | Broadcast):
            return [at for at in positions if at not in self.written]
        if not isinstance(inner, Generic):
            return list(positions)
        used = {*inner.body.yields, *(value for op in inner.body.ops for value in op.all_used_values())}
        read = [operand for operand, cell in zip(inner.used_values(), inner.body.arguments) if cell in used]
        return [at for at in positions if self.body.arguments[at] in read]

    @property
    def ignored(self) -> list[int]:
        """The positions of the inputs whose elements it does not look at."""
        return [at for at in range(len(self.buffers)) if at not in (*self.read, *self.written)]

    @cached_property
    def maps(self) -> tuple[ir.AffineMap, ...] | None:
        """From the points of the op to each buffer, if it is a nest of loops over those alone."""
        inner = self.body.ops[-1]
        operands = [each for each in inner.used_values() if isinstance(each.type, ir.TensorType)]
        if tuple(operands) != self.body.arguments:
            return None
        if isinstance(inner, Generic):
            return tuple(map for map, each in zip(inner.maps, inner.used_values()) if each in operands)
        loops = range(operands[-1].tensor_type.rank)
        match inner:
            case Copy():
                source = list(loops)
            case Transpose():
                source = [inner.permutation.index(axis) for axis in loops]
            case Broadcast():
                source = [loop for loop in loops if loop not in inner.dimensions]
            case _:
                return None
        return ir.AffineMap.projection(len(loops), source), ir.AffineMap.projection(len(loops), loops)

    @cached_property
    def partly_touched(self) -> list[int]:
        """The positions of the buffers whose maps may leave elements out, as that of one column does."""
        nests = (op for op in self.body.walk_expanded() if isinstance(op, Generic))
        uses = (use for nest in nests for use in zip(nest.used_values(), nest.maps))
        partial = {operand for operand, map in uses if not _reaches_all(map, operand)}
        return [at for at, contents in enumerate(self.body.arguments) if contents in partial]

    @cached_property
    def is_one_nest(self) -> bool:
        """If so, it touches nothing when one of its buffers is empty, since it then has no points."""
        nests = [op for op in self.body.walk_expanded() if isinstance(op, Generic)]
        spans_all = len(nests) == 1 and set(self.body.arguments) <= set(nests[0].used_values())
        return spans_all or self.maps is not None

    @property
    def rivals(self) -> list[tuple[int, int]]:
        """Each written buffer with each other one that the op touches."""
        return [(one, other) for one in self.written for other in sorted({*self.read, *self.written} - {one})]


def _reaches_all(map: ir.AffineMap, operand: ir.Value) -> bool:
    shape = operand.type.shape if isinstance(operand.type, ir.TensorType) else ()
    moving = [result for result, size in zip(map.results, shape) if size != 1]
    return all(isinstance(each, ir.AffineDim) for each in moving) and len(set(moving)) == len(moving)
