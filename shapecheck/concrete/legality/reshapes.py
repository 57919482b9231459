"""Ops that keep the elements in their linear order."""

from __future__ import annotations

import math

from shapecheck.concrete.legality.basics import (
    Check,
    Complaints,
    Context,
    are_compatible,
    expect_count,
    expect_same_elements,
)
from shapecheck.concrete.wording import list_text, shape_text, size_text
from shapecheck.ir import Cast, CollapseShape, ExpandShape, Groups, Op, TensorType


def cast(op: Cast, context: Context) -> Complaints:
    yield from expect_same_elements(op.source, op.result)
    source, result = op.source.tensor_type, op.result.tensor_type
    if not are_compatible(source.shape, result.shape):
        yield f"the shapes of {source} and {result} are not compatible"
    if source.encoding != result.encoding:
        yield f"{source} and {result} have different encodings"


def _reassociation(groups: Groups, collapsed: TensorType, expanded: TensorType, llvm: int) -> Complaints:
    if collapsed.rank > expanded.rank or (collapsed.rank == expanded.rank and llvm < 19):
        yield f"{expanded} does not have a higher rank than {collapsed}"
    yield from expect_count(groups, collapsed.rank, "group", str(collapsed))
    if not groups:
        if llvm < 19 and any(size != 1 for size in expanded.shape):
            yield f"{expanded} has a size other than 1, so it does not collapse to rank 0"
    elif not all(groups) or [axis for group in groups for axis in group] != list(range(expanded.rank)):
        yield f"its groups {list_text(map(list_text, groups))} do not cover the axes of {expanded} in order"
    for axis, (group, size) in enumerate(zip(groups, collapsed.shape)):
        sizes = [expanded.shape[member] for member in group]
        product = None if None in sizes else math.prod(each or 0 for each in sizes)
        if size != product:
            yield (
                f"axis {axis} of {collapsed} has size {size_text(size)},"
                f" but its group {shape_text(sizes)} collapses to {size_text(product)}"
            )


def collapse_shape(op: CollapseShape, context: Context) -> Complaints:
    yield from _reassociation(op.groups, op.result.tensor_type, op.source.tensor_type, context.llvm)
    yield from expect_same_elements(op.source, op.result)


def expand_shape(op: ExpandShape, context: Context) -> Complaints:
    result = op.result.tensor_type
    if op.output_shape is not None:
        yield from expect_count(op.output_shape, result.rank, "output size", str(result))
    yield from _reassociation(op.groups, op.source.tensor_type, result, context.llvm)
    yield from expect_same_elements(op.source, op.result)
    if op.output_shape is None or context.llvm < 19:
        for group in op.groups:
            if sum(result.shape[axis] is None for axis in group) > 1:
                yield f"the group {list_text(group)} of {result} has more than one dynamic size"


CHECKS: dict[type[Op], Check] = {Cast: cast, CollapseShape: collapse_shape, ExpandShape: expand_shape}
