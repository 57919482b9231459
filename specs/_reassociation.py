"""What MLIR infers of a reshape when it is given only the two types."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from shapecheck import Condition, Dim, Match, Tensor, Vector, all_of, any_of, build, vector, where

Groups = Sequence[Sequence[int]]


def consecutive_groups(lengths: Sequence[int]) -> list[range]:
    return [range(sum(lengths[:at]), sum(lengths[: at + 1])) for at in range(len(lengths))]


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


def _candidates(large: Vector, small: Vector) -> Iterator[tuple[Groups, Condition]]:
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
        _is_scanned(*mirrored, consecutive_groups([len(group) for group in reversed(groups)]))
        for groups in groupings
    ]
    for groups in groupings:
        agrees = any_of(
            is_found & all_of(large[axis] == 1 for a, b in zip(groups, other) for axis in {*a} - {*b})
            for other, is_found in zip(groupings, from_right)
        )
        yield groups, _is_scanned(large, small, groups) & agrees


def inferred_groups(m: Match, large: Vector, small: Vector) -> Groups:
    """The guard and the result of `getReassociationIndicesForReshape`."""
    found = next((groups for groups, holds in _candidates(large, small) if m.case(holds)), None)
    m.require("groups can be inferred from the two types", found is not None)
    return found or []


def groups_fit(large: Vector, small: Vector, groups: Groups, origins: Sequence[int]) -> Condition:
    """Whether inferred groups are sure to have the sizes of `small` at run time.

    `origins` gives the axis of `small` that each axis of `large` really comes from. Among the groups that
    differ from that by more than 1s, the total settles one ?, unless it is 0.
    """
    if not groups:
        return all_of([])
    is_mixed = vector(
        any_of(size != 1 for at, size in enumerate(large) if (at in group) != (origins[at] == axis))
        for axis, group in enumerate(groups)
    )
    unknown = is_mixed & ~small.is_static
    has_zero = (is_mixed & (small == 0)).any()
    return ~(has_several(unknown) | (unknown.any() & has_zero))


def has_several(conditions: Vector) -> Condition:
    return any_of(one & other for one, other in combinations(conditions, 2))


def sizes_by_division(source: Tensor, groups: Groups, shape: Vector) -> Vector:
    """An `output_shape` in which each ? is what the static sizes of its group leave."""
    known = where(shape.is_static, shape, 1)
    quotients = [size // known[group].product() for size, group in zip(source.sizes, groups) for _ in group]
    return shape.or_else(quotients) if groups else known


def expand_to_type(m: Match, source: Tensor, groups: Groups, shape: Vector) -> Tensor:
    """The builder that takes no sizes. Given two ? in a group, it leaves `output_shape` empty."""
    is_ambiguous = m.case(any_of(has_several(~shape[group].is_static) for group in groups))
    sizes = vector([]) if is_ambiguous else sizes_by_division(source, groups, shape)
    return build.expand_shape(source, groups, sizes, shape=shape)
