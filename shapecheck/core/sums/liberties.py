"""What a proof may assume of a float reduction, because MLIR's own passes do."""

from __future__ import annotations

from enum import Enum


class Liberty(Enum):
    REORDER = "the terms of a float reduction may be combined in any order"
    PAD_WITH_ZERO = "adding 0.0 to a float sum changes nothing, though it turns -0.0 into 0.0"
    FUSE = "a multiplication and an addition in a float sum may be rounded once or twice"


Liberties = frozenset[Liberty]
NONE: Liberties = frozenset()
ALL: Liberties = frozenset(Liberty)
