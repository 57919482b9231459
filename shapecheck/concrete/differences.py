"""Finding an element in which two executions differ."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from msgspec import Struct

from shapecheck.concrete.interpreter import Execution
from shapecheck.concrete.numbers import Cell, is_nan
from shapecheck.concrete.tensors import ConcreteTensor, Ints, cell_at, corners, is_inside, points, shape_of
from shapecheck.concrete.tolerance import Tolerance
from shapecheck.ir import ScalarType

Position = tuple[int, Ints]
"""The number of a result, and an index into it."""

_SCATTERED_POINTS = 32


def _scattered(shape: Ints) -> list[Ints]:
    random = Random(0)
    return [tuple(map(random.randrange, shape)) for _ in range(_SCATTERED_POINTS if all(shape) else 0)]


class Comparison(Struct, frozen=True):
    """Of two defined executions whose results have the same shapes."""

    element_types: list[ScalarType]
    """Of the results."""
    before: Execution
    after: Execution
    tolerance: Tolerance

    def first_difference(self, hint: Position | None) -> Position | None:
        return next(filter(self.differs, self._candidates(hint)), None)

    def _candidates(self, hint: Position | None) -> Iterator[Position]:
        for number, (old, new) in enumerate(zip(self.before.results, self.after.results)):
            shape = shape_of(old)
            if not (isinstance(old, ConcreteTensor) and isinstance(new, ConcreteTensor)):
                yield number, ()
            elif old.is_stored and new.is_stored:
                cells = zip(points(shape), old.elements, new.elements)
                yield from ((number, index) for index, one, other in cells if one != other)
            elif hint is None or hint[0] == number:
                # The solver knows no float arithmetic, so the elements may differ elsewhere than it says.
                hinted = [hint[1]] if hint and is_inside(hint[1], shape) else []
                yield from ((number, index) for index in (*hinted, *corners(shape), *_scattered(shape)))

    def cells(self, position: Position) -> tuple[Cell, Cell]:
        number, index = position
        return cell_at(self.before.results[number], index), cell_at(self.after.results[number], index)

    def differs(self, position: Position) -> bool:
        old, new = self.cells(position)
        type = self.element_types[position[0]]
        if old is None or old == new:
            return False
        if new is None:
            return True
        if is_nan(old, type) and is_nan(new, type):
            return False
        return not self.tolerance.excuses(*position, type, old, new)
