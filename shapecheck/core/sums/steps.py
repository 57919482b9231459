"""Takes a fold of any kind apart into the steps that it takes, in their order."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec import Struct

from shapecheck.core.sums.parts import Part, either, followed_by
from shapecheck.core.sums.settling import follows
from shapecheck.smt.prover import Facts
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Folded, is_fold
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import mentions, variables_in
from shapecheck.symbolic.tensors import where_specified
from shapecheck.symbolic.terms import Term


class Steps(Struct, frozen=True):
    start: tuple[Term, ...]
    parts: list[Part]
    origins: tuple[str, ...] = ()


def _are_same(facts: Facts, ones: Sequence[Term], others: Sequence[Term]) -> bool:
    if [*map(where_specified, ones)] != [*map(where_specified, others)]:
        return False
    return follows(facts, t.all_of(map(t.eq, map(t.specified, ones), map(t.specified, others))))


def _call_behind(element: Term) -> Folded | None:
    value = where_specified(element)
    return Folded.of(value) if is_fold(value) else None


def companions(facts: Facts, element: Term) -> tuple[list[Term], int]:
    """All the results of the fold that gives the element, and its place among them."""
    call = _call_behind(element)
    if call and _are_same(facts, [call.results[call.number]], [element]):
        return call.results, call.number
    return [element], 0


class Unchainer:
    """Every step is given as what it makes of `held`, whichever fold of a nest or a chain takes it."""

    def __init__(self, facts: Facts, held: Sequence[Term], new_name: Callable[[], str]) -> None:
        self._facts = facts
        self._held = tuple(held)
        self._variables = variables_in(held)
        self._new_name = new_name
        self._done: dict[tuple[Term, ...], Steps] = {}

    def __call__(self, elements: Sequence[Term]) -> Steps:
        key = tuple(elements)
        if key not in self._done:
            self._done[key] = self._fold(key) or self._choice(key) or Steps(key, [])
        return self._done[key]

    def _fold(self, elements: tuple[Term, ...]) -> Steps | None:
        call = _call_behind(elements[0])
        if call is None or not _are_same(self._facts, call.results, elements):
            return None
        fold = call.opened(self._new_name())
        # What an outer fold held when this one began is not what this one holds.
        if mentions(fold.terms, self._variables):
            return None
        stepped = fold.steps_from(self._held)
        earlier, body = self(call.inits), self(stepped)
        repeated = body.parts if body.start == self._held else [Part(stepped)]
        origins = (fold.origin, *earlier.origins, *body.origins)
        return Steps(earlier.start, followed_by(earlier.parts, repeated, fold), origins)

    def _choice(self, elements: tuple[Term, ...]) -> Steps | None:
        if any(each.kind is not Kind.ITE or each.args[0] is not elements[0].args[0] for each in elements):
            return None
        condition = elements[0].args[0]
        then, otherwise = (self([each.args[branch] for each in elements]) for branch in (1, 2))
        # Which steps are taken is settled beforehand, so it cannot depend on what is held.
        if then.start != otherwise.start or mentions(condition, self._variables):
            return None
        parts = either(condition, then.parts, otherwise.parts)
        return Steps(then.start, parts, (*then.origins, *otherwise.origins))
