"""Decides small linear queries by cases and elimination, in less time than it takes to load Z3."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Literal

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.lemmas import definition
from shapecheck.symbolic.node import Kind, TooMuchWork
from shapecheck.symbolic.rewriting import conjuncts, rewrite, subterms
from shapecheck.symbolic.terms import Term

Answer = Literal["sat", "unsat", "unknown"]
_Sides = tuple[dict[Term, int], dict[Term, int]]
"""The lower and the upper bounds on one unknown, each with the weight that it has there."""

_BUDGET = 2000
"""In terms visited. It lasts a few milliseconds."""
_NO_LITERAL = (Kind.ITE, Kind.MIN, Kind.ZERO, Kind.AND, Kind.OR, Kind.TRUTH)
_LEFT_TO_Z3 = (Kind.GROUP, Kind.FORALL, Kind.VECTOR)


class EasySolver:
    """Has one budget for all its queries, so a long proof loses little by trying it first."""

    def __init__(self) -> None:
        self._work_left = _BUDGET

    def answer(self, formulas: Sequence[Term]) -> Answer:
        """The last formula is split first, so it should be the denial of the goal."""
        if self._work_left < 0 or any(each.nonlinear for each in formulas):
            return "unknown"
        try:
            terms = self._visit(formulas)
            if any(each.kind in _LEFT_TO_Z3 for each in terms):
                return "unknown"
            case = _forced(conjuncts(formulas), _literals(terms))
            answer = self._by_cases(formulas[::-1], case, frozenset())
        except TooMuchWork:
            return "unknown"
        # Z3 may make more of a definition than is made here.
        is_doubtful = answer == "sat" and any(definition(each) is not t.TRUE for each in terms)
        return "unknown" if is_doubtful else answer

    def _spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooMuchWork

    def _visit(self, formulas: Sequence[Term]) -> list[Term]:
        terms = subterms(formulas)
        self._spend(len(terms))
        return terms

    def _by_cases(self, formulas: Sequence[Term], case: dict[Term, Term], used: frozenset[Term]) -> Answer:
        """`case` gives some literals a truth value. `used` are the lemmas that it has been given."""
        done = dict(case)
        rest = conjuncts([rewrite(each, lambda term: _in_case(term, case), done) for each in formulas])
        if t.FALSE in rest:
            return "unsat"
        literals = _literals(self._visit(rest))
        if forced := _forced(rest, literals):
            return self._by_cases(rest, case | forced, used)
        holding = [literal for literal, truth in case.items() if truth is t.TRUE]
        answer = self._by_elimination([each for each in holding if each.kind is Kind.NONNEGATIVE])
        if answer == "unsat":
            return answer
        if rest and not literals:  # A call was folded, to a term that is not yet spelled with inequalities.
            return self._by_cases(rest, case, used)
        if rest:
            literal = next(iter(literals))
            answer = self._by_cases(rest, case | _holding([literal]), used)
            return self._by_cases(rest, case | _holding([~literal]), used) if answer == "unsat" else answer
        lemmas = [each for each in self._lemmas(self._visit(holding)) if each not in used]
        return self._by_cases(lemmas, case, used.union(lemmas)) if lemmas else answer

    def _lemmas(self, terms: Sequence[Term]) -> Iterator[Term]:
        """Elimination takes a quotient or a call for a variable. These say what it is."""
        calls = defaultdict(list)
        for term in terms:
            if term.kind is Kind.DIV and (divisor := term.args[1].number):
                yield t.within(term.args[0] - term * divisor, divisor)
            elif term.kind is Kind.CALL:
                calls[term.data, len(term.args)].append(term)
                yield definition(term)
        for alike in calls.values():
            for one, other in combinations(alike, 2):
                self._spend(1 + len(one.args))
                yield t.implies(t.all_of(map(t.eq, one.args, other.args)), t.eq(one, other))

    def _by_elimination(self, bounds: Sequence[Term]) -> Answer:
        """Fourier and Motzkin's: each new bound is a sum of positive multiples of two old ones."""
        is_exact = True
        while bounds:
            self._spend(len(bounds))
            sides: dict[Term, _Sides] = defaultdict(lambda: ({}, {}))
            for bound in bounds:
                for weight, unknown in t.monomials(bound.args[0])[0]:
                    sides[unknown][weight < 0][bound] = abs(weight)
            lower, upper = min(sides.values(), key=_cost)
            is_exact = is_exact and _is_exact((lower, upper))
            self._spend(len(lower) * len(upper))
            kept = [each for each in bounds if each not in lower and each not in upper]
            for low, high in product(lower, upper):
                kept.append(t.linear([(upper[high], low.args[0]), (lower[low], high.args[0])]) >= 0)
            bounds = conjuncts(kept)
            if t.FALSE in bounds:
                return "unsat"
        return "sat" if is_exact else "unknown"


def _is_exact(sides: _Sides) -> bool:
    """Otherwise there may be room between two bounds, and yet no integer."""
    return max(sides[0].values(), default=1) == 1 or max(sides[1].values(), default=1) == 1


def _cost(sides: _Sides) -> tuple[bool, int]:
    return not _is_exact(sides), len(sides[0]) * len(sides[1])


def _in_case(term: Term, case: dict[Term, Term]) -> Term:
    """Also spells an equation or a minimum with inequalities."""
    if term.kind is Kind.ZERO:
        return _in_case(term.args[0] >= 0, case) & _in_case(term.args[0] <= 0, case)
    if term.kind is Kind.MIN:
        left, right = term.args
        return t.ite(_in_case(left <= right, case), left, right)
    return case.get(term, term)


def _literals(terms: Sequence[Term]) -> dict[Term, None]:
    """The inequalities and the Boolean unknowns, negated or not, that have no choice left in them."""
    compound: set[Term] = set()
    for term in terms:
        if term.kind in _NO_LITERAL or not compound.isdisjoint(term.args):
            compound.add(term)
    return dict.fromkeys(term for term in terms if term.boolean and term not in compound)


def _forced(formulas: Sequence[Term], literals: dict[Term, None]) -> dict[Term, Term]:
    return _holding([each for each in formulas if each in literals])


def _holding(literals: Sequence[Term]) -> dict[Term, Term]:
    return {each: truth for literal in literals for each, truth in ((literal, t.TRUE), (~literal, t.FALSE))}
