"""Varied concrete instances of a rule, for running on compilers and machines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from shapecheck import ir
from shapecheck.check.problem import Problem
from shapecheck.check.search import finder
from shapecheck.concrete.replay import is_defined
from shapecheck.ops.site import Log
from shapecheck.options import DEFAULT_LLVM, DEFAULT_MAX_RANK, Options
from shapecheck.rules.choices import Chooser
from shapecheck.rules.declaration import Rule
from shapecheck.rules.derivation import Deriver
from shapecheck.rules.instantiation import Instance, instantiate
from shapecheck.rules.preferences import is_ordinary, numbers, plain_operands, readable_scalars, static_flags
from shapecheck.rules.trace import Trace
from shapecheck.smt.prover import Prover
from shapecheck.smt.solver import Model, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

__all__ = ["Instance", "instances", "varied_model"]

_ATTEMPTS_PER_INSTANCE = 60
_LARGEST_WISHED = 5


def instances(
    rule: Rule,
    *,
    count: int,
    seed: int,
    llvm: int = DEFAULT_LLVM,
    tiles: Sequence[int | None] | None = None,
    element: ir.ScalarType | str | None = None,
) -> Iterator[Instance]:
    """Up to `count` on which the rule fires. With `tiles`, each matched pack and unpack has those.

    A tile of None is given at run time.
    """
    random = Random(seed)
    deriver = Deriver(rule, Prover(Options.timeout), llvm, ir.ScalarType(str(element or ir.F32)))
    max_rank = DEFAULT_MAX_RANK if rule.max_rank is None else rule.max_rank
    found = 0
    for _ in range(count * _ATTEMPTS_PER_INSTANCE):
        trace = deriver.new_trace(max_rank, Chooser(random=random))
        if deriver.derive(trace) is None or (trace.ranks and not trace.rank):
            continue
        needs = t.TRUE if tiles is None else _has_tiles(trace, tiles)
        model = None if needs is t.FALSE else varied_model(trace, deriver.prover.solver, random, [needs])
        if model is not None:
            instance = instantiate(rule.name, trace, model)
            if is_defined(instance.before, instance.inputs, llvm):
                yield instance
                found += 1
                if found == count:
                    return


def _has_tiles(trace: Trace, tiles: Sequence[int | None]) -> Term:
    claims = []
    for each in trace.applications:
        if each.is_matched and "tiles" in each.fields:
            sizes = [tile._size for tile in each.fields["tiles"]]
            claims.append(t.truth(len(sizes) == len(tiles)))
            claims += [
                ~size.constant if tile is None else size.is_static(tile) for size, tile in zip(sizes, tiles)
            ]
    return t.all_of(claims)


def varied_model(trace: Trace, solver: Solver, random: Random, needs: Sequence[Term] = ()) -> Model | None:
    """A model of the match and of `needs`, as near to random flags and small random sizes as they allow."""
    problem = Problem(trace.premises, Log(), (), ())
    search = finder(problem, solver, [*problem.facts, *needs], numbers(trace))
    model = search.find()
    if model is None:
        return None
    share_static = random.choice((0.0, 0.5, 0.5, 1.0))
    flags = [flag if random.random() < share_static else ~flag for flag in static_flags(trace)]
    values = [t.eq(number, random.randint(1, _LARGEST_WISHED)) for number in numbers(trace)]
    random.shuffle(flags)
    random.shuffle(values)
    small = [number <= _LARGEST_WISHED**3 for number in numbers(trace)]
    wishes = [is_ordinary(trace), *small, *plain_operands(trace), *flags, *values, *readable_scalars(trace)]
    return search.grant(model, [], wishes)
