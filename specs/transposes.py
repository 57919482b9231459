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
)
def transpose_of_broadcast(m: Match) -> None:
    """A transpose moves before a broadcast, where it has fewer elements to move."""
    broadcast = m.broadcast()
    transpose = m.transpose(broadcast)
    source, added, moved_to = broadcast.source, broadcast.dimensions, transpose.permutation.inverse()
    kept = moved_to[broadcast.kept].sorted()
    source_axis = broadcast.kept.concat(added).inverse()
    order = source_axis[transpose.permutation[kept]]
    # The driver folds a transpose that moves nothing.
    if not m.case(order.is_identity):
        source = build.transpose(source, order)
    m.replace(transpose, build.broadcast(source, moved_to[added], transpose.init, kept=kept))
