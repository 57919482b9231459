"""For replay: casts and reshapes."""

from __future__ import annotations

import math

from shapecheck.concrete.legality import (
    Complaints,
    Context,
    are_compatible,
    expect_count,
    expect_same_elements,
    static,
    verifies,
)
from shapecheck.concrete.machine import Machine, check_shape, runs
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import ConcreteTensor, Ints, Lookup, ravel, unravel
from shapecheck.concrete.wording import list_text, shape_text, size_text
from shapecheck.dialects.reshapes.op import Cast, CollapseShape, ExpandShape
from shapecheck.ir import TensorType, Value
from shapecheck.ir.types import Groups


@verifies(Cast)
def verify_cast(op: Cast, context: Context) -> Complaints:
    yield from expect_same_elements(op.source, op.result)
    source, result = op.source.tensor_type, op.result.tensor_type
    if not are_compatible(source.shape, result.shape):
        yield f"the shapes of {source} and {result} are not compatible"


def _reassociation(groups: Groups, collapsed: TensorType, expanded: TensorType, llvm: int) -> Complaints:
    if collapsed.rank > expanded.rank or (collapsed.rank == expanded.rank and llvm < 19):
        yield f"{expanded} does not have a higher rank than {collapsed}"
    yield from expect_count(groups, collapsed.rank, "group", str(collapsed))
    if not groups:
        is_checked = llvm < 19 or (llvm >= 23 and None not in expanded.shape)
        if is_checked and any(size != 1 for size in expanded.shape):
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


@verifies(CollapseShape)
def verify_collapse_shape(op: CollapseShape, context: Context) -> Complaints:
    yield from _reassociation(op.groups, op.result.tensor_type, op.source.tensor_type, context.llvm)
    yield from expect_same_elements(op.source, op.result)


@verifies(ExpandShape)
def verify_expand_shape(op: ExpandShape, context: Context) -> Complaints:
    result = op.result.tensor_type
    if op.output_shape is not None:
        yield from expect_count(op.output_shape, result.rank, "output size", str(result))
    yield from _reassociation(op.groups, op.source.tensor_type, result, context.llvm)
    yield from expect_same_elements(op.source, op.result)
    if op.output_shape is not None and context.llvm >= 23:
        for axis, (given, size) in enumerate(zip(map(static, op.output_shape), result.shape)):
            if given != size:
                entry = "an SSA value" if given is None else given
                yield f"axis {axis} of {result} has size {size_text(size)}, but its output size is {entry}"
    if op.output_shape is None or context.llvm < 19:
        for group in op.groups:
            if sum(result.shape[axis] is None for axis in group) > 1:
                yield f"the group {list_text(group)} of {result} has more than one dynamic size"


@runs(Cast)
def cast(op: Cast, machine: Machine) -> ConcreteTensor:
    source = machine.tensor(op.source)
    check_shape(op.result, source.shape)
    return source


def _reshape(result: Value, source: ConcreteTensor, shape: Ints, machine: Machine) -> ConcreteTensor:
    def element(index: Ints) -> Lookup:
        return (yield source, unravel(ravel(index, shape), source.shape))

    return machine.build(result, shape, [source], lambda: source.data.reshape(shape), element)


def _collapsed(expanded: Ints, groups: Groups) -> Ints:
    if not groups and any(size != 1 for size in expanded):
        raise Undefined(f"the shape {shape_text(expanded)} is not that of a single element")
    return tuple(math.prod(expanded[axis] for axis in group) for group in groups)


@runs(CollapseShape)
def collapse_shape(op: CollapseShape, machine: Machine) -> ConcreteTensor:
    source = machine.tensor(op.source)
    return _reshape(op.result, source, _collapsed(source.shape, op.groups), machine)


def _sizes_by_division(op: ExpandShape, source: Ints) -> Ints:
    static = op.result.tensor_type.shape
    sizes = [1 if size is None else size for size in static]
    for total, group in zip(source, op.groups):
        known = math.prod(sizes[axis] for axis in group)
        for axis in group:
            if static[axis] is None:
                if known == 0:
                    raise Undefined(f"the size of axis {axis} is found by dividing {total} by 0")
                sizes[axis] = total // known
    return tuple(sizes)


@runs(ExpandShape)
def expand_shape(op: ExpandShape, machine: Machine) -> ConcreteTensor:
    source = machine.tensor(op.source)
    if op.output_shape is None:
        shape = _sizes_by_division(op, source.shape)
    else:
        shape = machine.integers(op.output_shape, "a size")
    check_shape(op.result, shape)
    collapsed = _collapsed(shape, op.groups)
    if collapsed != source.shape:
        raise Undefined(
            f"the output shape {shape_text(shape)} collapses to {shape_text(collapsed)},"
            f" but the source has the shape {shape_text(source.shape)}"
        )
    return _reshape(op.result, source, shape, machine)
