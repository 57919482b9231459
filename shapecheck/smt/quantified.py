"""Proves goals that quantify over the axes of tensors of unknown rank.

Each "for every axis" becomes a Boolean, and each read at a whole index a variable. A model of that
skeleton says which of the quantified claims fail. If one of them cannot fail at any axis while the
others hold there, the skeleton learns so. The goal is proved when the skeleton has no model left.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from shapecheck.smt.abstraction import Names, Tidying
from shapecheck.smt.axes import AxisFacts
from shapecheck.smt.instantiation import Universal, accesses
from shapecheck.smt.lemma_search import LemmaSearch, Role, Situation
from shapecheck.smt.one_axis import AXIS_BUDGET
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.grouped import Theorem
from shapecheck.symbolic.rewriting import conjuncts
from shapecheck.symbolic.terms import Term

_MAX_LEMMAS = 200


@dataclass
class Memory:
    """What the cases of one rule share."""

    names: Names = field(default_factory=Names)
    lemmas: list[tuple[frozenset[object], Term]] = field(default_factory=list)
    """Each with the permutations and the facts on counts that it takes for granted."""


class QuantifiedProver:
    def __init__(
        self,
        solver: Solver,
        bijections: Mapping[str, Term],
        counts: Iterable[Term],
        memory: Memory | None = None,
        of_verifier: Iterable[Term] = (),
    ) -> None:
        """`of_verifier` says which facts and goals are the static verifier's. They are tried last."""
        self._axes = AxisFacts(solver, bijections, counts)
        self._search = LemmaSearch(solver, self._axes, bijections)
        self._skeleton = solver.query((), linearize=True)
        self._memory = memory or Memory()
        self._names = self._memory.names
        self._of_verifier = set(conjuncts(of_verifier))
        self._granted: set[object] = set(bijections.items())
        self._premises: dict[Term, None] = {}
        self._ranged: set[Term] = set()
        self._theorems: dict[Theorem, None] = {}
        self._unseen: list[Term] = []
        self.tidy = Tidying(self._names, self._axes)
        self.theorems_for: Callable[[Sequence[Term]], Iterable[Theorem]] = lambda formulas: ()
        """Is given each fact and goal once, tidied, and guesses which theorems may help."""

    def assume(self, facts: Iterable[Term]) -> None:
        listed = conjuncts(facts)
        # These first, since they simplify the others.
        self._assume(filter(self._axes.is_structural, listed))
        self._assume(map(self._abstract, listed))

    def prove(self, goal: Term) -> bool:
        """False means only that no proof was found. What is proved is assumed from then on."""
        for part in conjuncts(map(self._abstract, conjuncts([goal]))):
            if part not in self._premises and not self._prove(part):
                return False
            self._assume([part])
        return True

    def are_equal(self, one: Term, other: Term) -> bool:
        """Of ranks and counts."""
        return one is other or self._skeleton.check([~t.eq(one, other)], AXIS_BUDGET) == "unsat"

    def admits_an_axis(self, rank: Term) -> bool:
        """False if the premises plainly leave no axis below the rank."""
        if self._skeleton.check([rank > 0], AXIS_BUDGET) != "sat":
            return False
        held = [each for each in self._names.universals.values() if each.selector in self._premises]
        return self._search.admits_an_axis(rank, Situation(held, {}, list(self._premises)))

    def _abstract(self, term: Term) -> Term:
        self._unseen.append(self.tidy(term))
        named = self._names(self._unseen[-1])
        if term in self._of_verifier:
            self._search.of_verifier.add(named)
        return named

    def _assume(self, facts: Iterable[Term]) -> None:
        for fact in conjuncts(facts):
            if fact not in self._premises:
                self._premises[fact] = None
                self._tell_skeleton(fact)
                if self._axes.is_structural(fact) and self._axes.assume(fact):
                    self._granted.add(fact)

    def _tell_skeleton(self, formula: Term) -> None:
        self._skeleton.add([formula, *self._axes.ranges([formula], self._ranged)])

    def _learn_theorems(self) -> None:
        formulas, self._unseen = self._unseen, []
        for theorem in self.theorems_for(formulas):
            named = theorem.mapped(lambda term: self._names(self.tidy(term)))
            self._theorems[named] = None
            self._tell_skeleton(t.implies(t.all_of(named.hypotheses), named.conclusion))
            self._search.has_theorems = True
            if named.conclusion in self._names.universals:
                self._names.universals[named.conclusion].is_theorem = True

    def _prove(self, goal: Term) -> bool:
        denial = t.all_of([~goal, *self._names.congruences(goal)])
        self._skeleton.add(self._axes.ranges([denial], self._ranged))
        self._skeleton.add(lemma for granted, lemma in self._memory.lemmas if granted <= self._granted)
        if self._skeleton.check([denial], AXIS_BUDGET) == "unsat":
            return True
        self._learn_theorems()
        roles = self._roles(denial)
        for each, axis in product(roles, self._named_axes(roles)):
            self._tell_skeleton(t.implies(each.selector & t.within(axis, each.length), each.at(axis)))
        for _ in range(_MAX_LEMMAS):
            answer = self._skeleton.check([denial], AXIS_BUDGET)
            if answer != "sat":
                return answer == "unsat"
            lemma = self._search.lemma(self._situation(denial, roles))
            if lemma is None:
                return False
            self._memory.lemmas.append((frozenset(self._granted), lemma))
            self._tell_skeleton(lemma)
        return False

    def _roles(self, denial: Term) -> dict[Universal, Role]:
        """The claims that may matter, with those of the goal first."""
        of_theorems = (part for each in self._theorems for part in (*each.hypotheses, each.conclusion))
        roles: dict[Universal, Role] = {}
        for role, formulas in (
            (Role.GOAL, [denial]),
            (Role.OTHER, self._premises),
            (Role.HYPOTHESIS, of_theorems),
        ):
            for each in self._names.universals_in(formulas):
                roles.setdefault(each, role)
        return roles

    def _named_axes(self, claims: Iterable[Universal]) -> list[Term]:
        """Those that are singled out, as a concat's is. A claim may fail there and at no other axis."""
        read = accesses([each.body for each in claims], set())
        return list(dict.fromkeys(axis for _, axis in read if axis in self._axes.counts))

    def _situation(self, denial: Term, roles: Mapping[Universal, Role]) -> Situation:
        """After the skeleton has found a model."""
        if self._theorems:
            self._hold_little(denial, roles)
        model, premises = self._skeleton.model(), self._premises
        held = [each for each in roles if each.selector in premises or model.holds(each.selector)]
        failed = {each: role for each, role in roles.items() if each not in held}
        conclusions = dict.fromkeys(each.conclusion for each in self._theorems)
        proved = [each for each in conclusions if each in premises or model.holds(each)]
        wanted = {
            hypothesis
            for each in self._theorems
            if each.conclusion not in proved and not each.is_incidental
            for hypothesis in each.hypotheses
        }
        said = [each.selector for each in held]
        said += (~each.selector for each, role in failed.items() if role is not Role.HYPOTHESIS)
        said += filter(
            model.holds, (each.at(axis) for each, axis in product(failed, self._named_axes(roles)))
        )
        targets = {
            each: Role.HYPOTHESIS if each.selector in wanted and role is not Role.GOAL else role
            for each, role in failed.items()
            if each.selector in wanted or role is not Role.HYPOTHESIS
        }
        optional = [each for each in [*said, denial] if each not in premises and each not in conclusions]
        return Situation(held, targets, list(dict.fromkeys([*said, *premises, *proved, denial])), optional)

    def _hold_little(self, denial: Term, claims: Iterable[Universal]) -> None:
        """Finds a model in which no hypothesis holds by chance. A lemma that used it would be wasted."""
        free = [each for each in claims if each.selector not in self._premises]
        while self._skeleton.check([denial, *(~each.selector for each in free)], AXIS_BUDGET) == "unsat":
            core = self._skeleton.core([~each.selector for each in free])
            free.remove(
                max((each for each in free if ~each.selector in core), key=lambda each: each.is_theorem)
            )
