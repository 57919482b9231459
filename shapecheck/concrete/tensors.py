"""Run-time tensors: stored in an array, or too large for that and read an element at a time."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import TypeAlias

from msgspec import Struct, field

from shapecheck.concrete.arrays import np
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import CannotRun
from shapecheck.concrete.wording import shape_text

MAX_ELEMENTS = 2**20
"""Of a stored tensor."""
_MAX_RANK = 32
"""Some of NumPy's functions go no higher."""

Ints = tuple[int, ...]
Array: TypeAlias = "np.typing.NDArray[np.object_]"
"""Of cells. Python's integers serve every element type, and None travels through NumPy's layout functions."""
Lookup = Generator[tuple["ConcreteTensor", Ints], Cell, Cell]
"""Finds one element: yields each element of another tensor that it needs, and is sent its value."""


class ConcreteTensor(Struct, frozen=True, eq=False):
    shape: Ints
    array: Array | None = None
    lookup: Callable[[Ints], Lookup | Cell] | None = None
    """Stands in for `array`."""
    is_uniform: bool = False
    """All elements are known to be the same."""
    known: dict[Ints, Cell] = field(default_factory=dict)
    """The elements that were looked up so far."""

    @property
    def is_stored(self) -> bool:
        return self.array is not None

    @property
    def data(self) -> Array:
        """Encoded numbers, and None where unspecified. It may be shared, so copy it before writing."""
        if self.array is None:
            raise CannotRun(f"a tensor of shape {shape_text(self.shape)} is too large to store")
        return self.array

    @property
    def specified(self) -> np.typing.NDArray[np.bool_]:
        return np.array([cell is not None for cell in self.elements], dtype=bool).reshape(self.shape)

    @property
    def elements(self) -> tuple[Cell, ...]:
        """In row-major order."""
        return tuple(self.data.ravel().tolist()) if math.prod(self.shape) else ()

    def at(self, index: Ints) -> Cell:
        """Keeps its own stack, since a lookup may lead through every op of a long program."""
        pending: list[tuple[ConcreteTensor, Ints, Lookup]] = []
        answer = self._begin(index, pending)
        while pending:
            tensor, place, lookup = pending[-1]
            try:
                source, wanted = lookup.send(answer)
            except StopIteration as finished:
                answer = tensor.known[place] = finished.value
                pending.pop()
            else:
                answer = source._begin(wanted, pending)  # noqa: SLF001
        return answer

    def _begin(self, index: Ints, pending: list[tuple[ConcreteTensor, Ints, Lookup]]) -> Cell:
        """The element; or None, which is what starts a generator, after adding to `pending`."""
        if self.lookup is None:
            cell: Cell = self.data.item(index)
            return cell
        if index not in self.known:
            found = self.lookup(index)
            if isinstance(found, Generator):
                pending.append((self, index, found))
                return None
            self.known[index] = found
        return self.known[index]


Datum = ConcreteTensor | Cell
"""What an SSA value holds."""


def cell_at(datum: Datum, index: Ints) -> Cell:
    return datum.at(index) if isinstance(datum, ConcreteTensor) else datum


def shape_of(datum: Datum) -> Ints:
    return datum.shape if isinstance(datum, ConcreteTensor) else ()


def is_stored(datum: Datum) -> bool:
    return not isinstance(datum, ConcreteTensor) or datum.is_stored


def fits(shape: Sequence[int], limit: int) -> bool:
    """An empty tensor may not fit either: NumPy multiplies its other sizes."""
    return len(shape) <= _MAX_RANK and math.prod(size or 1 for size in shape) <= limit


def array_of(cells: Sequence[Cell], shape: Ints) -> Array:
    return np.array(cells, dtype=object).reshape(shape)


def filled(shape: Ints, cell: Cell) -> Array:
    return np.full(shape, cell, dtype=object)


def points(shape: Sequence[int]) -> Iterator[Ints]:
    """In row-major order."""
    return itertools.product(*map(range, shape)) if all(shape) else iter(())


def corners(shape: Sequence[int], limit: int = 256) -> list[Ints]:
    ends = [sorted({0, size - 1}) if size else [] for size in shape]
    return list(itertools.islice(itertools.product(*ends), limit))


def is_inside(index: Sequence[int], shape: Sequence[int]) -> bool:
    return len(index) == len(shape) and all(map(operator.lt, index, shape)) and min(index, default=0) >= 0


def ravel(index: Sequence[int], shape: Sequence[int]) -> int:
    number = 0
    for place, size in zip(index, shape):
        number = number * size + place
    return number


def unravel(number: int, shape: Sequence[int]) -> Ints:
    """Never reduces the outermost place, so the outermost size is not read."""
    places = []
    for size in reversed(shape[1:]):
        number, place = divmod(number, size)
        places.append(place)
    return (number, *reversed(places)) if shape else ()
