"""Finding an element in which two executions differ."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from shapecheck.concrete.floats import LIBRARY_OPS, ROUNDING_OPS
from shapecheck.concrete.interpreter import Execution
from shapecheck.concrete.machine import Noise
from shapecheck.concrete.numbers import Cell, decode_float, is_nan, step_float
from shapecheck.concrete.tensors import Datum, Index, Tensor, corners, is_inside, points
from shapecheck.ir import Elementwise, Function, ScalarType

Position = tuple[int, Index]
"""The number of a result, and an index into it."""

_FAST_MATH_FLAGS = frozenset({"fast", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"})
_NOISY_RUNS = 6
_NOISE_ULPS = 2
_MARGIN = 4
"""How many times wider than the effect of the noise a difference has to be under fast-math."""


def cell_at(datum: Datum, index: Index) -> Cell:
    return datum.at(index) if isinstance(datum, Tensor) else datum


def shape_of(datum: Datum) -> Index:
    return datum.shape if isinstance(datum, Tensor) else ()


def is_stored(datum: Datum) -> bool:
    return not isinstance(datum, Tensor) or datum.is_stored


@dataclass(frozen=True)
class Comparison:
    """Of two defined executions whose results have the same shapes."""

    functions: tuple[Function, Function]
    before: Execution
    after: Execution
    rerun: Callable[[Function, Noise], Execution]

    def first_difference(self, hint: Position | None) -> Position | None:
        return next(filter(self.differs, self._candidates(hint)), None)

    def _candidates(self, hint: Position | None) -> Iterator[Position]:
        for number, (old, new) in enumerate(zip(self.before.results, self.after.results)):
            shape = shape_of(old)
            if not (isinstance(old, Tensor) and isinstance(new, Tensor)):
                yield number, ()
            elif old.is_stored and new.is_stored:
                cells = zip(points(shape), old.elements, new.elements)
                yield from ((number, index) for index, one, other in cells if one != other)
            elif hint is None:
                yield from ((number, corner) for corner in corners(shape))
            elif hint[0] == number and is_inside(hint[1], shape):
                yield hint

    def element_type(self, result: int) -> ScalarType:
        return self.functions[0].body.yields[result].element_type

    def cells(self, position: Position) -> tuple[Cell, Cell]:
        number, index = position
        return cell_at(self.before.results[number], index), cell_at(self.after.results[number], index)

    def differs(self, position: Position) -> bool:
        old, new = self.cells(position)
        type = self.element_type(position[0])
        if old is None or old == new:
            return False
        if new is None:
            return True
        if is_nan(old, type) and is_nan(new, type):
            return False
        return not (self._imprecise_ops and self._may_be_rounding(position, old, new))

    @cached_property
    def _elementwise_ops(self) -> list[Elementwise]:
        return [
            op for function in self.functions for op in function.body.walk() if isinstance(op, Elementwise)
        ]

    @cached_property
    def _is_fast_math(self) -> bool:
        return any(_FAST_MATH_FLAGS.intersection(op.flags) for op in self._elementwise_ops)

    @cached_property
    def _imprecise_ops(self) -> frozenset[str]:
        """The names of the ops whose last bits a compiler may change."""
        return ROUNDING_OPS if self._is_fast_math else LIBRARY_OPS & {op.name for op in self._elementwise_ops}

    @cached_property
    def _noisy_runs(self) -> list[list[Execution]]:
        return [
            [self.rerun(function, _noise(self._imprecise_ops, seed)) for seed in range(_NOISY_RUNS)]
            for function in self.functions
        ]

    def _may_be_rounding(self, position: Position, old: int, new: int) -> bool:
        """Judged by how far the element moves when each imprecise op is a little off."""
        number, index = position
        type = self.element_type(number)
        gap = _distance(old, new, type)
        if self._is_fast_math and not 0 < gap < math.inf:
            return True
        drift = 0.0
        for exact, runs in zip((old, new), self._noisy_runs):
            moved = [_noisy_cell(run, number, index) for run in runs]
            drift += max(math.inf if cell is None else _distance(exact, cell, type) for cell in moved)
        return drift > 0 and gap <= drift * (_MARGIN if self._is_fast_math else 1)


def _noisy_cell(run: Execution, number: int, index: Index) -> Cell:
    is_there = run.undefined is None and is_inside(index, shape_of(run.results[number]))
    return cell_at(run.results[number], index) if is_there else None


def _distance(one: int, other: int, type: ScalarType) -> float:
    if one == other or not type.is_float:
        return min(abs(one - other), 2**1000)
    distance = abs(decode_float(one, type) - decode_float(other, type))
    return math.inf if math.isnan(distance) else distance


def _noise(names: frozenset[str], seed: int) -> Noise:
    """Always up for seed 0, always down for seed 1, and either way for the others."""
    generator = random.Random(seed)
    directions: Sequence[int] = {0: (1,), 1: (-1,)}.get(seed, (1, -1))

    def noise(name: str, bits: int, type: ScalarType) -> int:
        return step_float(bits, _NOISE_ULPS * generator.choice(directions), type) if name in names else bits

    return noise
