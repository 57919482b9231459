"""Where a buffer lives, and how its elements lie there."""

from __future__ import annotations

from enum import Enum

from shapecheck.ir.program import Op


class Storage(Enum):
    """Where a buffer lives, which decides what may be done to it."""

    HEAP = "is on the heap"
    """Also a memref argument, which may have been allocated there."""
    LENT = "belongs to the caller"
    """An argument that was a tensor or a result. It may be written, but not freed."""
    STACK = "is on the stack"
    GLOBAL = "is a global"
    CONSTANT = "is read-only"


class Arrangement(Enum):
    """How a replay fills in the `?` of a layout."""

    GAPS = "a gap after every element"
    PADDED_ROWS = "a gap after every row"
    DENSE = "no gaps"
    COLUMNS = "the first axis innermost"


class Aligned(Op):
    """An access that may state the alignment of its address. Addresses are not modelled."""

    alignment: int | None

    @property
    def assumption(self) -> str | None:
        return "each access has the alignment that it states" if self.alignment else None
