"""For hunting from a test input: other groups of axes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from shapecheck.dialects.reshapes.op import CollapseShape, ExpandShape
from shapecheck.dialects.varying import Change, Varying, varies


@varies(CollapseShape, ExpandShape)
class _Reshape(Varying[CollapseShape | ExpandShape]):
    def changes(self) -> Iterator[Change]:
        groups = self.op.groups
        for at, (left, right) in enumerate(pairwise(groups)):
            for pair in ((left[:-1], left[-1:] + right), (left + right[:1], right[1:])):
                if all(pair):
                    moved = (*groups[:at], *pair, *groups[at + 2 :])
                    yield Change(f"has the groups {list(map(list, moved))}", {"groups": moved})
