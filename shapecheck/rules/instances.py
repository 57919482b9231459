"""Varied concrete instances of a rule, for running on compilers and machines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from shapecheck import ir
from shapecheck.concrete.replay import is_defined
from shapecheck.core.conditions import Log
from shapecheck.core.problem import Problem
from shapecheck.options import DEFAULT_LLVM, Options
from shapecheck.rules.applying import Operands
from shapecheck.rules.choices import Chooser
from shapecheck.rules.declaration import Rule
from shapecheck.rules.derivation import Deriver
from shapecheck.rules.instantiation import Instance, instantiate
from shapecheck.rules.numbers import size_of
from shapecheck.rules.preferences import (
    matched_sizes,
    numbers,
    plain_operands,
    readable_scalars,
    static_flags,
)
from shapecheck.rules.proving import max_rank_of
from shapecheck.rules.trace import Trace
from shapecheck.smt.model import Model
from shapecheck.smt.prover import Prover
from shapecheck.smt.solver import QUICK_BUDGET, Query, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.terms import Term

__all__ = ["Instance", "instances", "nearest_model", "varied_model"]

_ATTEMPTS_PER_INSTANCE = 60
_BUDGET = QUICK_BUDGET // 4
_LARGEST = 256
_SIZES = (1, 1, 2, 2, 3, 4, 5)
_DISTANCES = (0, 0, 1, 1, 2, 3)
_STRIDES = (1, 1, 1, 2, 3)
_BACKWARD_STRIDES = (-1, -1, -2)


def instances(
    rule: Rule,
    *,
    count: int,
    seed: int,
    llvm: int = DEFAULT_LLVM,
    tiles: Sequence[int | None] | None = None,
    element: ir.ScalarType | str | None = None,
) -> Iterator[Instance]:
    """Up to `count` on which the rule fires. With `tiles`, each matched op that has tiles has those.

    A tile of None is given at run time.
    """
    random = Random(seed)
    deriver = Deriver(rule, Prover(Options.timeout), llvm, ir.ScalarType(str(element or ir.F32)))
    max_rank = max_rank_of(rule, Options())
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
            sizes = [size_of(tile) for tile in each.fields["tiles"]]
            claims.append(t.truth(len(sizes) == len(tiles)))
            claims += [
                ~size.constant if tile is None else size.is_static(tile) for size, tile in zip(sizes, tiles)
            ]
    return t.all_of(claims)


def varied_model(
    trace: Trace, solver: Solver, random: Random, needs: Sequence[Term] = (), odd: bool = False
) -> Model | None:
    """A model of the match and of `needs`, as near to random flags and small random numbers as they allow.

    With `odd`, it may also have what programs seldom do: empty tensors, backward strides, SSA constants.
    """
    facts = Problem(trace.premises, Log(), (), ()).facts
    box = t.all_of((number >= -_LARGEST) & (number <= _LARGEST) for number in numbers(trace))
    return nearest_model(solver.query([*facts, *needs, box], hints=False), [], _wishes(trace, random, odd))


def nearest_model(query: Query, needs: Sequence[Term], wishes: Sequence[Term]) -> Model | None:
    """Starts from all wishes, and gives up the last one of each conflict.

    While most numbers are fixed, products are linear and each answer is quick.
    """
    kept = [wish for wish in dict.fromkeys(wishes) if wish.kind is not Kind.TRUTH and wish not in needs]
    while (answer := query.check([*needs, *kept], _BUDGET)) == "unsat" and (conflict := query.core(kept)):
        kept.remove(conflict[-1])
    return query.model() if answer == "sat" else None


def _wishes(trace: Trace, random: Random, odd: bool) -> list[Term]:
    def seldom(share: float) -> bool:
        return odd and random.random() < share

    share_static = random.choice((0.0, 0.5, 0.5, 0.8, 1.0))
    flags = [flag if random.random() < share_static else ~flag for flag in static_flags(trace)]
    sizes, strides = [size.value for size in matched_sizes(trace)], _operands(trace, "strides")
    choices = dict.fromkeys(numbers(trace), _SIZES + (0,) * seldom(0.1))
    choices |= dict.fromkeys(_operands(trace, "offsets", "low", "high", "indices"), _DISTANCES)
    choices |= dict.fromkeys(strides, _STRIDES + _BACKWARD_STRIDES * seldom(0.4))
    values = {number: random.choice(options) for number, options in choices.items()}
    usual = [number > 0 for number in (*sizes, *strides) if values.get(number, 1) > 0]
    usual += [~t.eq(stride, 0) for stride in strides]
    modest = [number <= 2 * max(_SIZES) for number in numbers(trace)]
    exact = [t.eq(number, value) for number, value in values.items()]
    is_plain = not seldom(0.35)
    operands = [wish if is_plain or random.random() < 0.6 else ~wish for wish in plain_operands(trace)]
    random.shuffle(flags)
    random.shuffle(exact)
    return [*usual, *operands, *flags, *modest, *exact, *readable_scalars(trace)]


def _operands(trace: Trace, *names: str) -> list[Term]:
    """The values in these fields of the matched ops."""
    fields = [each.fields.get(name) for each in trace.applications if each.is_matched for name in names]
    lists = [field.indices if isinstance(field, Operands) else field for field in fields if field is not None]
    return [size_of(index).value for each in lists for index in each]
