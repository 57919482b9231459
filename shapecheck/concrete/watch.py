"""Notes, during a run, which ops overflow or make poison out of specified operands."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from shapecheck.ir import Op


@dataclass
class Watch:
    healed: Collection[Op] = ()
    """These give 0 where they would give poison."""
    poisoners: dict[Op, str] = field(default_factory=dict)
    """In the order in which they first did it, each with the operands that it had then."""
    has_overflowed: bool = False
    """An integer has wrapped around, or a float is infinite or not a number."""

    @property
    def is_tame(self) -> bool:
        return not (self.poisoners or self.has_overflowed)
