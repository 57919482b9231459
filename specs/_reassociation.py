"""Groups of axes, for the rules on reshapes."""

from collections.abc import Sequence
from itertools import combinations

from shapecheck import Condition, Vector, all_of, any_of, vector

Groups = Sequence[Sequence[int]]


def consecutive_groups(lengths: Sequence[int]) -> list[range]:
    return [range(sum(lengths[:at]), sum(lengths[: at + 1])) for at in range(len(lengths))]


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
