"""Which differences between float results a correct compiler could have caused.

The interpreter picks one outcome where MLIR allows several. To see how much that choice matters to
an element, both programs are run again with other outcomes.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_

from shapecheck.concrete.interpreter import Execution
from shapecheck.concrete.leeway import Leeway, leeway_of
from shapecheck.concrete.noise import Noise
from shapecheck.concrete.numbers import Cell, decode_float
from shapecheck.concrete.tensors import Ints
from shapecheck.concrete.watch import Watch
from shapecheck.ir import Function, ScalarType

_NOISY_RUNS = 6
_MARGIN = 4
"""How many times wider than the effect of the noise a difference has to be if ops may be reordered."""
_FIRST_SEEDS = (0, 2)
_PLAIN_MARGIN = 1000
"""Where runs are long, a difference so much wider than the noise of the first seeds needs no more of them."""


class Tolerance:
    def __init__(
        self,
        functions: tuple[Function, Function],
        rerun: Callable[[Function, Noise], Execution],
        reorders_sums: bool | None = None,
        runs_are_long: bool = False,
        watched: Callable[[Function, Watch], Execution] | None = None,
    ) -> None:
        """Unless `reorders_sums` says, sums may be reordered if some op is a float reduction.

        Without `watched` runs, any infinity or NaN in such a sum is put down to an overflow.
        """
        self._functions, self._rerun, self._watched = functions, rerun, watched
        self._watched_runs: dict[Function, tuple[Execution, Watch]] = {}
        self._runs_are_long = runs_are_long
        self._noisy_runs: dict[tuple[int, int], Execution] = {}
        ops = [op for function in functions for op in function.body.walk_expanded()]
        self._leeway = reduce(or_, map(leeway_of, ops), Leeway.NONE)
        reorders_sums = Leeway.REDUCES in self._leeway if reorders_sums is None else reorders_sums
        self._may_reorder = reorders_sums or Leeway.REORDERS in self._leeway
        self._imprecise = Leeway.ROUNDS if self._may_reorder else Leeway.APPROXIMATES

    def excuses(self, result: int, index: Ints, type: ScalarType, old: int, new: int) -> bool:
        gap = _distance(old, new, type)
        if self._may_reorder and not 0 < gap < math.inf:
            are_finite = all(math.isfinite(decode_float(cell, type)) for cell in (old, new))
            # A fast-math flag allows algebra, such as `(x + y) - y` to `x`, that loses an infinity.
            if are_finite or Leeway.REORDERS in self._leeway or self._may_overflow(result, index):
                return True
        if not self._leeway & (Leeway.SHOWS_NAN | Leeway.EITHER_ZERO | self._imprecise):
            return False

        def outcomes(seeds: Iterable[int]) -> tuple[list[Cell], float]:
            """Those of before, and how far the two programs drift together."""
            olds, news = (
                [self._noisy_run(side, seed).cell(result, index) for seed in seeds] for side in (0, 1)
            )
            return olds, sum(
                max(math.inf if cell is None else _distance(exact, cell, type) for cell in cells)
                for exact, cells in ((old, olds), (new, news))
            )

        if self._runs_are_long and 0 < outcomes(_FIRST_SEEDS)[1] * _PLAIN_MARGIN < gap < math.inf:
            return False
        olds, drift = outcomes(range(_NOISY_RUNS))
        return new in olds or (drift > 0 and gap <= drift * (_MARGIN if self._may_reorder else 1))

    def _may_overflow(self, result: int, index: Ints) -> bool:
        """If not, each infinity or NaN stems from an input or a constant, and no order of a sum avoids it."""
        if self._watched is None or self._runs_are_long:
            return True
        for function in self._functions:
            if function not in self._watched_runs:
                watch = Watch(sees_every_op=True)
                self._watched_runs[function] = self._watched(function, watch), watch
            run, watch = self._watched_runs[function]
            run.cell(result, index)  # A large tensor computes an element only when it is asked.
            if watch.has_left_the_finite:
                return True
        return False

    def _noisy_run(self, side: int, seed: int) -> Execution:
        if (side, seed) not in self._noisy_runs:
            noise = Noise(seed, self._imprecise, Leeway.SHOWS_NAN in self._leeway)
            self._noisy_runs[side, seed] = self._rerun(self._functions[side], noise)
        return self._noisy_runs[side, seed]


def _distance(one: int, other: int, type: ScalarType) -> float:
    if one == other or not type.is_float:
        return min(abs(one - other), 2**1000)
    distance = abs(decode_float(one, type) - decode_float(other, type))
    return math.inf if math.isnan(distance) else distance
