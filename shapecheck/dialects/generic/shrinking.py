"""For reducing a fault: `linalg.generic`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from shapecheck import ir
from shapecheck.dialects.generic.op import Generic
from shapecheck.dialects.shrinking import Axis, Fields, Link, Removal, Shrinking, alongside, axes_of, shrinks


@shrinks(Generic)
class _Generic(Shrinking[Generic]):
    def _axes_along(self, loop: int) -> list[Axis]:
        return [
            axis
            for operand, map in zip(self.op.used_values(), self.op.maps)
            for axis, expr in zip(axes_of(operand), map.results)
            if expr == ir.AffineDim(loop)
        ]

    def links(self, whole: bool) -> list[Link]:
        op = self.op
        by_loop = [link for loop in range(len(op.iterators)) for link in pairwise(self._axes_along(loop))]
        return by_loop + [link for pair in zip(op.inits, op.results) for link in alongside(*pair)]

    def without(self, removal: Removal) -> Fields:
        op = self.op
        loops = [
            loop
            for loop in range(len(op.iterators))
            if any(axis not in removal.axes for axis in self._axes_along(loop))
        ]
        maps = tuple(
            ir.AffineMap(
                len(loops),
                0,
                tuple(_over(loops, expr) for expr in removal.kept(map.results, axes_of(operand))),
            )
            for operand, map in zip(op.used_values(), op.maps)
        )
        return {"maps": maps, "iterators": tuple(op.iterators[loop] for loop in loops)}


def _over(loops: Sequence[int], expr: ir.AffineExpr) -> ir.AffineExpr:
    """With the other loops at 0."""
    if isinstance(expr, ir.AffineBinary):
        left, right = _over(loops, expr.left), _over(loops, expr.right)
        # MLIR reads `0 + d0` as `d0`, which gives that loop its extent.
        if expr.operator == "+":
            return left + right
        return 0 if left == 0 else ir.AffineBinary(expr.operator, left, right)
    if isinstance(expr, ir.AffineDim):
        return ir.AffineDim(loops.index(expr.position)) if expr.position in loops else 0
    return expr
