"""Proves goals from facts, in pieces small enough to be quick and to recur.

Facts fall into groups that share no symbol, as a rule one per axis. Each part of a goal is put to
the solver with its own groups alone, which is sound because dropping facts never adds a proof.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from shapecheck.smt.equations import Substitution
from shapecheck.smt.solver import FULL_BUDGET, QUICK_BUDGET, Answer, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind, postorder
from shapecheck.symbolic.rewriting import conjuncts
from shapecheck.symbolic.simplifier import Simplifier
from shapecheck.symbolic.terms import Term

_Group = tuple[int, tuple[Term, ...]]
"""The symbols of some formulas, a bit for each, and the formulas."""


class Prover:
    def __init__(self, seconds: float, simplify: bool = True) -> None:
        self.solver = Solver(seconds)
        self.simplify = simplify
        self._bits: dict[object, int] = {}
        self._symbols: dict[Term, int] = {}
        self._answers: dict[tuple[frozenset[Term], bool], Answer] = {}

    def given(self, facts: Iterable[Term]) -> Facts:
        listed = list(facts)
        substitution = Substitution(listed if self.simplify else ())
        return Facts(self, substitution, ()).assume(*map(substitution, listed))

    @property
    def questions_asked(self) -> int:
        return len(self._answers)

    def symbols(self, term: Term) -> int:
        if not self.simplify:
            return 1
        known = self._symbols
        if term not in known:
            for node in postorder([term], known.__contains__):
                bits = 0
                if node.kind in (Kind.VARIABLE, Kind.CALL):
                    bits = 1 << self._bits.setdefault(node.data, len(self._bits))
                for arg in node.args:
                    bits |= known[arg]
                known[node] = bits
        return known[term]

    def answer(self, formulas: Sequence[Term], thorough: bool) -> Answer:
        """Unless `thorough`, `sat` may be wrong for nonlinear formulas. `unsat` never is."""
        key = (frozenset(formulas), thorough)
        if key not in self._answers:
            self._answers[key] = "sat" if self.has_plain_model(formulas) else self._solved(formulas, thorough)
        return self._answers[key]

    def _solved(self, formulas: Sequence[Term], thorough: bool) -> Answer:
        if self.simplify:
            answer = self.solver.answer(formulas, FULL_BUDGET if thorough else QUICK_BUDGET)
            is_open = answer != "unsat" and thorough and any(formula.nonlinear for formula in formulas)
            if not is_open or self.has_small_model(formulas):
                return answer
        return self.solver.query(formulas, hints=False).check()

    def has_plain_model(self, formulas: Sequence[Term]) -> bool:
        """A chance for search to show one without the solver. A mistake there costs only a proof."""
        return False

    def expect_hard_question(self) -> None:
        """A chance to look for a counterexample first, which may end the proof by raising."""

    def has_small_model(self, formulas: Sequence[Term]) -> bool:
        """Quick to find out, and it spares a hopeless attempt at a nonlinear proof."""
        if self.has_plain_model(formulas):
            return True
        return self.solver.small_query(formulas).check(budget=QUICK_BUDGET) == "sat"


class Facts:
    """What is known at one point of a proof. Immutable."""

    def __init__(self, prover: Prover, substitution: Substitution, groups: tuple[_Group, ...]) -> None:
        self.prover = prover
        self.substitute = substitution
        self._groups = groups

    def assume(self, *facts: Term) -> Facts:
        """The facts must have been through `substitute`, as must every term given to other methods."""
        groups = [(symbols, list(members)) for symbols, members in self._groups]
        self._distribute(groups, conjuncts(facts))
        return Facts(self.prover, self.substitute, tuple((bits, tuple(members)) for bits, members in groups))

    def _distribute(self, groups: list[tuple[int, list[Term]]], formulas: Iterable[Term]) -> None:
        for formula in formulas:
            symbols = self.prover.symbols(formula)
            touched = [index for index, (bits, _) in enumerate(groups) if bits & symbols]
            if not touched:
                groups.append((symbols, [formula]))
                continue
            members = groups[touched[0]][1]
            for index in reversed(touched[1:]):
                bits, others = groups.pop(index)
                symbols |= bits
                members += others
            members.append(formula)
            groups[touched[0]] = (groups[touched[0]][0] | symbols, members)

    def independent_parts(self, goal: Term) -> list[Term]:
        """Conjunctions that make up the goal and share no group of facts. What is known is left out."""
        groups: list[tuple[int, list[Term]]] = [(symbols, []) for symbols, _ in self._groups]
        self._distribute(groups, [part for part in conjuncts([goal]) if part not in self._known])
        return [t.all_of(members) for _, members in groups if members]

    @property
    def formulas(self) -> list[Term]:
        return [fact for _, members in self._groups for fact in members]

    @cached_property
    def _known(self) -> frozenset[Term]:
        return frozenset(self.formulas)

    @cached_property
    def simplified(self) -> Simplifier:
        return Simplifier(self.quickly_prove)

    def _with_related(self, formula: Term) -> list[Term]:
        symbols = self.prover.symbols(formula)
        return [*(fact for bits, members in self._groups if bits & symbols for fact in members), formula]

    def _answer(self, formula: Term, thorough: bool) -> Answer:
        return self.prover.answer(self._with_related(formula), thorough)

    def fails_at_a_glance(self, goal: Term) -> bool:
        return self.prover.has_plain_model(self._with_related(~goal))

    def plainly_fails(self, goal: Term) -> bool:
        return self.prover.has_small_model(self._with_related(~goal))

    def quickly_prove(self, goal: Term) -> bool:
        if goal.kind is Kind.TRUTH:
            return goal is t.TRUE
        denials = [self._with_related(~part) for part in self.independent_parts(goal)]
        # not mutated: it only saves time
        if len(denials) > 1 and any(map(self.prover.has_plain_model, denials)):
            return False
        return all(self.prover.answer(denial, False) == "unsat" for denial in denials)

    def prove(self, goal: Term) -> bool:
        """False means only that no proof was found."""
        for part in self.independent_parts(goal):
            if part.nonlinear and self.prover.simplify:
                if self._answer(~part, False) == "unsat":
                    continue
                if self.fails_at_a_glance(part):  # not mutated: it only saves time
                    return False
                part = self.simplified(part)
            if part is not t.TRUE and self._answer(~part, True) != "unsat":
                return False
        return True

    def are_contradictory(self) -> bool:
        return any(self.prover.answer(members, False) == "unsat" for _, members in self._groups)
