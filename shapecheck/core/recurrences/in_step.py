"""Induction on two loops that run in step: if they hold the same before an iteration, they do after it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import islice, product

from msgspec import structs

from shapecheck.core.conditions import Log
from shapecheck.core.loop_summary import Carried, Iteration
from shapecheck.core.recurrences.record import OpaqueLoop, Partners
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import in_bounds, shape_of

_MAX_PAIRINGS = 6

Evaluate = Callable[[Sequence[str]], Iteration | None]
"""The body of a loop, given a stem for the name of each value that it carries."""


def runs_in_step(
    old: OpaqueLoop, new: OpaqueLoop, alike: Sequence[Sequence[int]], evaluate: Evaluate
) -> Partners | None:
    """Like loops at like depths have the same counter, so the two bodies are of the same iteration."""
    scope = new.scope
    if not scope.run.oracle.proves(scope.facts, t.eq(old.body.running, new.body.running)):
        return None
    choices = [
        [
            *sorted((each for each in own if _starts_alike(old, new, each, n)), key=lambda each: each != n),
            None,
        ]
        for n, own in enumerate(alike)
    ]
    pairings = sorted(islice(product(*choices), _MAX_PAIRINGS**3), key=_unlikeliness)
    for partners in pairings[:_MAX_PAIRINGS]:
        if all(each is None for each in partners):
            break
        stems = [f"spare{n}" if each is None else f"carried{each}" for n, each in enumerate(partners)]
        body = new.body if list(partners) == list(range(len(partners))) else evaluate(stems)
        if body is not None and _keeps_step(old, new, body, partners):
            return partners
    return None


def _unlikeliness(partners: Partners) -> int:
    return len(partners) - len(set(partners) - {None})


def _starts_alike(old: OpaqueLoop, new: OpaqueLoop, partner: int, number: int) -> bool:
    one, other = old.body.carried[partner], new.body.carried[number]
    facts = [*new.scope.facts, _is_inside(other)]
    return new.scope.run.proves_refinement(facts, one.init.at(other.place), other.init.at(other.place))


def _is_inside(carried: Carried) -> t.Term:
    return in_bounds(carried.place, shape_of(carried.init))


def _keeps_step(old: OpaqueLoop, new: OpaqueLoop, body: Iteration, partners: Partners) -> bool:
    run = new.scope.run
    passed_on = {each.holds for each in new.body.scope.log.defined if each not in new.hidden}
    facts = [*structs.replace(body.scope, log=Log()).facts, *(each.holds for each in old.hidden)]
    for condition in body.scope.log.defined:
        if condition.holds not in passed_on and not run.oracle.proves(facts, condition.holds):
            return False
        if not condition.may_take_liberties:
            facts.append(condition.holds)
    return all(
        run.proves_refinement([*facts, _is_inside(body.carried[n])], old.body.step(partner), body.step(n))
        for n, partner in enumerate(partners)
        if partner is not None
    )
