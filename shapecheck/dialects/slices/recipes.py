"""For random programs: extracting and inserting slices."""

from __future__ import annotations

from dataclasses import dataclass

from shapecheck.concrete.tensors import Ints
from shapecheck.dialects.draft import Draft, StaticShape, recipe, result
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice
from shapecheck.ir import Mixed, TensorType, Value


@dataclass(frozen=True)
class _Slice:
    offsets: tuple[Mixed, ...]
    sizes: tuple[Mixed, ...]
    strides: tuple[Mixed, ...]
    shape: Ints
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


@recipe(weight=3)
def extract_slice(draft: Draft) -> Value:
    source = draft.tensor(max_rank=6)
    part = _slice(draft, source, may_repeat=True)
    op = ExtractSlice(
        source=source,
        offsets=part.offsets,
        sizes=part.sizes,
        strides=part.strides,
        results=result(TensorType(part.static, source.element_type)),
    )
    return draft.add(op, part.shape)


@recipe(weight=3)
def insert_slice(draft: Draft) -> Value:
    dest = draft.tensor(max_rank=6)
    part = _slice(draft, dest, may_repeat=False)
    op = InsertSlice(
        source=draft.shaped(part.shape, dest.element_type, part.static),
        dest=dest,
        offsets=part.offsets,
        sizes=part.sizes,
        strides=part.strides,
        results=result(dest.type),
    )
    return draft.add(op, draft.shape(dest))
