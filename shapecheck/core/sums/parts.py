"""A fold, or a nest or a chain of folds, laid out flat as a list of parts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Fold
from shapecheck.symbolic.node import TooMuchWork
from shapecheck.symbolic.terms import Term

_MAX_PARTS_IN_BRANCHES = 1024


@dataclass(frozen=True)
class Part:
    """One term of a sum, or one step of a fold, for each point of a domain."""

    terms: tuple[Term, ...]
    """The term of a sum. Of another fold, what each accumulator holds after the step."""
    order: tuple[Term, ...] = field(default=(t.ZERO,), compare=False)
    """When a point is visited, to be compared like words in a dictionary. It starts with a constant."""
    counters: tuple[Term, ...] = ()
    domain: Term = t.TRUE
    unrounded: Term | None = None
    """Where the term is a product that is added before it is rounded, what is really added."""

    @property
    def is_fused(self) -> bool:
        return self.unrounded is not None


def followed_by(first: Sequence[Part], then: Sequence[Part], fold: Fold | None = None) -> list[Part]:
    """With a fold, `then` is repeated for each of its points."""
    turn = t.integer(max((part.order[0].data + 1 for part in first), default=0))
    counters, domain = (fold.counters, fold.domain) if fold else ((), t.TRUE)
    later = (
        replace(
            part,
            order=(turn, *counters, *part.order),
            counters=(*counters, *part.counters),
            domain=domain & part.domain,
        )
        for part in then
    )
    return [*first, *later]


def either(condition: Term, then: Sequence[Part], otherwise: Sequence[Part]) -> list[Part]:
    """What both branches start with is listed once."""
    shared = 0
    for one, other in zip(then, otherwise):
        if one != other or one.order != other.order:
            break
        shared += 1
    # Branches that share nothing double the list at each choice.
    if len(then) + len(otherwise) - 2 * shared > _MAX_PARTS_IN_BRANCHES:
        raise TooMuchWork("a sum has too many cases to be lined up")
    return [
        *then[:shared],
        *(replace(part, domain=part.domain & condition) for part in then[shared:]),
        *(replace(part, domain=part.domain & ~condition) for part in otherwise[shared:]),
    ]


def precedes(one: Sequence[Term], other: Sequence[Term]) -> Term:
    """Neither precedes the other if one is the start of the other."""
    is_earlier = t.FALSE
    for mine, theirs in reversed(list(zip(one, other))):
        is_earlier = (mine < theirs) | (t.eq(mine, theirs) & is_earlier)
    return is_earlier


def guard_of(element: Term) -> tuple[Term, Term]:
    """`c` and `x` such that the element is `x` where `c` holds, and unspecified elsewhere."""
    if element.specified is not None and t.UNSPECIFIED in element.args:
        condition, then, otherwise = element.args
        return (condition, then) if otherwise is t.UNSPECIFIED else (~condition, otherwise)
    return t.TRUE, element
