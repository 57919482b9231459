"""What numbers the axes of a rule: its ranks and other counts, and its permutations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from shapecheck.smt.model import Model
from shapecheck.smt.solver import QUICK_BUDGET, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.owned import Extent
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.rewriting import BINDERS
from shapecheck.symbolic.terms import Term

SOME_AXIS = t.AXIS
"""The arbitrary axis at which a claim is proved. No binder is left in a query, and no premise may name it."""


@lru_cache(maxsize=4096)
def bijection_range(image: Term, rank: Term) -> Term:
    (axis,) = image.args
    return t.ite(t.within(axis, rank), t.within(image, rank), t.eq(image, axis))


def gives_axes(function: Function) -> bool:
    return bool(function.inverse or function.undone_by or isinstance(function.definition, Extent))


class Frame:
    def __init__(self, solver: Solver, bijections: Mapping[str, Term], counts: Iterable[Term]) -> None:
        """Each bijection, by name, permutes the axes below some rank and leaves all other numbers alone."""
        self.bijections = dict(bijections)
        self.counts = tuple(counts)
        self._query = solver.query((), linearize=True, hints=False)
        self._models: dict[tuple[Term, ...], list[Model]] = {}
        """Of some facts. A few of them break nearly every claim that does not follow."""
        self._is_structural: dict[Term, bool] = dict.fromkeys([SOME_AXIS, *self.counts], True)

    def is_structural(self, term: Term) -> bool:
        """Whether it speaks of axes and counts alone."""
        known = self._is_structural
        if term not in known:
            for node in postorder([term], known.__contains__):
                is_data = node.kind in (Kind.VARIABLE, *BINDERS) or (
                    node.kind is Kind.CALL and not gives_axes(node.data)
                )
                known[node] = not is_data and all(known[arg] for arg in node.args)
        return known[term]

    def follows(self, facts: Sequence[Term], claim: Term) -> bool:
        models = self._models.setdefault(tuple(facts), [])
        # not mutated: it only saves time
        if not all(each.holds(claim) for each in models):
            return False
        answer = self._query.check([*facts, ~claim], QUICK_BUDGET)
        if answer == "sat":
            models.append(self._query.model())
        return answer == "unsat"

    def rank_of(self, image: Term) -> Term | None:
        if image.kind is not Kind.CALL or not image.data.inverse:
            return None
        return self.bijections[image.data.name if image.data.name in self.bijections else image.data.inverse]

    def ranges(self, formulas: Iterable[Term], seen: set[Term]) -> Iterator[Term]:
        """The same, for the solver, of each permutation in the formulas. Skips and extends `seen`."""
        for image in postorder(formulas, seen.__contains__):
            seen.add(image)
            if (rank := self.rank_of(image)) is not None:
                yield bijection_range(image, rank)
