"""For replay: runs a plain `linalg.generic` on all its parallel points at once, in NumPy's own types.

The points of a reduction still come one after another, so each element has the very bits that a visit to
every point gives it.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from shapecheck.concrete.affine import apply_map, enclosure
from shapecheck.concrete.arrays import np
from shapecheck.concrete.machine import CELLS_PER_STEP, Machine
from shapecheck.concrete.tensors import Array, ConcreteTensor, Datum, Ints, filled, shape_of
from shapecheck.dialects.arith.reference.lanes import Lanes, cells_of, compute, has_lanes, lanes_of
from shapecheck.dialects.generic.op import Generic
from shapecheck.ir import AffineBinary, AffineDim, AffineExpr, AffineMap, ScalarType, Value

_CONVERTED_PER_STEP = 64


def run_in_lanes(
    op: Generic, extents: Ints, machine: Machine, operands: Sequence[Datum]
) -> list[Array] | None:
    """None if the op is not plain enough, reads out of bounds, or reads something unspecified."""
    parallel = [loop for loop, kind in enumerate(op.iterators) if kind == "parallel"]
    order = [loop for loop in range(len(extents)) if loop not in parallel] + parallel
    if not _is_plain(op, parallel):
        return None
    width, count = math.prod(extents[loop] for loop in parallel), math.prod(extents)
    used = {value for inner in op.body.ops for value in inner.used_values()}
    machine.budget.spend((count // width + count // CELLS_PER_STEP) * len(op.body.ops))
    rows: dict[Value, Lanes] = {}
    for argument, operand, map in zip(op.body.arguments, operands, op.maps):
        bounds = [enclosure(expr, extents) for expr in map.results]
        if not all(low >= 0 and high < size for (low, high), size in zip(bounds, shape_of(operand))):
            return None
        if argument in used:
            spread = _spread(operand, argument.element_type, map, extents, machine)
            if spread is None:
                return None
            rows[argument] = spread.transpose(order).reshape(-1, width)
    with np.errstate(all="ignore"):
        results = _fold(op, rows, count // width, machine)
    if machine.noise and any(np.isnan(each).any() for each in results):
        return None
    shape = [extents[loop] for loop in parallel]
    return [
        cells_of(lanes).reshape(shape).transpose([parallel.index(each) for each in _loops(map)])
        for lanes, map in zip(results, op.maps[len(op.inputs) :])
    ]


def _loops(map: AffineMap) -> list[int]:
    """-1 for an axis that no loop indexes by itself."""
    return [expr.position if isinstance(expr, AffineDim) else -1 for expr in map.results]


def _is_linear(expr: AffineExpr) -> bool:
    if not isinstance(expr, AffineBinary):
        return True
    is_sum = expr.operator == "+" or (expr.operator == "*" and isinstance(expr.right, int))
    return is_sum and _is_linear(expr.left) and _is_linear(expr.right)


def _is_plain(op: Generic, parallel: list[int]) -> bool:
    body = op.body
    computed = {result for inner in body.ops for result in inner.results}
    own = {*body.arguments, *computed}
    return (
        all(map(has_lanes, body.ops))
        and all(own.issuperset(each.used_values()) for each in body.ops)
        and computed.issuperset(body.yields)
        and all(isinstance(value.type, ScalarType) for value in own)
        and all(sorted(_loops(map)) == parallel for map in op.maps[len(op.inputs) :])
        and all(_is_linear(expr) for map in op.maps for expr in map.results)
    )


def _spread(
    operand: Datum, type: ScalarType, map: AffineMap, extents: Ints, machine: Machine
) -> Lanes | None:
    """The element that each point reads."""
    if isinstance(operand, ConcreteTensor) and not operand.is_stored:
        return None
    cells = operand.data if isinstance(operand, ConcreteTensor) else filled((), operand)
    machine.budget.spend(cells.size // _CONVERTED_PER_STEP)
    if (numbers := lanes_of(cells, type)) is None:
        return None
    first = apply_map(map, [0] * len(extents))
    places = [np.array(place) for place in first]
    for loop, counter in enumerate(np.indices(extents, sparse=True)):
        second = apply_map(map, [int(each == loop and extents[loop] > 1) for each in range(len(extents))])
        places = [
            place + counter * (b - a) if a != b else place for place, a, b in zip(places, first, second)
        ]
    return np.broadcast_to(numbers[tuple(places)], extents)


def _fold(op: Generic, rows: dict[Value, Lanes], steps: int, machine: Machine) -> list[Lanes]:
    """`rows` has, for each argument of the body, a row of lanes for each point of the reduction."""
    accumulators = op.body.arguments[len(op.inputs) :]
    program = [(each, each.used_values()) for each in op.body.ops]
    results: list[Lanes] = []
    for step in range(steps):
        values = {argument: each[step] for argument, each in rows.items()} | dict(zip(accumulators, results))
        for inner, operands in program:
            values[inner.result] = compute(inner, [values[each] for each in operands], machine.noise)
        results = [values[each] for each in op.body.yields]
    return results
