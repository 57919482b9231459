"""Inputs on which a function is defined: the boundaries of its sizes, then random ones."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from random import Random

from shapecheck import ir
from shapecheck.check.arguments import Arguments
from shapecheck.check.depth import on_deep_stack
from shapecheck.check.pairs import lift_alone
from shapecheck.check.search import finder
from shapecheck.options import DEFAULT_LLVM, Options
from shapecheck.smt.prover import Prover
from shapecheck.smt.smallest import ModelFinder
from shapecheck.smt.solver import Model
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Scalar
from shapecheck.symbolic.terms import Term

_UNROLLED_ITERATIONS = 4
_MAX_TILE = 64
_USUAL_TILE = 4
_REPEATS_BEFORE_GIVING_UP = 12


@on_deep_stack
def sample_inputs(
    function: ir.Function,
    count: int,
    seed: int,
    llvm: int = DEFAULT_LLVM,
    fixed: Mapping[int, int] | None = None,
) -> list[ir.Inputs]:
    """Fewer than `count` if there are no more. `fixed` gives scalar arguments by position."""
    return defined_inputs(function, Prover(Options().timeout), llvm, count, seed, fixed or {})


def defined_inputs(
    function: ir.Function,
    prover: Prover,
    llvm: int,
    count: int,
    seed: int,
    fixed: Mapping[int, int] | None = None,
) -> list[ir.Inputs]:
    arguments = Arguments(function)
    problem = lift_alone(function, arguments.values, prover, llvm)
    if problem.premises.has_opaque_loop:
        problem = lift_alone(function, arguments.values, prover, llvm, _UNROLLED_ITERATIONS)
    given = {
        value.value: t.integer(fixed[at])
        for at, value in enumerate(arguments.values)
        if fixed and at in fixed and isinstance(value, Scalar)
    }
    facts = [
        arguments.condition.holds,
        *problem.facts,
        *problem.premises.limits,
        *(t.eq(*pair) for pair in given.items()),
    ]
    search = finder(problem, prover.solver, facts, arguments.numbers)
    start = search.find()
    if start is None:
        return []
    tiles = _tiles(function, dict(zip(function.arguments, arguments.values)), given)
    limit = max([4 * _MAX_TILE, *(4 * abs(start.number(number)) for number in arguments.numbers)])
    search.query.add((number <= limit) & (number >= -limit) for number in arguments.numbers)
    free = [number for number in arguments.numbers if number not in given]
    found: dict[tuple[int, ...], ir.Inputs] = {}
    random, repeats = Random(seed), 0
    for wish in chain(_boundaries(arguments.sizes, tiles), repeat(None)):
        if len(found) >= count or repeats > _REPEATS_BEFORE_GIVING_UP + len(found):
            break
        model = (
            start
            if not free
            else _nearest(search, wish, _random_wishes(random, free, arguments.sizes, tiles, wish is None))
        )
        key = None if model is None else tuple(map(model.number, free))
        if model is None or key is None or key in found:
            repeats += wish is None
            continue
        model.constant(t.all_of(facts))
        found[key] = _with_free_floats(arguments, arguments.inputs(model))
    return list(found.values())


def _with_free_floats(arguments: Arguments, inputs: ir.Inputs) -> ir.Inputs:
    """The solver's choice for a scalar that no size depends on is 0, which would hide a misplaced pad."""
    return tuple(
        None if isinstance(value, Scalar) and not value.type.is_index and not given else given
        for value, given in zip(arguments.values, inputs)
    )


def _tiles(
    function: ir.Function, values: Mapping[ir.Value, object], given: Mapping[Term, Term]
) -> list[Term]:
    """The sizes at whose multiples something changes: tiles, steps, and the factors in affine maps."""
    constants = {op.result: op.value for op in function.body.walk() if isinstance(op, ir.Constant)}
    parts: list[object] = []
    for op in function.body.walk():
        if isinstance(op, ir.Pack | ir.Unpack):
            parts += op.tiles
        elif isinstance(op, ir.For | ir.Forall):
            parts += [op.step] if isinstance(op, ir.For) else op.steps
        elif isinstance(op, ir.Affine):
            parts += [expr.right for expr in op.map.results if isinstance(expr, ir.AffineBinary)]
    tiles = []
    for part in parts:
        value = values.get(part, constants.get(part)) if isinstance(part, ir.Value) else part
        if isinstance(value, Scalar):
            tiles.append(given.get(value.value, value.value))
        elif isinstance(value, int) and 1 < value <= _MAX_TILE:
            tiles.append(t.integer(value))
    return list(dict.fromkeys(tiles)) or [t.integer(_USUAL_TILE)]


def _boundaries(sizes: Sequence[Term], tiles: Sequence[Term]) -> Iterator[Term | None]:
    around = [value for tile in tiles for value in (tile + 1, tile, tile - 1, tile * 3 + 1)]
    for value in dict.fromkeys([*around, t.ONE, t.ZERO]):
        for size in sizes:
            yield t.eq(size, value)


def _random_wishes(
    random: Random, numbers: Sequence[Term], sizes: Sequence[Term], tiles: Sequence[Term], is_free: bool
) -> list[Term]:
    most = max(tile.number or _USUAL_TILE for tile in tiles) * 3 + 2 if is_free else _USUAL_TILE
    # Many large sizes at once would make a huge tensor.
    large = set(random.sample(list(numbers), min(3, len(numbers))))
    wishes = [
        t.eq(number, random.randint(number in sizes, most if number in large else 3)) for number in numbers
    ]
    random.shuffle(wishes)
    return [t.all_of(size > 0 for size in sizes), *wishes]


def _nearest(search: ModelFinder, required: Term | None, wishes: list[Term]) -> Model | None:
    """Drops a wish from each conflict until the rest can be granted."""
    needed = [] if required is None else [required]
    while True:
        found = search.attempt([*needed, *wishes])
        if isinstance(found, Model):
            return found
        conflict = search.query.core(wishes) if found == "unsat" else wishes
        if not conflict:
            return None
        wishes.remove(conflict[-1])
