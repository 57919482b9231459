"""What MLIR infers of a reshape when it is given only the two types."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from shapecheck.rules.conditions import Condition, all_of, any_of
from shapecheck.rules.numbers import Dim
from shapecheck.rules.values import Tensor, as_tensor
from shapecheck.rules.vectors import Vector, vector, where

Groups = Sequence[Sequence[int]]


def _groupings(rank: int, count: int) -> Iterator[list[range]]:
    for cuts in combinations(range(1, rank), count - 1):
        yield [range(start, stop) for start, stop in pairwise((0, *cuts, rank))]


def _is_first_run(large: Vector, target: Dim, before: range, group: range, is_last: bool) -> Condition:
    """Whether a search for this product finds `group`. It starts after the first ? in the group `before`."""

    def is_searched(start: int) -> Condition:
        return (start >= group.start) | (~large[before.start : start].is_static).any()

    def is_hit(start: int, stop: int) -> Condition:
        # A 0 keeps the running product at 0, and a target of 0 keeps the run short.
        is_stuck = any_of(
            is_searched(at) & (large[at:stop].product() == 0) for at in range(before.start, start)
        )
        is_reached = where(target == 0, stop - start <= 2, ~is_stuck)
        return all_of([is_searched(start), is_reached, large[start:stop].product() == target])

    runs = [(start, stop) for stop in range(group.stop + 1) for start in range(before.start, stop)]
    return any_of(
        is_hit(start, stop)
        & ~any_of(is_hit(*earlier) for earlier in runs[:number])
        & (large[stop : group.stop] == 1).all()
        for number, (start, stop) in enumerate(runs)
        if start == group.start and (is_last or stop == group.stop)
    )


def _is_scanned(large: Vector, small: Vector, groups: list[range]) -> Condition:
    """Whether a scan from the left, which closes each group as early as it can, gives these."""
    claims = []
    for axis, (before, group) in enumerate(pairwise([range(0), *groups])):
        is_last = axis == len(groups) - 1
        ends_early = is_last or small[axis + 1].is_static | large[group[:-1]].is_static.all()
        is_run = _is_first_run(large, small[axis], before, group, is_last)
        claims += [large[group].product() == small[axis], where(small[axis].is_static, is_run, ends_early)]
    return all_of(claims)


def inferable_groups(large: Vector, small: Vector) -> Iterator[tuple[Groups, Condition]]:
    """Each grouping, and when MLIR infers it: a scan from the right must differ only in where 1s go."""
    rank = len(large)
    if rank <= len(small):
        return
    if not len(small):
        yield [], ((large == 1) | ~large.is_static).all()
        return
    groupings = list(_groupings(rank, len(small)))
    mirrored = vector(reversed(list(large))), vector(reversed(list(small)))
    from_right = [
        _is_scanned(*mirrored, [range(rank - group.stop, rank - group.start) for group in reversed(groups)])
        for groups in groupings
    ]
    for groups in groupings:
        agrees = any_of(
            is_found & all_of(large[axis] == 1 for a, b in zip(groups, other) for axis in {*a} - {*b})
            for other, is_found in zip(groupings, from_right)
        )
        yield groups, _is_scanned(large, small, groups) & agrees


def inferred_output_shape(source: Tensor, groups: Groups, shape: Vector) -> Vector:
    """An `output_shape` in which each ? is what the static sizes of its group leave."""
    shape = vector(shape)
    known: Vector = where(shape.is_static, shape, 1)
    sizes = as_tensor(source).sizes
    quotients = [size // known[group].product() for size, group in zip(sizes, groups) for _ in group]
    return shape.or_else(quotients) if groups else known
