"""Gives float ops other results that MLIR allows them."""

from __future__ import annotations

import random
from typing import Any

from shapecheck.concrete.arrays import np
from shapecheck.concrete.leeway import Leeway
from shapecheck.concrete.numbers import Cell, decode_float, is_nan, sign_bit, step_float
from shapecheck.ir import ScalarType

_ULPS = 2


class Noise:
    """Always up for seed 0, always down for seed 1, and either way for the others."""

    def __init__(self, seed: int, imprecise: Leeway, shows_nan: bool) -> None:
        self._generator = random.Random(seed)
        self._directions = {0: (1,), 1: (-1,)}.get(seed, (1, -1))
        self._imprecise, self._shows_nan = imprecise, shows_nan

    def __call__(self, leeway: Leeway, bits: int, type: ScalarType) -> Cell:
        """Disturbs the result of an op that has the given leeway."""
        direction = self._generator.choice(self._directions)
        if self._shows_nan and Leeway.KEEPS_NAN not in leeway and is_nan(bits, type):
            return None
        if Leeway.EITHER_ZERO in leeway and decode_float(bits, type) == 0:
            return 0 if direction > 0 else sign_bit(type)
        return step_float(bits, _ULPS * direction, type) if leeway & self._imprecise else bits

    def on_lanes(self, leeway: Leeway, numbers: np.typing.NDArray[Any]) -> np.typing.NDArray[Any]:
        """The same for many results, of an op that may only round otherwise. A NaN stays."""
        if not leeway & self._imprecise:
            return numbers
        coins = np.frombuffer(self._generator.randbytes(numbers.size), np.uint8) % len(self._directions)
        limits = np.array(self._directions, numbers.dtype)[coins] * np.finfo(numbers.dtype).max
        moved, limits = numbers, limits.reshape(numbers.shape)
        for _ in range(_ULPS):
            moved = np.nextafter(moved, limits)
        return np.where(np.isfinite(numbers), moved, numbers)
