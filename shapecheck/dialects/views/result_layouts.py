"""The verifier works out the layout of a view from types alone, and holds its result type to that."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from shapecheck.concrete.legality import Complaints, are_compatible, static
from shapecheck.concrete.wording import list_text
from shapecheck.dialects.views.op import CollapseView, ExpandView, Reinterpret, SubView
from shapecheck.ir import MemRefType, Strided

_Axes = Sequence[tuple[int | None, int | None]]
"""The size and the stride of each."""


def times(*factors: int | None) -> int | None:
    return 0 if 0 in factors else None if None in factors else math.prod(each or 0 for each in factors)


def is_identity(type: MemRefType) -> bool:
    return type.layout is None or (type.rank == 1 and type.layout == Strided((1,)))


def expect_exactly(type: MemRefType, layout: Strided) -> Complaints:
    lacks_its_layout = type.layout is None and (None in layout.strides or type.rank == 1)
    if type.strided != layout or lacks_its_layout:
        yield _mismatch(type, layout)


def _mismatch(type: MemRefType, layout: Strided) -> str:
    return f"its result has the type {type}, but the types of its operands give {layout}"


def expect_window(op: SubView, offset: int | None, strides: Sequence[int | None], llvm: int) -> Complaints:
    """`strides` has those of the axes that it drops too."""
    type = op.result.memref_type
    whole, kept = list(zip(map(static, op.sizes), strides)), list(zip(type.shape, type.strided.strides))
    tell_nothing = all(stride is None for axes in (whole, kept) for _, stride in axes[:-1])
    left = _kept_by_size(whole, kept) if llvm >= 23 and tell_nothing else _kept_by_stride(whole, kept)
    if (type.strided.offset, type.strided.strides) != (offset, left):
        yield _mismatch(type, Strided(tuple(strides), offset))


def _kept_by_stride(whole: _Axes, kept: _Axes) -> tuple[int | None, ...]:
    """The strides that are left once the first axes of size 1 with a stride to spare are dropped."""
    spare = Counter(stride for _, stride in whole) - Counter(stride for _, stride in kept)
    drops_all = sum(size != 1 for size, _ in whole) == len(kept)
    left = []
    for size, stride in whole:
        if size == 1 and (drops_all or spare[stride]):
            spare[stride] -= 1
        else:
            left.append(stride)
    return tuple(left)


def _kept_by_size(whole: _Axes, kept: _Axes) -> tuple[int | None, ...]:
    """The strides of the first axes that have the result's sizes."""
    rest = iter(whole)
    return tuple(next((stride for size, stride in rest if size == wanted), None) for wanted, _ in kept)


def expect_reshaped(op: ExpandView | CollapseView, layout: Strided) -> Complaints:
    source, type = op.source.memref_type, op.result.memref_type
    if is_identity(source):
        if type.layout:
            yield f"its source has the identity layout, but its result has the type {type}"
    elif type.layout is None or type.layout_text:
        yield _mismatch(type, layout)
    elif isinstance(op, ExpandView):
        yield from expect_exactly(type, layout)
    else:
        yield from expect_exactly(type, _collapsed(op))
        yield from _expect_contiguous(op)


def _collapsed(op: CollapseView) -> Strided:
    """A dynamic size may be 1, and then the stride is that of an earlier axis of the group."""
    shape, layout = op.source.memref_type.shape, op.source.memref_type.strided

    def stride(group: Sequence[int]) -> int | None:
        last = max(axis for axis in group if shape[axis] != 1 or axis == group[0])
        return None if shape[last] is None and last != group[0] else layout.strides[last]

    return Strided(tuple(map(stride, op.groups)), layout.offset)


def _expect_contiguous(op: CollapseView) -> Complaints:
    shape, strides = op.source.memref_type.shape, op.source.memref_type.strided.strides
    for group, stride in zip(op.groups, _collapsed(op).strides):
        for axis in reversed(group[:-1]):
            stride = times(stride, shape[axis + 1])
            if shape[axis] != 1 and not are_compatible([stride], [strides[axis]]):
                yield f"the axes {list_text(group)} of {op.source.type} are not contiguous"


def expect_as_spelled(op: Reinterpret, llvm: int) -> Complaints:
    type = op.result.memref_type
    if any((static(each) or 0) < 0 for each in (*op.sizes, *op.offsets * (llvm >= 19))):
        yield "it has a negative offset or size"
    declared = (type.strided.offset, *type.shape, *type.strided.strides)
    given = map(static, (*op.offsets, *op.sizes, *op.strides))
    for number, own in zip(declared, given):
        if number != own and llvm >= (23 if number is None else 22):
            yield f"its result has the type {type}, which is not static just where its operands are"
