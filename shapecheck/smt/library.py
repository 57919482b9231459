"""Z3, imported when the first query reaches it."""

from typing import TYPE_CHECKING

from shapecheck.lazy import LazyModule

__all__ = ["z3"]

if TYPE_CHECKING:
    import z3
else:
    z3 = LazyModule("z3")
