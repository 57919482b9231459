"""Groups of axes, for the rules on reshapes."""

from shapecheck import Condition, Groups, Layout, Vector, group_by, repeat


def one_group(shape: Vector) -> Groups:
    return group_by(repeat(0, shape.length), 1)


def has_several(conditions: Vector) -> Condition:
    return one_group(conditions).several(conditions).any()


def origins_of(layout: Layout) -> Groups:
    """For each unpacked axis, its outer axis and its tile."""
    return group_by(layout.permutation.concat(layout.tiled_axes), layout.rank)


def groups_fit(large: Vector, small: Vector, groups: Groups, origins: Groups) -> Condition:
    """Whether inferred groups are sure to have the sizes of `small` at run time.

    `origins` has the axes of `large` that really come from each axis of `small`. Among the groups that
    differ from that by more than 1s, the total settles one ?, unless it is 0.
    """
    strays = (large != 1) & (groups.owners != origins.owners)
    is_mixed = groups.any(strays) | origins.any(strays)
    unknown = is_mixed & ~small.is_static
    has_zero = (is_mixed & (small == 0)).any()
    return ~(has_several(unknown) | (unknown.any() & has_zero))
