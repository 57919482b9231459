"""A few plain inputs that are tried without asking the solver.

A model of a large pair takes long to find, and most wrong edits show on nearly any input.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, cycle

from shapecheck import ir
from shapecheck.check.pairs import Harness
from shapecheck.concrete.effort import Effort
from shapecheck.concrete.numbers import encode_float, wrap
from shapecheck.concrete.replay import replay_only
from shapecheck.concrete.tensors import fits, points
from shapecheck.results import Counterexample
from shapecheck.search.samples import element_count
from shapecheck.search.tilings import static_tiles

_MAX_STEPS = 1_200_000
"""No further input is begun after so many."""
_MAX_ELEMENTS = 2**16
_MAX_TILES = 3
_MAX_SIZE = 65
_MOST_LOWERED_TOGETHER = 3
_PATTERN = (3, -5, 2, 6, -4, -1, 4, -2, 5, 1, -3)
"""Floats get a quarter of each. Near 1 and of both signs, they outlast rounding, a ReLU and a softmax."""
_DEEP = 16
"""After so many products with a matrix of the pattern, a float nears overflow and rounding hides faults."""
PATTERN_IN_WORDS = (
    f"the elements of the tensors, one tensor after another, repeat {', '.join(map(str, _PATTERN))},"
    " with a quarter of each for a float"
)

_Unknown = tuple[int, int]
"""An argument's position, and one of its dynamic axes. An `index` has the axis 0."""


class Probes:
    def __init__(self, harness: Harness, llvm: int, check_clock: Callable[[], object]) -> None:
        """`check_clock` raises once time is up."""
        self._harness, self._llvm, self._check_clock = harness, llvm, check_clock
        self._before, self._after = harness.arranged[0]
        self._unknowns = list(_unknowns(self._before))
        self._vscale = (1,) if self._before.uses_vscale or self._after.uses_vscale else ()
        self._effort = Effort()
        self._tried: set[tuple[int, ...]] = set()
        tiles = sorted({*static_tiles(self._before), *static_tiles(self._after)})
        past_tiles = [tile + 1 for tile in tiles if tile < _MAX_SIZE][-_MAX_TILES:]
        self._untried = [1, 2, *past_tiles] if self._unknowns else [1]

    @property
    def fewest_elements(self) -> int:
        return element_count(self._inputs(dict.fromkeys(self._unknowns, 1)))

    def fault(self, reorders_sums: bool | None) -> Counterexample | None:
        """On the inputs that have not been tried yet."""
        return next(filter(None, (self.next_fault(reorders_sums) for _ in range(len(self._untried)))), None)

    def next_fault(self, reorders_sums: bool | None) -> Counterexample | None:
        """On one more input. All its dynamic sizes are equal, which suits most ops."""
        if not self._untried or self._effort.steps >= _MAX_STEPS:
            return None
        sizes = dict.fromkeys(self._unknowns, self._untried.pop(0))
        found = self._run(sizes, reorders_sums)
        return found and self._shrunk(found, sizes, reorders_sums)

    def _shrunk(
        self, found: Counterexample, sizes: dict[_Unknown, int], reorders_sums: bool | None
    ) -> Counterexample:
        """Sizes that must be equal can only be lowered together, so groups of them are tried too."""
        counts = range(1, min(len(sizes) - 1, _MOST_LOWERED_TOGETHER) + 1)
        for group in (tuple(sizes), *(each for count in counts for each in combinations(sizes, count))):
            for size in range(1, min((sizes[each] for each in group), default=0)):
                if self._effort.steps >= _MAX_STEPS:
                    return found
                fewer = sizes | dict.fromkeys(group, size)
                if (other := self._run(fewer, reorders_sums)) and other.kind == found.kind:
                    found, sizes = other, fewer
                    break
        return found

    def _inputs(self, sizes: Mapping[_Unknown, int]) -> ir.Inputs:
        return tuple(_input(at, each.type, sizes) for at, each in enumerate(self._before.arguments))

    def _run(self, sizes: Mapping[_Unknown, int], reorders_sums: bool | None) -> Counterexample | None:
        key = tuple(sizes.values())
        inputs = self._inputs(sizes)
        shapes = [each.shape for each in inputs if isinstance(each, ir.TensorInput)]
        if key in self._tried or not all(fits(shape, _MAX_ELEMENTS) for shape in shapes):
            return None
        self._tried.add(key)
        self._check_clock()
        trial = (*_patterned(self._before, inputs), *self._vscale)
        return replay_only(
            self._before, self._after, trial, self._llvm, self._harness.names, self._effort, reorders_sums
        )


def lists_all_contents(found: Counterexample) -> bool:
    return all(each.name in found.contents for each in found.arguments if each.shape is not None)


def contents_in_words(function: ir.Function) -> str:
    if _diagonal_arguments(function):
        return f"each static float matrix is 1 on its diagonal and else 0; for the rest, {PATTERN_IN_WORDS}"
    return PATTERN_IN_WORDS


def _diagonal_arguments(function: ir.Function) -> set[ir.Value]:
    """The weights of a deep model, so that each layer passes on what it is given."""
    matrices = {
        each
        for each in function.arguments
        if isinstance(each.type, ir.TensorType)
        and each.type.rank == 2
        and None not in each.type.shape
        and each.element_type.is_float
    }
    return matrices if len(matrices) >= _DEEP else set()


def _patterned(function: ir.Function, inputs: ir.Inputs) -> Iterator[ir.TensorInput | int | None]:
    numbers, diagonals = cycle(_PATTERN), _diagonal_arguments(function)
    for argument, given in zip(function.arguments, inputs):
        if isinstance(given, ir.TensorInput) and argument in diagonals:
            one = encode_float(1, argument.element_type)
            yield ir.TensorInput(given.shape, {(at, at): one for at in range(min(given.shape))}, rest=0)
        elif isinstance(given, ir.TensorInput) and (
            (type := argument.element_type).is_float or type.is_integer
        ):
            cells = {
                each: encode_float(each / 4, type) if type.is_float else wrap(each, type) for each in _PATTERN
            }
            yield ir.TensorInput(given.shape, {index: cells[next(numbers)] for index in points(given.shape)})
        else:
            yield given


def _unknowns(function: ir.Function) -> Iterator[_Unknown]:
    for at, argument in enumerate(function.arguments):
        if argument.type == ir.INDEX:
            yield at, 0
        elif isinstance(argument.type, ir.TensorType) and not isinstance(argument.type, ir.VectorType):
            yield from ((at, axis) for axis, size in enumerate(argument.type.shape) if size is None)


def _input(at: int, type: ir.Type, sizes: Mapping[_Unknown, int]) -> ir.TensorInput | int | None:
    if isinstance(type, ir.VectorType):
        return ir.TensorInput(type.shape_at(1))
    if isinstance(type, ir.TensorType):
        return ir.TensorInput(
            tuple(sizes[at, axis] if size is None else size for axis, size in enumerate(type.shape))
        )
    return sizes.get((at, 0))
