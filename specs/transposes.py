"""What `--canonicalize` does to `linalg.transpose`."""

from _sources import LINALG_OPS
from _triggers import CANONICALIZE

from shapecheck import Match, build, rule


@rule(
    "transpose-of-transpose", upstream="FoldTransposeWithTranspose", source=LINALG_OPS, trigger=CANONICALIZE
)
def transpose_of_transpose(m: Match) -> None:
    """Two transposes are one, by the composed permutation."""
    first = m.transpose()
    second = m.transpose(first)
    m.replace(second, build.transpose(first.source, first.permutation[second.permutation], second.init))


@rule(
    "transpose-of-broadcast",
    upstream="SwapTransposeWithBroadcast",
    source=LINALG_OPS,
    trigger=CANONICALIZE,
    max_rank=3,
)
def transpose_of_broadcast(m: Match) -> None:
    """A transpose moves before a broadcast, where it has fewer elements to move."""
    broadcast = m.broadcast()
    transpose = m.transpose(broadcast)
    added = list(broadcast.dimensions)
    moved = [axis for axis in transpose.permutation if axis not in added]
    source = broadcast.source
    # The driver folds a transpose that moves nothing.
    if moved != sorted(moved):
        source = build.transpose(source, [sorted(moved).index(axis) for axis in moved])
    m.replace(transpose, build.broadcast(source, transpose.permutation.inverse()[added], transpose.init))
