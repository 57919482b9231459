"""Undoes unrolling: the rows of a vector that were written one by one become one row at a symbolic position.

Left as a choice among the rows, every later question would be asked once for each.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from shapecheck.core.scope import Scope
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import reclosed
from shapecheck.symbolic.rewriting import mentions, substitute
from shapecheck.symbolic.terms import Term


class Choice(NamedTuple):
    condition: Term
    element: Term


def first_that_holds(
    scope: Scope, choices: Sequence[Choice], otherwise: Callable[[], Term], known: Term
) -> Term:
    """The result means nothing unless `known` holds."""
    is_several = len(choices) > 1
    # One pass for each axis along which the writes were unrolled.
    while len(shorter := _with_runs_joined(scope, choices)) < len(choices):
        choices = shorter
    if is_several and scope.run.oracle.proves([known], t.any_of(each.condition for each in choices)):
        choices, chosen = choices[:-1], choices[-1].element
    else:
        chosen = otherwise()
    for condition, element in reversed(choices):
        chosen = t.ite(condition, element, chosen)
    return chosen


def _with_runs_joined(scope: Scope, choices: Sequence[Choice]) -> list[Choice]:
    joined = []
    while choices:
        run, length = _first_run(scope, choices) or (choices[0], 1)
        joined.append(run)
        choices = choices[length:]
    return joined


def _first_run(scope: Scope, choices: Sequence[Choice]) -> tuple[Choice, int] | None:
    """The first few choices as one, and their number.

    Each must be the guessed pattern at its own position, and the pattern's condition must allow just one.
    """
    position = t.variable(scope.run.name("position"))
    guess = scope.run.guesser.pattern(choices[0], choices[1], position) if len(choices) > 1 else None
    if guess is None:
        return None
    pattern, solution = Choice(*guess[0]), guess[1]

    def at(where: Term) -> Choice:
        return Choice(*(substitute(term, {position: where}) for term in pattern))

    length = 0
    while length < len(choices) and _are_same(at(t.integer(length)), choices[length]):
        length += 1
    if length < 2 or mentions(solution, [position]):
        return None
    if not scope.run.oracle.proves([pattern.condition], t.eq(position, solution)):
        return None
    found = at(solution)
    return Choice(t.within(solution, length) & found.condition, found.element), length


def _are_same(one: Choice, other: Choice) -> bool:
    return all(mine is theirs or reclosed(mine) is reclosed(theirs) for mine, theirs in zip(one, other))
