"""Notes, during a run, which ops overflow or make poison out of specified operands."""

from __future__ import annotations

from collections.abc import Collection

from msgspec import Struct, field

from shapecheck.ir import Op


class Remarked(int):
    """A cell with a remark on the lane that last wrote it. Moving it keeps the remark."""

    remark: str
    is_written: bool
    """If not, a mask kept the lane from writing."""


class Watch(Struct):
    healed: Collection[Op] = ()
    """These give 0 where they would give poison."""
    poisoners: dict[Op, str] = field(default_factory=dict)
    """In the order in which they first did it, each with the operands that it had then."""
    marks_lanes: bool = False
    """Whether a vector that is written leaves `Remarked` cells. One that is unspecified becomes 0."""
    has_overflowed: bool = False
    """An integer has wrapped around, or a float is infinite or not a number."""
    has_left_the_finite: bool = False
    """A float op on finite operands has given an infinity or a NaN."""
    sees_every_op: bool = False
    """Whether a long loop nest is run point by point too, which is slow."""

    @property
    def is_tame(self) -> bool:
        return not (self.poisoners or self.has_overflowed)
