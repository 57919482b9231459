"""The outermost sums and folds of an element."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

from msgspec import Struct

from shapecheck.core.sums.summands import Flattener, Summands, combiners_of, guarded
from shapecheck.smt.prover import Facts
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Folded, has_folds, is_fold
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.terms import Term


class Root(Struct, frozen=True, eq=False):
    element: Term
    path: Term
    """Where the whole depends on it."""
    origins: tuple[str, ...]
    """The ops of its folds. A sum that is written out term by term has none."""
    combiner: Function | None = None
    summands: Summands | None = None
    """None for a fold that is not a sum."""

    @property
    def lone_term(self) -> Term | None:
        """Of a sum of one term and constants. The other program may hold that term in its place."""
        parts = (
            [part for part in self.summands.parts if part.terms[0].number is None] if self.summands else []
        )
        if len(parts) != 1:
            return None
        # not mutated: it only chooses roots, and each match of two is proved
        return parts[0].terms[0] if not parts[0].counters else None


class Roots:
    """Which are chosen decides only what can be proved, never whether a proof is right."""

    def __init__(self, whole: Term, facts: Facts, new_name: Callable[[], str], in_after: bool) -> None:
        self._whole = whole
        self._flattener = cache(lambda combiner: Flattener(combiner, facts, new_name, in_after))
        self._folds = list(self._outermost(self._as_fold))

    def against(self, other: Roots) -> list[Root]:
        """With the sums that are written out, where the other element has a fold of the same function."""
        wanted = {root.combiner for root in other._folds}
        folds = {root.element for root in self._folds}
        lone = {root.lone_term: root.combiner for root in other._folds if root.element not in folds}

        def as_chain(term: Term, path: Term) -> Root | None:
            element = guarded(term)
            if element in folds or is_fold(term):
                return Root(term, t.FALSE, ())
            combiner = next((each for each in combiners_of(term) if each in wanted), lone.get(element))
            if combiner is None:
                return None
            return Root(element, path, (), combiner, self._flattener(combiner)(element))

        chains = [root for root in self._outermost(as_chain) if root.summands]
        return [*self._folds, *chains]

    def _as_fold(self, term: Term, path: Term) -> Root | None:
        element = guarded(term)
        for combiner in combiners_of(element) if has_folds([element]) else ():
            summands = self._flattener(combiner)(element)
            if summands.origins:
                return Root(element, path, summands.origins, combiner, summands)
        return Root(element, path, (Folded.of(term).definition.fold.origin,)) if is_fold(term) else None

    def _outermost(self, as_root: Callable[[Term, Term], Root | None]) -> Iterator[Root]:
        paths = {self._whole: [t.TRUE]}
        for term in reversed(postorder([self._whole])):
            # That an element is specified follows from the lemma on the element itself.
            if term not in paths or (term.boolean and is_fold(term)):
                continue
            path = t.any_of(paths[term])
            root = None if term.boolean else as_root(term, path)
            if root is not None:
                yield root
                continue
            conditions = [t.TRUE] * len(term.args)
            if term.kind is Kind.ITE and t.UNSPECIFIED not in term.args and not has_folds(term.args[:1]):
                conditions[1:] = term.args[0], ~term.args[0]
            for arg, condition in zip(term.args, conditions):
                paths.setdefault(arg, []).append(path & condition)
