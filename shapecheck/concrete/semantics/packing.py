"""Pack as pad, reshape and transpose; unpack as the same steps backward."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from shapecheck.concrete.integers import ceildiv
from shapecheck.concrete.machine import Handler, Machine, require_same_elements
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import Array, Index, Lookup, Tensor, filled, is_inside
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.ir import Op, Pack, Unpack


@dataclass(frozen=True)
class _Layout:
    tiles: dict[int, int]
    """By axis of the plain tensor."""
    split: Index
    """The padded shape, with each tiled axis split in two where it stands."""
    order: Index
    """The axis of `split` that each packed axis is."""
    padded: Index


def _layout(op: Pack | Unpack, plain: Index, packed: Index, machine: Machine) -> _Layout:
    rank = len(plain)
    sizes = machine.integers(op.tiles, "a tile size")
    if min(sizes, default=1) <= 0:
        raise Undefined(f"the tile sizes {list_text(sizes)} include one that is not positive")
    tiles = dict(zip(op.inner_dims_pos, sizes))
    outer_axes = op.outer_dims_perm or range(rank)
    expected = (*(ceildiv(plain[axis], tiles.get(axis, 1)) for axis in outer_axes), *sizes)
    is_roomy = packed[rank:] == sizes and all(have >= need for have, need in zip(packed, expected))
    if packed != expected and not (machine.llvm <= 21 and is_roomy):
        role = "destination" if isinstance(op, Pack) else "source"
        raise Undefined(
            f"the shape {shape_text(plain)} packs to {shape_text(expected)},"
            f" but the {role} has the shape {shape_text(packed)}"
        )
    parts = [(axis, "outer") for axis in outer_axes] + [(axis, "tile") for axis in op.inner_dims_pos]
    extents = dict(zip(parts, packed))
    in_place = sorted(parts)
    return _Layout(
        tiles,
        split=tuple(extents[part] for part in in_place),
        order=tuple(map(in_place.index, parts)),
        padded=tuple(extents[axis, "outer"] * tiles.get(axis, 1) for axis in range(rank)),
    )


def _leading(array: Array, shape: Index) -> Array:
    """A view of the first elements of each axis."""
    return array[tuple(slice(size) for size in shape) or ...]


def pack(op: Pack, machine: Machine) -> Tensor:
    source, shape = machine.tensor(op.source), machine.tensor(op.dest).shape
    layout = _layout(op, source.shape, shape, machine)
    for axis, tile in layout.tiles.items():
        if op.padding is None and source.shape[axis] % tile:
            raise Undefined(
                f"the tile size {tile} does not divide the size {source.shape[axis]} of axis {axis},"
                " and there is no padding value"
            )
    require_same_elements(op, op.source)
    padding = None if op.padding is None else machine.scalar(op.padding)

    def whole() -> Array:
        if not all(shape):
            return filled(shape, None)
        padded = filled(layout.padded, padding)
        _leading(padded, source.shape)[...] = source.data
        return padded.reshape(layout.split).transpose(layout.order)

    def element(index: Index) -> Lookup:
        split = iter([place for _, place in sorted(zip(layout.order, index))])
        plain = tuple(
            next(split) * layout.tiles[axis] + next(split) if axis in layout.tiles else next(split)
            for axis in range(len(source.shape))
        )
        return (yield source, plain) if is_inside(plain, source.shape) else padding

    return machine.build(op.result, shape, [source], whole, element)


def unpack(op: Unpack, machine: Machine) -> Tensor:
    source, shape = machine.tensor(op.source), machine.tensor(op.dest).shape
    layout = _layout(op, shape, source.shape, machine)
    require_same_elements(op, op.source)

    def whole() -> Array:
        padded = source.data.transpose(np.argsort(layout.order).tolist()).reshape(layout.padded)
        return _leading(padded, shape)

    def element(index: Index) -> Lookup:
        split: list[int] = []
        for axis, place in enumerate(index):
            split += divmod(place, layout.tiles[axis]) if axis in layout.tiles else (place,)
        return (yield source, tuple(split[axis] for axis in layout.order))

    return machine.build(op.result, shape, [source], whole, element)


HANDLERS: dict[type[Op], Handler] = {Pack: pack, Unpack: unpack}
