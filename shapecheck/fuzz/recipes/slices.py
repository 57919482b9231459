"""Slices, pads and concatenation."""

from __future__ import annotations

from dataclasses import dataclass

from shapecheck import ir
from shapecheck.concrete.tensors import Index
from shapecheck.fuzz.draft import Draft, StaticShape, result
from shapecheck.fuzz.recipes.arithmetic import expression
from shapecheck.ir import INDEX, Mixed, TensorType, Value


@dataclass(frozen=True)
class _Slice:
    offsets: tuple[Mixed, ...]
    sizes: tuple[Mixed, ...]
    strides: tuple[Mixed, ...]
    shape: Index
    """Without the dropped axes, as is `static`."""
    static: StaticShape


def _along(draft: Draft, extent: int, may_repeat: bool) -> tuple[int, int, int]:
    """An offset, a size and a stride."""
    stride = draft.pick((1, 1, 1, 1, 1, 1, 2, 2, 3, -1, -2, 0))
    if extent == 0 or draft.chance(0.04):
        return draft.between(0, extent), 0, stride
    most = (extent - 1) // abs(stride) + 1 if stride else 3 if may_repeat else 1
    size = max(draft.between(1, most), draft.between(1, most))
    span = (size - 1) * stride
    return draft.between(max(0, -span), extent - 1 - max(0, span)), size, stride


def _slice(draft: Draft, large: Value, may_repeat: bool) -> _Slice:
    extents = draft.shape(large)
    axes = [_along(draft, extent, may_repeat) for extent in extents]
    offsets, sizes, strides = ([axis[part] for axis in axes] for part in range(3))
    static = draft.hide(sizes)
    # The verifier also holds the static offset and stride of an empty axis to its bounds.
    static_offsets = tuple(fixed if size else None for fixed, size in zip(draft.hide(offsets), sizes))
    kept = [axis for axis, size in enumerate(static) if size != 1 or draft.chance(0.5)]
    return _Slice(
        draft.mixed(offsets, static_offsets),
        draft.mixed(sizes, static),
        draft.mixed(strides),
        tuple(sizes[axis] for axis in kept),
        tuple(static[axis] for axis in kept),
    )


def extract_slice(draft: Draft) -> Value:
    source = draft.tensor(max_rank=6)
    part = _slice(draft, source, may_repeat=True)
    op = ir.ExtractSlice(
        source=source,
        offsets=part.offsets,
        sizes=part.sizes,
        strides=part.strides,
        results=result(TensorType(part.static, source.element_type)),
    )
    return draft.add(op, part.shape)


def insert_slice(draft: Draft) -> Value:
    dest = draft.tensor(max_rank=6)
    part = _slice(draft, dest, may_repeat=False)
    op = ir.InsertSlice(
        source=draft.shaped(part.shape, dest.element_type, part.static),
        dest=dest,
        offsets=part.offsets,
        sizes=part.sizes,
        strides=part.strides,
        results=result(dest.type),
    )
    return draft.add(op, draft.shape(dest))


def pad(draft: Draft) -> Value:
    source = draft.tensor()
    type = source.tensor_type
    lows, highs = ([draft.pick((0, 0, 0, 1, 1, 2, 3)) for _ in type.shape] for _ in range(2))
    shape = tuple(map(sum, zip(lows, draft.shape(source), highs)))
    low, high = draft.mixed(lows), draft.mixed(highs)
    static = tuple(
        size if all(isinstance(part, int) for part in parts) or draft.chance(0.2) else None
        for size, *parts in zip(shape, low, type.shape, high)
    )
    value = draft.scalar(type.element) if draft.chance(0.75) else None
    op = ir.Pad(
        source=source,
        low=low,
        high=high,
        body=draft.block([INDEX] * type.rank, lambda *at: [value or expression(draft, at, type.element)]),
        nofold=draft.chance(0.1),
        results=result(TensorType(static, type.element)),
    )
    return draft.add(op, shape)


def concat(draft: Draft) -> Value:
    first = draft.tensor(min_rank=1)
    axis = draft.between(0, first.tensor_type.rank - 1)
    before, after = draft.shape(first)[:axis], draft.shape(first)[axis + 1 :]
    parts = [first]
    for _ in range(draft.pick((0, 1, 1, 1, 2))):
        part = draft.shaped((*before, draft.between(0, 3), *after), first.element_type)
        parts.insert(draft.between(0, len(parts)), part)
    shape = (*before, sum(draft.shape(part)[axis] for part in parts), *after)
    type = TensorType(draft.hide(shape), first.element_type)
    return draft.add(ir.Concat(inputs=tuple(parts), axis=axis, results=result(type)), shape)
