"""What MLIR infers of a reshape when it is given only the two types."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache

from shapecheck.dialects.reshapes.rules.groups import as_groups, grouping_of, reassociations
from shapecheck.rules.conditions import Condition, all_of, any_of, term_of
from shapecheck.rules.numbers import Dim, as_dim, size_of
from shapecheck.rules.structure import current_structure
from shapecheck.rules.values import Tensor, as_tensor
from shapecheck.rules.vectors import Vector, vec_of, vector, where
from shapecheck.symbolic.tensors import Size

_AxisLists = Sequence[Sequence[int]]
_Shape = tuple[Size, ...]


def _dims(sizes: _Shape) -> Vector:
    return vector(map(Dim, sizes))


@lru_cache(maxsize=4096)
def _product(sizes: _Shape) -> Dim:
    return as_dim(_dims(sizes).product())


@lru_cache(maxsize=4096)
def _is_first_run(before: _Shape, group: _Shape, size: Size, is_last: bool) -> Condition:
    """Whether a search for this product finds `group`. It starts after the first ? in the group `before`."""
    both, target = before + group, Dim(size)

    @cache
    def is_searched(start: int) -> Condition:
        return (start >= len(before)) | (~_dims(both[:start]).is_static).any()

    @cache
    def is_hit(start: int, stop: int) -> Condition:
        # A 0 keeps the running product at 0, and a target of 0 keeps the run short.
        is_stuck = any_of(is_searched(at) & (_product(both[at:stop]) == 0) for at in range(start))
        is_reached = where(target == 0, stop - start <= 2, ~is_stuck)
        return all_of([is_searched(start), is_reached, _product(both[start:stop]) == target])

    runs = [(start, stop) for stop in range(len(both) + 1) for start in range(stop)]
    return any_of(
        is_hit(start, stop)
        & ~any_of(is_hit(*earlier) for earlier in runs[:number])
        & (_dims(both[stop:]) == 1).all()
        for number, (start, stop) in enumerate(runs)
        if start == len(before) and (is_last or stop == len(both))
    )


@lru_cache(maxsize=4096)
def _closes(before: _Shape, group: _Shape, size: Size, following: Size | None) -> Condition:
    """Whether the scan makes a group of these for `size`."""
    ends_early = following is None or Dim(following).is_static | _dims(group[:-1]).is_static.all()
    is_run = _is_first_run(before, group, size, following is None)
    return all_of([_product(group) == Dim(size), where(Dim(size).is_static, is_run, ends_early)])


def _is_scanned(groups: Sequence[_Shape], small: _Shape) -> Condition:
    """Whether a scan from the left, which closes each group as early as it can, gives these."""
    return all_of(map(_closes, [(), *groups], groups, small, [*small[1:], None]))


def inferable_groups(large: Vector, small: Vector) -> Sequence[tuple[_AxisLists, Condition]]:
    """Each grouping, and when MLIR infers it: a scan from the right must differ only in where 1s go."""
    return _inferable(*(tuple(size_of(as_dim(size)) for size in shape) for shape in (large, small)))


@lru_cache(maxsize=16)
def _inferable(large: _Shape, small: _Shape) -> Sequence[tuple[_AxisLists, Condition]]:
    """Remembered, since a rule is run again for each of them."""
    if len(large) <= len(small):
        return []
    is_one = list(_dims(large) == 1)
    if not small:
        return [([], (is_one | ~_dims(large).is_static).all())]
    groupings = reassociations(len(large), len(small))
    parts = [[large[group.start : group.stop] for group in groups] for groups in groupings]
    from_right = [_is_scanned([part[::-1] for part in each[::-1]], small[::-1]) for each in parts]

    def agrees(groups: list[range]) -> Condition:
        return any_of(
            is_found & all_of(is_one[axis] for a, b in zip(groups, other) for axis in {*a} - {*b})
            for other, is_found in zip(groupings, from_right)
        )

    return [(groups, _is_scanned(each, small) & agrees(groups)) for groups, each in zip(groupings, parts)]


def inferred_output_shape(source: Tensor, groups: _AxisLists, shape: Vector) -> Vector:
    """An `output_shape` in which each ? is what the static sizes of its group leave."""
    shape = vector(shape)
    known: Vector = where(shape.is_static, shape, 1)
    sizes = as_tensor(source).sizes
    grouped = as_groups(groups, vec_of(shape).length)
    if not vec_of(shape).is_concrete:
        # MLIR lists the quotients group by group, which is axis by axis only for such groups.
        in_order = grouping_of(grouped).is_reassociation
        current_structure().expect(in_order, lambda: "no reshape has these groups")
        if not current_structure().fork(term_of(grouped.length > 0)):
            return known
        return shape.or_else((sizes // grouped.product(known))[grouped.owners])
    quotients = [size // known[group].product() for size, group in zip(sizes, grouped) for _ in group]
    return shape.or_else(quotients) if grouped else known
