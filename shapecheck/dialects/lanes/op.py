"""The ops into which the vector families expand. Only `vector.vscale` has a spelling in MLIR."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.ir import Op, Value
from shapecheck.ir.program import op_class
from shapecheck.mlir.declaration import INDEX, declare, one


@declare("vector.vscale", " attr-dict", one(INDEX))
class Vscale(Op):
    @property
    def uses_vscale(self) -> bool:
        return True


@op_class
class Lookup(Op):
    """At each index, `source[map(index)]` if no guard is negative there, or else the fallback's element.

    A scalar counts as having rank 0. A tensor result has the shape of the fallback. The guards must keep
    the map inside the source, wherever the element comes to be used. An unspecified symbol leaves every
    element unspecified.
    """

    mnemonic = "lanes.lookup"

    source: Value
    map: ir.AffineMap
    guards: ir.AffineMap
    symbols: tuple[Value, ...]
    fallback: Value | None
    """A scalar, or of the result's type. None stands for unspecified."""
    mask: Value | None
    """Of the source's shape. It is one more guard: that its lane is on."""


@op_class
class Reach(Op):
    """What a transfer asks of its indices: each lane that is on stays inside the source.

    A lane may pass the end of an axis that is `padded`, but never its start.
    """

    mnemonic = "lanes.reach"

    source: Value
    indices: tuple[Value, ...]
    window: ir.VectorType
    axes: tuple[int, ...]
    """Of the source, along which the axes of the window run."""
    padded: tuple[int, ...]
    mask: Value | None
    """Of the window's shape."""
