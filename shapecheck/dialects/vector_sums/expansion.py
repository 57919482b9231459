"""A reduction or a contraction is a generic on vectors. The other ops are arithmetic on whole vectors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.arith.signatures import FAST_MATH_FLAGS, conversion
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.lanes.building import (
    Lanes,
    lanes_of,
    repeated,
    require_type,
    spread,
    vector_or_scalar,
)
from shapecheck.dialects.masks.masking import Masking, maskable, selected
from shapecheck.dialects.vector_sums.kinds import FLOAT_EXTREMES, combiner, start
from shapecheck.dialects.vector_sums.op import (
    Contract,
    Fma,
    MultiReduction,
    OuterProduct,
    Reduction,
    Scan,
    outer_type,
)
from shapecheck.mlir.reading.statement import NotModelled

_MAX_SCANNED = 256


def _combined(
    ops: Expander, kind: str, left: ir.Value, right: ir.Value, flags: tuple[str, ...] = ()
) -> ir.Value:
    element = left.element_type
    return ops.arith(combiner(kind, element), left, right, flags=flags if element.is_float else ())


def _accumulated(
    ops: Expander,
    op: Reduction | MultiReduction | Contract,
    operands: Sequence[ir.Value],
    maps: Sequence[ir.AffineMap],
    mask: ir.Value | None,
    term: Callable[..., ir.Value],
) -> ir.Value:
    """The last operand is the accumulator, and may be a scalar. The mask has an axis for each loop."""
    *inputs, acc = operands
    masks = [mask] if mask else []
    loops = maps[0].dims

    def step(*elements: ir.Value) -> list[ir.Value]:
        updated = _combined(ops, op.kind, elements[-1], term(*elements[: len(inputs)]), op.fastmath)
        return [selected(ops, mask and elements[-2], updated, elements[-1])]

    all_maps = [*maps[:-1], *[ir.AffineMap.projection(loops, range(loops))] * len(masks), maps[-1]]
    init = acc if isinstance(acc.type, ir.VectorType) else repeated(ops, acc, ())
    (result,) = ops.generic([*inputs, *masks], [init], all_maps, step)
    return result if init is acc else Lanes(ops, acc.type).read(result)


def _reduced(
    ops: Expander, op: Reduction | MultiReduction, acc: ir.Value, axes: Sequence[int], masking: Masking
) -> ir.Value:
    type = op.source.vector_type
    kept = [axis for axis in range(type.rank) if axis not in axes]
    require_type(
        ops, "its accumulator", acc, vector_or_scalar([type.lanes[axis] for axis in kept], type.element)
    )
    maps = [ir.AffineMap.projection(type.rank, each) for each in (range(type.rank), kept)]
    return _accumulated(ops, op, [op.source, acc], maps, masking.of(ops, type.lanes), lambda lane: lane)


def _promising_of_lanes(op: Reduction, ops: Expander) -> Reduction:
    """The start of an extreme is a NaN or an infinity, and a promise against those is not about it."""
    flags = FAST_MATH_FLAGS if "fast" in op.fastmath else op.fastmath
    promises = tuple(flag for flag in flags if flag in ("nnan", "ninf"))
    if not promises:
        return op
    source = _combined(ops, op.kind, op.source, op.source, promises)
    return replace(op, source=source, fastmath=tuple(sorted(set(flags) - set(promises))))


@maskable(Reduction)
def reduction(op: Reduction, ops: Expander, masking: Masking) -> list[ir.Value]:
    type = op.source.vector_type
    ops.require(type.rank <= 1, "its source must have at most one axis")
    combiner(op.kind, type.element)
    if op.acc is None and op.kind in FLOAT_EXTREMES:
        op = _promising_of_lanes(op, ops)
    if op.acc is None and op.kind == "add" and type.element.is_float and type.rank == 0 and not masking.mask:
        # With no loop its 0.0 would be a plain addition, which no liberty lets a pass drop.
        op = replace(op, source=spread(ops, op.source, [], (1,)))
    acc = op.acc or ops.constant(start(op.kind, type.element), type.element)
    return [_reduced(ops, op, acc, [0], masking)]


@maskable(MultiReduction)
def multi_reduction(op: MultiReduction, ops: Expander, masking: Masking) -> list[ir.Value]:
    rank = op.source.vector_type.rank
    ops.require(rank > 0, "its source must have an axis")
    if len(set(op.axes)) < len(op.axes) or not set(op.axes) <= set(range(rank)):
        raise NotModelled("it lists an axis twice, or one that its source lacks")
    reduced = _reduced(ops, op, op.acc, op.axes, masking)
    # With no axis to reduce, MLIR ignores the accumulator.
    return [reduced if op.axes else op.source]


def _loop_sizes(op: Contract, ops: Expander) -> ir.Lanes:
    """Checks that the maps and the types describe a contraction."""
    loops, operands = range(len(op.iterators)), (op.lhs, op.rhs, op.acc)
    ops.require(
        isinstance(op.acc.type, ir.VectorType | ir.ScalarType), "its accumulator must be a vector or a scalar"
    )
    ops.require(len(op.maps) == 3, "it must have three indexing maps")
    sizes: dict[int, int | ir.Scalable] = {}
    used = []
    for operand, map in zip(operands, op.maps):
        lanes = lanes_of(operand.type)
        used.append([expr.position for expr in map.results if isinstance(expr, ir.AffineDim)])
        fits = (map.dims, map.symbols) == (len(loops), 0) and len(map.results) == len(set(used[-1])) == len(
            lanes
        )
        ops.require(fits, f"a map must give each axis of {operand.type} a loop of its own")
        for loop, size in zip(used[-1], lanes):
            ops.require(
                sizes.setdefault(loop, size) == size, f"its operands disagree on the size of loop {loop}"
            )
    lhs, rhs, acc = (set(each) for each in used)
    reduced = {loop for loop in loops if op.iterators[loop] == "reduction"}
    ops.require(set(op.iterators) <= {"parallel", "reduction"}, "each iterator must be parallel or reduction")
    ops.require(bool(lhs and rhs and reduced & lhs & rhs), "its operands must share a reduction loop")
    ops.require(lhs | rhs == set(loops), "each loop must run along an operand")
    ops.require(
        acc == set(loops) - (reduced & lhs & rhs), "its result must have every loop that is not contracted"
    )
    return tuple(sizes[loop] for loop in loops)


@maskable(Contract)
def contract(op: Contract, ops: Expander, masking: Masking) -> list[ir.Value]:
    mask, element = masking.of(ops, _loop_sizes(op, ops)), op.acc.element_type

    def promoted(lane: ir.Value) -> ir.Value:
        if lane.type == element:
            return lane
        name = conversion(lane.element_type, element)
        if name not in ("arith.extsi", "arith.extf"):
            raise NotModelled(f"it accumulates {lane.type} in {element}")
        return ops.arith(name, lane, type=element)

    def term(lhs: ir.Value, rhs: ir.Value) -> ir.Value:
        return _combined(ops, "mul", promoted(lhs), promoted(rhs), op.fastmath)

    ops.require(op.lhs.element_type == op.rhs.element_type, "its operands must have one element type")
    return [_accumulated(ops, op, [op.lhs, op.rhs, op.acc], op.maps, mask, term)]


@maskable(OuterProduct)
def outer_product(op: OuterProduct, ops: Expander, masking: Masking) -> list[ir.Value]:
    type, rhs_lanes = outer_type(op.lhs.type, op.rhs.type), lanes_of(op.rhs.type)
    assert isinstance(type, ir.VectorType)
    ops.require(op.lhs.vector_type.rank == 1, "its first operand must have one axis")
    require_type(ops, "its second operand", op.rhs, vector_or_scalar(rhs_lanes[:1], type.element))
    is_supported = not rhs_lanes or isinstance(type.lanes[0], int) or op.rhs.vector_type.is_scalable
    ops.require(is_supported, "if its first operand is scalable, its second must be")
    combiner(op.kind, type.element)
    mask = masking.of(ops, type.lanes)
    lhs, rhs = spread(ops, op.lhs, [0], type.lanes), spread(ops, op.rhs, range(1, type.rank), type.lanes)
    if op.acc is None:
        return [_combined(ops, "mul", lhs, rhs)]
    require_type(ops, "its accumulator", op.acc, type)
    if op.kind == "add" and type.element.is_float:
        return [selected(ops, mask, ops.arith("math.fma", lhs, rhs, op.acc), op.acc)]
    return [selected(ops, mask, _combined(ops, op.kind, op.acc, _combined(ops, "mul", lhs, rhs)), op.acc)]


@expansion(Fma)
def fma(op: Fma, ops: Expander) -> list[ir.Value]:
    if op.lhs.element_type.name.startswith(("f", "tf")) and not op.lhs.element_type.is_float:
        raise NotModelled(f"it works on {op.lhs.type}")
    return [ops.arith("math.fma", op.lhs, op.rhs, op.acc)]


@expansion(Scan)
def scan(op: Scan, ops: Expander) -> list[ir.Value]:
    """As lowered: an inclusive scan ignores its initial value. The second result is the last slice."""
    type, axis = op.source.vector_type, op.axis
    ops.require(len(op.results) == 2, "it must have two results")
    ops.require(0 <= axis < type.rank, f"{type} has no axis {axis}")
    slice_type = ir.VectorType.of(type.lanes[:axis] + type.lanes[axis + 1 :], type.element)
    require_type(ops, "its initial value", op.initial, slice_type)
    combiner(op.kind, type.element)
    length = type.lanes[axis]
    if not isinstance(length, int) or length > _MAX_SCANNED:
        raise NotModelled(f"it scans {length} lanes")
    part, whole = Lanes(ops, slice_type), Lanes(ops, type)
    slices = [part.read(op.source, [*part.index[:axis], at, *part.index[axis:]]) for at in range(length)]
    total, *rest = slices if op.inclusive else [op.initial, *slices[:-1]]
    across = whole.index[:axis] + whole.index[axis + 1 :]
    result = whole.read(total, across)
    for position, lanes in enumerate(rest, 1):
        total = _combined(ops, op.kind, total, lanes)
        result = whole.read(total, across, where=[whole.index[axis] - position], otherwise=result)
    return [result, total]
