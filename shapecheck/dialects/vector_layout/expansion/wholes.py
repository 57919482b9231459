"""The ops that make or rearrange a whole vector."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import prod

from shapecheck import ir
from shapecheck.dialects.arith.op import Poison
from shapecheck.dialects.elements.op import FromElements, Generate
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.lanes.building import Lanes, lanes_of, least, require_type, resized, spread
from shapecheck.dialects.vector_layout.expansion.parts import inserted
from shapecheck.dialects.vector_layout.op import (
    POISON_INDEX,
    Deinterleave,
    Interleave,
    ShapeCast,
    Shuffle,
    Step,
    ToElements,
    VectorBroadcast,
    VectorFromElements,
    VectorTranspose,
)

_MAX_SHUFFLED = 64
_MAX_INSERTED = 256


@expansion(VectorBroadcast)
def broadcast(op: VectorBroadcast, ops: Expander) -> list[ir.Value]:
    ops.require(
        isinstance(op.source.type, ir.VectorType | ir.ScalarType), "its source must be a vector or a scalar"
    )
    old, new = lanes_of(op.source.type), op.result.vector_type.lanes
    added = len(new) - len(old)
    fits = added >= 0 and all(size in (1, stretched) for size, stretched in zip(old, new[added:]))
    ops.require(fits, f"{op.source.type} does not broadcast to {op.result.type}")
    at = Lanes(ops, ir.VectorType.of(new, op.source.element_type))
    return [
        at.read(
            op.source,
            [lane if size == wide else 0 for size, wide, lane in zip(old, new[added:], at.index[added:])],
        )
    ]


@expansion(VectorTranspose)
def transpose(op: VectorTranspose, ops: Expander) -> list[ir.Value]:
    lanes = op.source.vector_type.lanes
    axes = range(len(lanes))
    ops.require(
        sorted(op.permutation) == list(axes), f"{list(op.permutation)} is not a permutation of its axes"
    )
    return [
        spread(ops, op.source, map(op.permutation.index, axes), tuple(lanes[axis] for axis in op.permutation))
    ]


def _count(lanes: ir.Lanes) -> tuple[int, int]:
    """As a factor and a power of vscale."""
    return prod(map(least, lanes)), sum(isinstance(each, ir.Scalable) for each in lanes)


def _runs(old: ir.Lanes, new: ir.Lanes) -> Iterator[tuple[range, range]]:
    """The shortest runs of axes that hold as many lanes on both sides. A reshape keeps them apart."""
    starts = 0, 0
    for ends in product(range(len(old) + 1), range(len(new) + 1)):
        if ends[1] >= starts[1] and _count(old[: ends[0]]) == _count(new[: ends[1]]):
            yield range(starts[0], ends[0]), range(starts[1], ends[1])
            starts = ends


def reshaped(ops: Expander, source: ir.Value, new: ir.Lanes) -> ir.Value:
    old = source.vector_type.lanes
    at = Lanes(ops, ir.VectorType.of(new, source.element_type))
    place: list[ir.AffineExpr] = [0] * len(old)
    for old_axes, new_axes in _runs(old, new):
        position: ir.AffineExpr = 0
        for axis in (axis for axis in new_axes if new[axis] != 1):
            position = position * at.of(new[axis]) + at.index[axis]
        wide = [axis for axis in old_axes if old[axis] != 1]
        for axis in reversed(wide):
            place[axis] = position if axis == wide[0] else position % at.of(old[axis])
            position //= at.of(old[axis])
    return source if old == new else at.read(source, place)


@expansion(ShapeCast)
def shape_cast(op: ShapeCast, ops: Expander) -> list[ir.Value]:
    old, new = op.source.vector_type, op.result.vector_type
    ops.require(_count(old.lanes) == _count(new.lanes), f"{old} and {new} do not have as many lanes")
    return [reshaped(ops, op.source, new.lanes)]


@expansion(Shuffle)
def shuffle(op: Shuffle, ops: Expander) -> list[ir.Value]:
    first, second = op.first.vector_type, op.second.vector_type
    is_alike = (first.rank, first.lanes[1:], first.element) == (second.rank, second.lanes[1:], second.element)
    ops.require(is_alike, f"{first} and {second} may differ only in their first size")
    ops.require(not (first.is_scalable or second.is_scalable), "its operands must not be scalable")
    heights = [least(each.lanes[0]) if each.lanes else 1 for each in (first, second)]
    is_inside = all(POISON_INDEX <= row < sum(heights) for row in op.rows)
    ops.require(bool(op.rows) and is_inside, f"its mask must choose among {sum(heights)} rows")
    type = ir.VectorType.of((len(op.rows), *first.lanes[1:]), first.element)
    result = None
    stretches = list(_ascents(op.rows, heights[0]))
    if len(stretches) > 1 and type.rank == 1 and len(op.rows) <= _MAX_SHUFFLED:
        # Lane by lane, each index stays a number all the way down a network of shuffles.
        stretches = [[start + step, 1] for start, length in stretches for step in range(length)]
    for start, length in stretches:
        row = op.rows[start]
        source, row = (op.first, row) if row < heights[0] else (op.second, row - heights[0])
        at = Lanes(ops, type)
        place = [at.index[0] - start + row if length > 1 else row, *at.index[1:]][: first.rank]
        result = at.read(source, place, where=at.within(at.index[0] - start, length), otherwise=result)
    return [result or Lanes(ops, type).read(op.first, [0] * first.rank, where=[-1])]


def _ascents(rows: tuple[int, ...], boundary: int) -> Iterator[list[int]]:
    """The start and the length of each stretch of consecutive rows from one operand."""
    found: list[list[int]] = []
    for position, row in enumerate(rows):
        if position and row not in (0, boundary) and row == rows[position - 1] + 1:
            found[-1][1] += 1
        elif row != POISON_INDEX:
            found.append([position, 1])
    return iter(found)


@expansion(Interleave)
def interleave(op: Interleave, ops: Expander) -> list[ir.Value]:
    type = op.even.vector_type
    require_type(ops, "its second operand", op.odd, type)
    last = type.lanes[-1] if type.lanes else 1
    at = Lanes(ops, ir.VectorType.of((*type.lanes[:-1], resized(last, 2 * least(last))), type.element))
    place = [*at.index[:-1], at.index[-1] // 2][: type.rank]
    return [at.read(op.odd, place, where=[at.index[-1] % 2 - 1], otherwise=at.read(op.even, place))]


@expansion(Deinterleave)
def deinterleave(op: Deinterleave, ops: Expander) -> list[ir.Value]:
    type = op.source.vector_type
    ops.require(len(op.results) == 2, "it must have two results")
    ops.require(type.rank > 0 and least(type.lanes[-1]) % 2 == 0, "the last size of its source must be even")
    half = resized(type.lanes[-1], least(type.lanes[-1]) // 2)
    at = Lanes(ops, ir.VectorType.of((*type.lanes[:-1], half), type.element))
    return [at.read(op.source, [*at.index[:-1], at.index[-1] * 2 + parity]) for parity in (0, 1)]


@expansion(VectorFromElements)
def from_elements(op: VectorFromElements, ops: Expander) -> list[ir.Value]:
    """Lane by lane, so that proofs see where the lanes follow a pattern."""
    type = op.result.vector_type
    ops.require(not type.is_scalable, "its result must not be scalable")
    ops.require(len(op.elements) == prod(type.shape_at(1)), "it must have an element for each lane")
    if len(op.elements) > _MAX_INSERTED:
        return [ops.add(FromElements, type, elements=op.elements)]
    vector = ops.add(Poison, type)
    for element, lane in zip(op.elements, product(*map(range, type.shape_at(1)))):
        vector = inserted(ops, element, vector, lane)
    return [vector]


@expansion(ToElements)
def to_elements(op: ToElements, ops: Expander) -> list[ir.Value]:
    type = op.source.vector_type
    ops.require(not type.is_scalable, "its source must not be scalable")
    ops.require(len(op.results) == prod(type.shape_at(1)), "it must have a result for each lane")
    return [Lanes(ops, type.element).read(op.source, lane) for lane in product(*map(range, type.shape_at(1)))]


@expansion(Step)
def step(op: Step, ops: Expander) -> list[ir.Value]:
    type = op.result.vector_type
    counts = type.element.is_index or (type.element.is_integer and (type.element.width or 0) >= 8)
    ops.require(type.rank == 1 and counts, "its result must be one row of indices or integers")

    def number(lane: ir.Value) -> list[ir.Value]:
        return [lane if type.element.is_index else ops.arith("arith.index_cast", lane, type=type.element)]

    return [ops.add(Generate, type, dynamic_sizes=(), body=ops.block([ir.INDEX], number))]
