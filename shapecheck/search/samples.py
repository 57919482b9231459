"""Inputs on which a function is defined: the boundaries of its sizes, then random ones."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from random import Random

from msgspec import Struct

from shapecheck import ir
from shapecheck.core.arguments import Arguments
from shapecheck.core.depth import on_deep_stack
from shapecheck.core.pairs import lift_alone
from shapecheck.core.problem import Problem
from shapecheck.ir import Cut
from shapecheck.options import DEFAULT_LLVM, Options
from shapecheck.search.faults import finder
from shapecheck.search.guesses import new_run
from shapecheck.search.inputs import inputs_in
from shapecheck.search.tilings import MAX_TILE, cuts, static_tiles
from shapecheck.smt.model import Model
from shapecheck.smt.prover import Prover
from shapecheck.smt.solver import OutOfTime
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.rewriting import subterms
from shapecheck.symbolic.tensors import Scalar, Value, shape_of
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

_UNROLLED_ITERATIONS = 4
_MAX_CUTS = 16
_MAX_TILES = 8
_USUAL_TILE = 4
_SMALL = 3
_ROOMY = 1 << 14
"""Elements that a random input may hold, however few the smallest input has."""
_REPEATS_BEFORE_GIVING_UP = 12


class Samples(Struct, frozen=True):
    boundaries: list[ir.Inputs]
    random: list[ir.Inputs]
    """As many as make up the count that was asked for, or fewer if no more were found."""


@on_deep_stack
def sample_inputs(
    function: ir.Function,
    count: int,
    seed: int,
    llvm: int = DEFAULT_LLVM,
    fixed: Mapping[int, int] | None = None,
    *,
    rewritten: ir.Function | None = None,
    timeout: float = Options.timeout,
) -> Samples:
    """Every boundary, even past `count`. Raises `OutOfTime` only before those are all found.

    `fixed` gives scalar arguments by position. The tiles of `rewritten` have boundaries too.
    """
    sampler = _Sampler(function, Prover(timeout), llvm, seed, fixed or {}, rewritten)
    samples = Samples(list(sampler.boundaries()), [])
    with contextlib.suppress(OutOfTime):
        samples.random.extend(islice(sampler.random(), max(count - len(samples.boundaries), 0)))
    return samples


def defined_inputs(
    function: ir.Function, prover: Prover, llvm: int, count: int, seed: int
) -> list[ir.Inputs]:
    """At most `count`."""
    sampler = _Sampler(function, prover, llvm, seed, {}, None)
    found = list(islice(sampler.boundaries(), count))
    return [*found, *islice(sampler.random(), count - len(found))]


def element_count(inputs: ir.Inputs) -> int:
    return sum(math.prod(each.shape) for each in inputs if isinstance(each, ir.TensorInput))


class _Sampler:
    """Gives no input twice."""

    def __init__(
        self,
        function: ir.Function,
        prover: Prover,
        llvm: int,
        seed: int,
        fixed: Mapping[int, int],
        rewritten: ir.Function | None,
    ) -> None:
        self._arguments = arguments = Arguments(function, rewritten)
        self._random = Random(seed)
        self._seen: set[tuple[int, ...]] = set()
        steering = _steering_scalars(function, arguments)
        self._given = {
            value.value: t.integer(fixed[at])
            for at, value in enumerate(arguments.values)
            if at in fixed and isinstance(value, Scalar)
        }
        self._numbers = [
            number for number in (*arguments.sizes, *steering, *arguments.hidden) if number not in self._given
        ]
        top_cuts = list(islice(cuts(function), _MAX_CUTS))
        parts = [part for cut in top_cuts for part in (cut.tile, cut.tensor) if isinstance(part, ir.Value)]
        problem = self._begin(_returning(function, parts), prover, llvm)
        self._pinned = {*steering, *subterms([self._facts])}
        static = [tile for each in (function, rewritten) if each for tile in static_tiles(each)]
        self._find_tiles(top_cuts, dict(zip(parts, problem.before)), static)
        self._free = self._numbers
        if (start := self._start) is not None:
            limit = 4 * max([64, self._largest, *(abs(start.number(number)) for number in self._numbers)])
            self._search.query.add((number <= limit) & (number >= -limit) for number in self._numbers)
            self._free = self._independent_numbers(self._nearest([], self._wishes()) or start)

    def _begin(self, function: ir.Function, prover: Prover, llvm: int) -> Problem:
        """A condition on what a loop with no summary carries is met for a few iterations, if it can be.

        The later ones are left to the run: a bound on the trip count would shut out the boundaries.
        """
        problems = [lift_alone(function, self._arguments.values, new_run(prover, llvm))]
        if problems[0].premises.has_opaque_loop:
            unrolled = lift_alone(
                function, self._arguments.values, new_run(prover, llvm, _UNROLLED_ITERATIONS)
            )
            unrolled.premises.extend(problems[0].premises)
            problems.insert(0, unrolled)
        for problem in problems:
            premises = (
                *(each.holds for each in (self._arguments.condition, *self._arguments.assumed)),
                *problem.facts,
            )
            self._facts = t.all_of([*premises, *(t.eq(*pair) for pair in self._given.items())])
            self._search = finder(problem, prover.solver, [self._facts], self._numbers)
            self._start = self._search.find(problem.premises.limits)
            if self._start is not None:
                break
        return problem

    def _find_tiles(self, top_cuts: list[Cut], values: Mapping[ir.Value, Value], static: list[int]) -> None:
        """A size has the tiles that cut it, and those of which it is not known what they cut."""
        own: dict[Term, list[Term]] = {}
        shared = list(map(t.integer, dict.fromkeys(static)))[:_MAX_TILES]
        for cut in top_cuts:
            tile = t.integer(cut.tile) if isinstance(cut.tile, int) else values[cut.tile].at(Vec.of(()))
            tile = self._given.get(tile, tile)
            if tile.number is None or 1 < tile.number <= MAX_TILE:
                (
                    own.setdefault(shape_of(values[cut.tensor]).at(cut.axis), []) if cut.tensor else shared
                ).append(tile)
        tiles = list(dict.fromkeys(chain(shared, *own.values())))
        self._run_time_tiles = [tile for tile in tiles if tile.number is None]
        self._largest = 3 * max((tile.number or _USUAL_TILE for tile in tiles), default=_USUAL_TILE) + 2
        self._tiles_by_size = {
            size: [*own.get(size, ()), *shared] or [t.integer(_USUAL_TILE)]
            for size in (*own, *self._numbers)
            if size.number is None
        }

    def _independent_numbers(self, model: Model) -> list[Term]:
        """Leaves out those that follow from the others in this model: a wish for one would only clash."""
        chosen: list[Term] = []
        for number in dict.fromkeys([*self._run_time_tiles, *self._tiles_by_size]):
            same = [t.eq(each, model.number(each)) for each in (*chosen, number)]
            if number in self._numbers and self._search.attempt([*same[:-1], ~same[-1]]) != "unsat":
                chosen.append(number)
        return chosen

    def boundaries(self) -> Iterator[ir.Inputs]:
        """Each size at each of its boundaries that the conditions allow, with the other numbers small."""
        if self._start is None:
            return
        edges = [
            [t.eq(size, edge) for edge in _edges(tiles) if edge is not size]
            for size, tiles in self._tiles_by_size.items()
        ]
        # The sizes take turns, for whoever wants only the first few.
        for edge in chain.from_iterable(zip_longest(*edges)):
            if edge is not None:
                yield from self._fresh(self._nearest([edge], self._wishes()))
        if not self._seen:
            yield from self._fresh(self._start)

    def random(self) -> Iterator[ir.Inputs]:
        if self._start is None or not self._free:
            return
        room = max(_ROOMY, 4 * self._largest**2, 16 * element_count(self._inputs(self._start)))
        repeats = 0
        while repeats <= _REPEATS_BEFORE_GIVING_UP + len(self._seen):
            # Many large sizes at once would make a huge tensor.
            large = self._random.sample(self._free, self._random.randint(1, min(3, len(self._free))))
            found = [*self._fresh(self._nearest([], self._wishes(large, repeats)))]
            if found and element_count(found[0]) <= room:
                yield found[0]
            else:
                repeats += 1

    def _wishes(self, large: Sequence[Term] = (), slack: int = 0) -> list[Term]:
        """The most wanted first. `slack` widens the choice where the usual values are running out."""
        sizes, draw = self._arguments.sizes, self._random.randint
        most = self._largest + 2 * slack // max(len(large), 1)
        values = {each: draw(1 if each in sizes else -2, most) for each in large}
        # Under a tile of 1 or 2, the boundaries would run together.
        for tile in self._run_time_tiles:
            values.setdefault(tile, draw(1 if large else _SMALL, _USUAL_TILE + 1))
        for each in self._random.sample(self._free, len(self._free)):
            values.setdefault(each, draw(each in sizes, _SMALL))
        wishes = [t.eq(*pair) for pair in values.items()]
        return [*(size > 0 for size in sizes), *wishes, *(each <= most for each in self._free)]

    def _nearest(self, required: Sequence[Term], wishes: list[Term]) -> Model | None:
        """Drops the least wanted wish of each conflict until the rest can be granted."""
        while not isinstance(found := self._search.attempt([*required, *wishes]), Model):
            lesser_half = wishes[len(wishes) // 2 :]
            dropped = self._search.query.core(wishes)[-1:] if found == "unsat" else lesser_half
            if not dropped:
                return None
            wishes = [wish for wish in wishes if wish not in dropped]
        return found

    def _fresh(self, model: Model | None) -> Iterator[ir.Inputs]:
        if model is not None and (key := tuple(map(model.number, self._numbers))) not in self._seen:
            self._seen.add(key)
            yield self._inputs(model)

    def _inputs(self, model: Model) -> ir.Inputs:
        """A scalar that nothing constrains stays free: the solver's 0 would hide a misplaced pad."""
        # Evaluating them makes the model list the elements that they read.
        model.constant(self._facts)
        return tuple(
            None if isinstance(value, Scalar) and value.value not in self._pinned else given
            for value, given in zip_longest(self._arguments.values, inputs_in(model, self._arguments))
        )


def _steering_scalars(function: ir.Function, arguments: Arguments) -> list[Term]:
    """The arguments that may become a size, a bound or the condition of a branch."""
    casts = any(op.name.startswith("arith.index_cast") for op in function.body.walk())
    return [
        each.value
        for each in arguments.scalars
        if each.type.is_index or each.type == ir.I1 or (casts and each.type.is_integer)
    ]


def _returning(function: ir.Function, values: Sequence[ir.Value]) -> ir.Function:
    body = replace(function.body, yields=tuple(values))
    return replace(function, body=body, result_types=tuple(value.type for value in values))


def _edges(tiles: Sequence[Term]) -> list[Term]:
    around = (edge for tile in tiles for edge in (tile + 1, tile, tile - 1, tile * 3 + 1))
    return list(dict.fromkeys([*islice(around, 1), t.ZERO, t.ONE, *around]))
