"""Undoes unrolling: the rows of a vector that were written one by one become one row at a symbolic position.

Left as a choice among the rows, every later question would be asked once for each.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from shapecheck.core.scope import Scope
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import reclosed
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import mentions, substitute
from shapecheck.symbolic.terms import Term

_FEWEST = 3
_POSITION = t.variable("position of a row")
"""No result mentions it, so one name serves, and the questions about it recur."""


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
    if (
        is_several  # not mutated: it only saves a query
        and scope.run.oracle.proves([known], t.any_of(each.condition for each in choices))
    ):
        choices, chosen = choices[:-1], choices[-1].element
    else:
        chosen = otherwise()
    for condition, element in reversed(choices):
        chosen = t.ite(condition, element, chosen)
    return chosen


def rerolled(scope: Scope, element: Term) -> Term:
    """For an element that a row of writes has left, each of them perhaps through a view."""
    choices, rest = [], element
    while rest.kind is Kind.ITE:
        condition, then, rest = rest.args
        choices += _within_view(condition, then, rest) or [Choice(condition, then)]
    if len(choices) < _FEWEST or len(shorter := _with_runs_joined(scope, choices)) == len(choices):
        return element
    return first_that_holds(scope, shorter, lambda: rest, t.TRUE)


def _within_view(covers: Term, element: Term, untouched: Term) -> list[Choice]:
    """The choices of an element where a view covers it. Empty unless the last leaves it untouched."""
    choices = []
    while element.kind is Kind.ITE and element is not untouched:
        condition, then, element = element.args
        if condition is covers:
            element = then
        else:
            choices.append(Choice(covers & condition, then))
    return choices if element is untouched else []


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
    guess = scope.run.guesser.pattern(choices[0], choices[1], _POSITION) if len(choices) > 1 else None
    if guess is None:
        return None
    pattern, solution = Choice(*guess[0]), guess[1]

    def at(where: Term) -> Choice:
        return Choice(*(substitute(term, {_POSITION: where}) for term in pattern))

    length = 0
    while length < len(choices) and _are_same(at(t.integer(length)), choices[length]):
        length += 1
    # not mutated: a shorter run is right too, but joining would never end
    if length < 2:
        return None
    if mentions(solution, [_POSITION]):
        return None
    if not scope.run.oracle.proves([pattern.condition], t.eq(_POSITION, solution)):
        return None
    found = at(solution)
    return Choice(t.within(solution, length) & found.condition, found.element), length


def _are_same(one: Choice, other: Choice) -> bool:
    return all(mine is theirs or reclosed(mine) is reclosed(theirs) for mine, theirs in zip(one, other))
