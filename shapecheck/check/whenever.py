"""Widens a counterexample to all the sizes on which the rewrite provably fails in the same way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice, product

from msgspec import Struct

from shapecheck import ir
from shapecheck.check.size_names import size_names
from shapecheck.core.arguments import Arguments
from shapecheck.core.problem import Elements, Problem, corners_of
from shapecheck.results import Counterexample
from shapecheck.search.tilings import static_tiles
from shapecheck.smt.prover import Prover
from shapecheck.smt.solver import OutOfTime
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import substitute, subterms
from shapecheck.symbolic.tensors import shape_of
from shapecheck.symbolic.terms import Term

_MAX_NUMBERS = 10
_MAX_SUBTERMS = 400
_MAX_PLACES = 64


class _Clue(Struct, frozen=True):
    claim: Term
    words: str


def fails_whenever(
    problem: Problem, arguments: Arguments, found: Counterexample, prover: Prover
) -> str | None:
    """Conditions under which, wherever before is defined, some contents show the fault."""
    logs = (problem.premises, problem.obligations)
    if (
        found.inputs is None
        or not 0 < len(arguments.numbers) <= _MAX_NUMBERS
        or any(log.gaps or log.limits for log in logs)
    ):
        return None
    # Before must be defined whatever the contents are, or those that show the fault might not be allowed.
    if _reads_contents([each.holds for each in problem.premises.defined]):
        return None
    given = _given(arguments, found.before, found.inputs)
    clues = [each for each in _clues(arguments, found, given) if substitute(each.claim, given) is t.TRUE]

    def suffice(some: Sequence[_Clue], failure: Term) -> bool:
        facts = prover.given([*problem.facts, *(each.claim for each in some)])
        return facts.quickly_prove(facts.substitute(failure))

    with suppress(OutOfTime):
        for failure in _failures(problem, arguments, found):
            if substitute(failure, given) is t.TRUE and suffice(clues, failure):
                for clue in list(clues):
                    if suffice([each for each in clues if each is not clue], failure):
                        clues.remove(clue)
                return " and ".join(each.words for each in reversed(clues)) or "before is defined"
    return None


def _given(arguments: Arguments, function: ir.Function, inputs: ir.Inputs) -> dict[Term, Term]:
    given = {each: t.integer(function.vscale_in(inputs)) for each in arguments.hidden}
    for value, held in zip(arguments.values, inputs):
        if isinstance(held, ir.TensorInput):
            given |= dict(zip(shape_of(value), map(t.integer, held.shape)))
        elif held is not None:
            given[value.at(shape_of(value))] = t.integer(held)
    return {number: given.get(number, t.ZERO) for number in arguments.numbers}


def _clues(arguments: Arguments, found: Counterexample, given: dict[Term, Term]) -> Iterator[_Clue]:
    """The narrowest first, since they are dropped in this order."""
    own = size_names(found.before, arguments)
    names = {number: own.get(number.data, str(number.data)) for number in arguments.numbers}
    tiles = sorted({*static_tiles(found.before), *static_tiles(found.after)})[:4]
    for (one, first), (other, second) in combinations(names.items(), 2):
        yield _Clue(~t.eq(one, other), f"{first} != {second}")
    for number, name in names.items():
        value = given[number].data
        yield _Clue(t.eq(number, 0), f"{name} == 0")
        yield _Clue(number >= value, f"{name} > {value - 1}")
        for tile in tiles:
            yield _Clue(t.eq(number % tile, 0), f"{name} mod {tile} == 0")
            yield _Clue(~t.eq(number % tile, 0), f"{name} mod {tile} != 0")
    for number, name in names.items():
        yield _Clue(number > 0, f"{name} > 0")
        yield _Clue(number < 0, f"{name} < 0")


def _failures(problem: Problem, arguments: Arguments, found: Counterexample) -> Iterator[Term]:
    """Each speaks of sizes alone, and implies the fault."""
    if found.kind == "value":
        for element in problem.elements:
            if len(subterms([element.before, element.after])) <= _MAX_SUBTERMS:
                wrong = element.is_inside & _can_differ(element.before, element.after, arguments)
                yield from (substitute(wrong, place) for place in _places(problem, element, arguments, found))
    elif found.kind in ("shape", "undefined-behavior"):
        for condition in problem.conditions(found.kind):
            if not _reads_contents([condition.holds]):
                yield ~t.all_of(corners_of(condition))


def _places(
    problem: Problem, element: Elements, arguments: Arguments, found: Counterexample
) -> Iterator[dict[Term, Term]]:
    """On each axis: the first position, the last of some size, or one where the counterexample differs."""
    shape = shape_of(problem.before[element.number])
    seen = _first_difference(found) or (0,) * len(shape)
    lasts = [size - 1 for size in arguments.sizes]
    choices = [dict.fromkeys([t.integer(at), size - 1, t.ZERO, *lasts]) for at, size in zip(seen, shape)]
    for place in islice(product(*choices), _MAX_PLACES) if len(seen) == len(shape) else ():
        yield {axis: at for axis, at in zip(element.index, place) if axis.kind is Kind.VARIABLE}


def _first_difference(found: Counterexample) -> tuple[int, ...] | None:
    grids = found.grids
    if grids is None or True not in grids.differs:
        return None
    offsets = next(islice(product(*map(range, grids.window)), grids.differs.index(True), None))
    return tuple(start + offset for start, offset in zip(grids.origin, offsets))


def _can_differ(before: Term, after: Term, arguments: Arguments) -> Term:
    """That some contents make them differ. It knows only elements that are moved, and constants."""
    if before is after or before is t.UNSPECIFIED:
        return t.FALSE
    for side, choice in enumerate((before, after)):
        if choice.kind is Kind.ITE:
            condition, *branches = choice.args
            if _reads_contents([condition]):
                return t.FALSE
            then, otherwise = (
                _can_differ(*((before, each) if side else (each, after)), arguments) for each in branches
            )
            return t.ite(condition, then, otherwise)
    if after is t.UNSPECIFIED:
        return t.TRUE
    reads = [each for each in (before, after) if each.kind is not Kind.NUMBER]
    if not all(each.data in arguments.contents and not _reads_contents(each.args) for each in reads):
        return t.FALSE
    if len(reads) == 2 and before.data == after.data:
        return ~t.all_of(map(t.eq, before.args, after.args))
    return t.TRUE


def _reads_contents(terms: Sequence[Term]) -> bool:
    return any(each.kind is Kind.CALL for each in subterms(terms))
