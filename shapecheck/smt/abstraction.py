"""Gives names to all that quantifies over axes, which leaves formulas that a solver can take."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from shapecheck.smt.axes import AxisFacts
from shapecheck.smt.instantiation import Universal
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups import owned
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.rewriting import BINDERS, mentions, rebuild, rewrite, substitute
from shapecheck.symbolic.terms import Term


class Names:
    """A claim on every axis becomes a Boolean, and a read at a whole index a variable.

    A name means the same wherever it is used, so all cases of a rule share them.
    """

    def __init__(self) -> None:
        self.universals: dict[Term, Universal] = {}
        """By their selectors."""
        self._selectors: dict[Term, Term] = {}
        self._reads: dict[Term, Term] = {}
        self._functions: dict[Term, Function] = {}
        self._done: dict[Term, Term] = {}
        self._inside: dict[Term, list[Universal]] = {}

    def __call__(self, term: Term) -> Term:
        return rewrite(term, self._named, self._done)

    def _named(self, term: Term) -> Term:
        if term.kind is Kind.FORALL:
            return self._selector(term)
        if term.kind is Kind.CALL and term.args and term.args[0].kind is Kind.VECTOR:
            return self._reads.setdefault(term, t.variable(f"{term.data.name} read {len(self._reads)}"))
        return term

    def _selector(self, claim: Term) -> Term:
        if claim not in self._selectors:
            number, (length, body) = len(self._selectors), claim.args
            selector = self._selectors[claim] = t.variable(f"holds on every axis {number}", boolean=True)
            # If a claim on pairs fails, this is the second axis of a pair at which it does.
            other = t.variable(f"other axis {number}") if mentions(body, [t.OTHER_AXIS]) else None
            body = body if other is None else substitute(body, {t.OTHER_AXIS: other})
            self.universals[selector] = Universal(selector, length, body, other)
        return self._selectors[claim]

    def of_groups(self, call: Term) -> Term:
        """The same as a call on its last argument alone, which is a group or an axis."""
        definition = t.call(call.data, *call.args[:-1], t.ZERO)
        if definition not in self._functions:
            self._functions[definition] = owned.named(f"{call.data.name} {len(self._functions)}", definition)
        return t.call(self._functions[definition], call.args[-1])

    def congruences(self, formula: Term) -> Iterator[Term]:
        """That two reads in it are equal if their indices are."""
        mentioned = set(postorder([formula]))
        reads = [(read, name) for read, name in self._reads.items() if name in mentioned]
        for (first, name), (second, second_name) in combinations(reads, 2):
            if first.data == second.data:
                (length, item), (first_length, first_item) = second.args[0].args, first.args[0].args
                same = self._named(t.forall(length, t.eq(item, first_item))) & t.eq(length, first_length)
                yield t.implies(same, t.eq(name, second_name))

    def named_in(self, formula: Term) -> list[Universal]:
        """Without those that are only inside one of them."""
        if formula not in self._inside:
            self._inside[formula] = list(filter(None, map(self.universals.get, postorder([formula]))))
        return self._inside[formula]

    def universals_in(self, formulas: Iterable[Term]) -> list[Universal]:
        found: dict[Universal, None] = {}
        left: Sequence[Term] = list(formulas)
        while left:
            inside = [each for formula in left for each in self.named_in(formula)]
            left = [each.body for each in inside if each not in found]
            found.update(dict.fromkeys(inside))
        return list(found)


class Tidying:
    """Simplifies what each binder says of its axis, and names each call on groups."""

    def __init__(self, names: Names, axes: AxisFacts) -> None:
        self._names = names
        self.axes = axes
        self._done: dict[Term, Term] = {}

    def __call__(self, term: Term) -> Term:
        return rewrite(term, self._tidied, self._done)

    def _tidied(self, term: Term) -> Term:
        if term.kind is Kind.CALL and term.data in owned.FUNCTIONS:
            return self._names.of_groups(term)
        if term.kind is Kind.FORALL and self.axes.simplify(term.args[0] > 0, ()) is t.FALSE:
            return t.TRUE
        if term.kind in BINDERS and term not in self._done:
            length, body = term.args
            tidy = rebuild(term, [length, self.axes.simplify_branches(body, (t.within(t.AXIS, length),))])
            # More may be known later, but a claim must keep its form to be recognised.
            self._done[term] = self._done[tidy] = tidy
        return self._done.get(term, term)
