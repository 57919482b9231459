"""What a counterexample shows of an execution."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

from shapecheck.concrete.differences import Comparison, Position
from shapecheck.concrete.interpreter import Execution
from shapecheck.concrete.numbers import cell_text, number_text
from shapecheck.concrete.tensors import ConcreteTensor, Ints, is_stored, points, shape_of
from shapecheck.ir import Function, ScalarType, Value
from shapecheck.results import Grids, Observed

_ROWS, _COLUMNS = 8, 12
_TINY = 48
"""A result of up to this many elements is shown whole, whatever its rank."""


def observe(
    values: Iterable[Value], execution: Execution, names: Mapping[Value, str]
) -> tuple[Observed, ...]:
    observed = []
    for value in values:
        if value in execution.values:
            datum = execution.values[value]
            shape = datum.shape if isinstance(datum, ConcreteTensor) else None
            text = None
            if isinstance(value.type, ScalarType) and not isinstance(datum, ConcreteTensor):
                text = cell_text(datum, value.type)
            observed.append(Observed(names.get(value, value.name), str(value.type), shape, text))
    return tuple(observed)


def computed_values(function: Function, execution: Execution) -> list[Value]:
    """The results of the top-level ops, and the values of the regions in which the run stopped."""
    culprit = execution.undefined.op if execution.undefined else None
    values: list[Value] = []
    ops = list(reversed(function.body.ops))
    while ops:
        op = ops.pop()
        if op is culprit:
            break
        holders = [block for block in op.blocks() if culprit is not None and culprit in block.walk()]
        if holders:
            values += holders[0].arguments
            ops = list(reversed(holders[0].ops))
        else:
            values += op.results
    return values


def small_contents(
    function: Function, execution: Execution, names: Mapping[Value, str]
) -> dict[str, tuple[str, ...]]:
    return {
        names.get(argument, argument.name): tuple(
            cell_text(cell, argument.element_type) for cell in datum.elements
        )
        for argument in function.arguments
        if isinstance(datum := execution.values[argument], ConcreteTensor)
        and datum.is_stored
        and 0 < math.prod(datum.shape) <= _ROWS * _COLUMNS
    }


def grids_around(position: Position, comparison: Comparison) -> Grids:
    number, index = position
    results = comparison.before.results[number], comparison.after.results[number]
    shape = shape_of(results[0])
    window = _window(shape) if all(map(is_stored, results)) else (1,) * len(shape)
    origin = tuple(
        0 if place < extent else min(place - extent // 2, size - extent)
        for place, extent, size in zip(index, window, shape)
    )
    positions = [(number, tuple(map(sum, zip(origin, offsets)))) for offsets in points(window)]
    type = comparison.element_types[number]
    before, after = (
        tuple(None if cell is None else number_text(cell, type) for cell in side)
        for side in zip(*map(comparison.cells, positions))
    )
    return Grids(number, shape, origin, window, before, after, tuple(map(comparison.differs, positions)))


def _window(shape: Ints) -> Ints:
    limits = (*[1] * len(shape), _ROWS, _COLUMNS)[2:] if len(shape) > 1 else (_COLUMNS,)
    window = tuple(map(min, shape, limits))
    return (*shape[:-2], *window[-2:]) if math.prod(shape) <= _TINY and window[-2:] == shape[-2:] else window
