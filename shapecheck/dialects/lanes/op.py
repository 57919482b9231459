"""The ops into which the vector families expand."""

from __future__ import annotations

from shapecheck.ir import Op
from shapecheck.mlir.declaration import INDEX, declare, one


@declare("vector.vscale", " attr-dict", one(INDEX))
class Vscale(Op):
    @property
    def uses_vscale(self) -> bool:
        return True
