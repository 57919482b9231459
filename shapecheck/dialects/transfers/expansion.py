"""A transfer is a check of its reach and a lookup. A gather or a scatter goes lane by lane."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from shapecheck import ir
from shapecheck.dialects.affine.op import Affine
from shapecheck.dialects.arith.op import Poison
from shapecheck.dialects.control.op import For, If
from shapecheck.dialects.elements.op import Extract, Generate, Insert
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.in_place.op import OnBuffers
from shapecheck.dialects.lanes.building import Lanes, repeated, require_type, spread
from shapecheck.dialects.lanes.op import Reach
from shapecheck.dialects.masks.masking import Masking, maskable, selected
from shapecheck.dialects.transfers.op import (
    Gather,
    Scatter,
    Transfer,
    TransferRead,
    TransferWrite,
    mask_type,
    vector_axes,
    window_of,
)
from shapecheck.mlir.reading.statement import NotModelled

_Moving = TypeVar("_Moving", bound=Transfer | Gather | Scatter)


def _on_buffer(op: _Moving, ops: Expander, expand: Callable[[_Moving], Sequence[ir.Value]]) -> list[ir.Value]:
    """The op on the contents of its memref."""
    type, is_read = op.base.memref_type, isinstance(op, TransferRead | Gather)
    ops.require(len(op.results) == is_read, "on a memref it has no result")
    is_dense = type.layout is None or type.layout.strides == (1,)
    if isinstance(op, Gather | Scatter) and not is_dense:
        raise NotModelled(f"its offsets may lead into the gaps of {type}")
    results = op.results or (ir.Value(type.tensor),)
    body = ops.block([type.tensor], lambda contents: expand(replace(op, base=contents, results=results)))
    moved = ops.add_many(
        OnBuffers,
        [each.type for each in op.results],
        buffers=(op.base,),
        written=() if is_read else (0,),
        body=body,
        only_moves=True,
        reader=_gathering(op, ops) if isinstance(op, Scatter) else None,
        spelling=op.name,
    )
    return list(moved)


def _gathering(op: Scatter, ops: Expander) -> ir.Block:
    """Reads the places that the op writes."""
    lanes = {"indices": op.indices, "offsets": op.offsets, "mask": op.mask, "passthru": op.vector}
    return ops.block(
        [op.base.memref_type.tensor],
        lambda contents: [ops.add(Gather, op.vector.type, base=contents, **lanes)],
    )


def _require_base(ops: Expander, op: Transfer | Gather | Scatter, vector: ir.Value) -> ir.TensorType:
    base = op.base.tensor_type
    ops.require(len(op.indices) == base.rank, f"it must have an index for each axis of {base}")
    if isinstance(op, Transfer) and vector.element_type != base.element:
        raise NotModelled(f"it takes elements of {base.element} as {vector.element_type}")
    ops.require(vector.element_type == base.element, f"{vector.type} and {base} must have one element type")
    ops.require(len(op.results) == 1, "on a tensor it must have one result")
    return base


def _reach(op: Transfer, ops: Expander, masking: Masking) -> tuple[ir.VectorType, ir.Value | None]:
    """Checks a transfer. Gives its lanes in the order of its base, and their mask."""
    base, vector, map = _require_base(ops, op, op.vector), op.vector.vector_type, op.permutation_map
    fits = (map.dims, map.symbols, len(map.results)) == (base.rank, 0, vector.rank)
    ops.require(fits, "its permutation map must take the axes of its base to those of its vector")
    axes, is_read = vector_axes(map), isinstance(op, TransferRead)
    repeats = map.results.count(0) if is_read else 0
    ops.require(len(axes) + repeats == vector.rank, "its map must be a projected permutation")
    ops.require(len(op.in_bounds) == vector.rank, "in_bounds must have an entry for each axis of its vector")
    window, expected = ir.VectorType.of(window_of(map, vector), vector.element), mask_type(map, vector)
    masks = [op.mask, masking.of(ops, expected.lanes, allows_passthru=is_read)]
    mask = None
    for each in filter(None, masks):
        require_type(ops, "its mask", each, expected)
        mask = _both(ops, each, mask)
    if mask and not axes:
        mask = Lanes(ops, ir.VectorType.of((), ir.I1)).read(mask, [0])
    padded = tuple(axis for axis, own in axes.items() if not op.in_bounds[own])
    ops.add_many(
        Reach,
        (),
        source=op.base,
        indices=op.indices,
        window=window,
        axes=tuple(axes),
        padded=padded,
        mask=mask,
    )
    return window, mask


def _both(ops: Expander, outer: ir.Value, inner: ir.Value | None) -> ir.Value:
    """The inner mask may be poison where the outer one is off."""
    return selected(ops, outer, inner, outer) if inner else outer


@maskable(TransferRead)
def transfer_read(op: TransferRead, ops: Expander, masking: Masking) -> list[ir.Value]:
    if isinstance(op.base.type, ir.MemRefType):
        return _on_buffer(op, ops, lambda inner: transfer_read(inner, ops, masking))
    window, mask = _reach(op, ops, masking)
    require_type(ops, "its padding", op.padding, window.element)
    axes, lanes = vector_axes(op.permutation_map), op.result.vector_type.lanes
    at = Lanes(ops, window)
    steps = dict(zip(axes, at.index))
    place = [at.of(start) + steps.get(axis, 0) for axis, start in enumerate(op.indices)]
    ends = [
        at.of(ops.size(op.base, axis)) - 1 - place[axis]
        for axis, own in axes.items()
        if not op.in_bounds[own]
    ]
    read = at.read(op.base, place, where=ends, otherwise=op.padding)
    if mask:
        read = selected(ops, mask, read, repeated(ops, op.padding, window.lanes))
    result = spread(ops, read, axes.values(), lanes)
    if masking.mask and masking.passthru:
        at = Lanes(ops, ir.VectorType.of(lanes, ir.I1))
        is_on = at.read(masking.mask, [at.index[own] for own in axes.values()] or [0])
        result = selected(ops, is_on, result, masking.passthru)
    return [result]


@maskable(TransferWrite)
def transfer_write(op: TransferWrite, ops: Expander, masking: Masking) -> list[ir.Value]:
    if isinstance(op.base.type, ir.MemRefType):
        return _on_buffer(op, ops, lambda inner: transfer_write(inner, ops, masking))
    window, mask = _reach(op, ops, masking)
    axes = vector_axes(op.permutation_map)
    order = list(axes.values())
    vector = spread(ops, op.vector, map(order.index, range(window.rank)), window.lanes)
    at = Lanes(ops, op.base.type)
    steps = [place - at.of(start) for place, start in zip(at.index, op.indices)]
    extents = dict(zip(axes, window.lanes))
    guards = [guard for axis, step in enumerate(steps) for guard in at.within(step, extents.get(axis, 1))]
    return [at.read(vector, [steps[axis] for axis in axes], where=guards, otherwise=op.base, mask=mask)]


def _require_lanes(ops: Expander, op: Gather | Scatter, vector: ir.Value) -> None:
    base, lanes = _require_base(ops, op, vector), vector.vector_type.lanes
    offsets = op.offsets.vector_type
    ops.require(bool(lanes), "its vectors must have an axis")
    is_integer = offsets.element.is_integer or offsets.element.is_index
    ops.require(offsets.lanes == lanes and is_integer, "it must have an integer offset for each lane")
    require_type(ops, "its mask", op.mask, ir.VectorType.of(lanes, ir.I1))
    if not base.rank or offsets.element.name[0] in "su":
        raise NotModelled(f"it has offsets of {offsets.element} into {base}")


def _lane_of(ops: Expander, vector: ir.Value, lane: Sequence[ir.Value]) -> ir.Value:
    at = Lanes(ops, vector.element_type)
    return at.read(vector, [at.of(each) for each in lane])


def _place(ops: Expander, op: Gather | Scatter, lane: Sequence[ir.Value]) -> tuple[ir.Value, ...]:
    """An offset that passes the end of a row goes on in the next, as it does in memory."""
    carry = _lane_of(ops, op.offsets, lane)
    if carry.type != ir.INDEX:
        carry = ops.arith("arith.index_cast", carry, type=ir.INDEX)
    place = []
    position, size = ir.AffineDim(0), ir.AffineSymbol(0)
    for axis in reversed(range(1, len(op.indices))):
        operands = ops.arith("arith.addi", op.indices[axis], carry), ops.operand(ops.size(op.base, axis))
        rest, carry = (
            ops.add(Affine, ir.INDEX, kind="apply", map=ir.AffineMap(1, 1, (expr,)), operands=operands)
            for expr in (position % size, position // size)
        )
        place.append(rest)
    return (ops.arith("arith.addi", op.indices[0], carry), *reversed(place))


@maskable(Gather)
def gather(op: Gather, ops: Expander, masking: Masking) -> list[ir.Value]:
    if isinstance(op.base.type, ir.MemRefType):
        return _on_buffer(op, ops, lambda inner: gather(inner, ops, masking))
    type = op.passthru.vector_type
    _require_lanes(ops, op, op.passthru)
    require_type(ops, "its result", op.result, type)
    outer = masking.of(ops, type.lanes)
    mask = _both(ops, outer, op.mask) if outer else op.mask

    def element(*lane: ir.Value) -> list[ir.Value]:
        then = ops.block(
            (), lambda: [ops.add(Extract, type.element, source=op.base, indices=_place(ops, op, lane))]
        )
        otherwise = ops.block((), lambda: [_lane_of(ops, op.passthru, lane)])
        return [
            ops.add(If, type.element, condition=_lane_of(ops, mask, lane), then=then, otherwise=otherwise)
        ]

    gathered = ops.add(Generate, type, dynamic_sizes=(), body=ops.block([ir.INDEX] * type.rank, element))
    # Nothing says what a lane holds that `vector.mask` turns off. Its lowering gives 0.
    return [selected(ops, outer, gathered, outer and ops.add(Poison, type))]


@expansion(Scatter)
def scatter(op: Scatter, ops: Expander) -> list[ir.Value]:
    """Of two lanes that store to one place, the later wins."""
    if isinstance(op.base.type, ir.MemRefType):
        return _on_buffer(op, ops, lambda inner: scatter(inner, ops))
    _require_lanes(ops, op, op.vector)
    type, sizes = op.base.type, ops.sizes(op.vector)

    def stored(dest: ir.Value, lane: tuple[ir.Value, ...]) -> list[ir.Value]:
        if len(lane) < len(sizes):
            bounds = {
                "lower": ops.constant(0),
                "upper": ops.operand(sizes[len(lane)]),
                "step": ops.constant(1),
            }
            body = ops.block([ir.INDEX, type], lambda position, carried: stored(carried, (*lane, position)))
            return [ops.add(For, type, **bounds, inits=(dest,), body=body)]
        value = _lane_of(ops, op.vector, lane)
        then = ops.block(
            (), lambda: [ops.add(Insert, type, value=value, dest=dest, indices=_place(ops, op, lane))]
        )
        otherwise = ops.block((), lambda: [dest])
        return [ops.add(If, type, condition=_lane_of(ops, op.mask, lane), then=then, otherwise=otherwise)]

    return stored(op.base, ())
