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
from shapecheck.smt.cases import AXIS_BUDGET, CaseQueries
from shapecheck.smt.frame import SOME_AXIS, Frame
from shapecheck.smt.instantiation import Universal
from shapecheck.smt.lemma_search import LemmaSearch
from shapecheck.smt.situation import Claims, Situation
from shapecheck.smt.solver import Answer, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.grouped import Theorem
from shapecheck.symbolic.rewriting import conjuncts
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import NeedsConcreteRank

_MAX_LEMMAS = 200


@dataclass
class Memory:
    """What the cases of one rule share."""

    names: Names = field(default_factory=Names)
    lemmas: list[tuple[frozenset[object], Term]] = field(default_factory=list)
    """Each with the permutations and the facts on counts that it takes for granted."""
    axes: dict[object, AxisFacts] = field(default_factory=dict)
    cases: CaseQueries = field(default_factory=CaseQueries)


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
        self._memory = memory or Memory()
        key = (tuple(bijections.items()), listed := tuple(counts))
        if key not in self._memory.axes:
            self._memory.axes[key] = AxisFacts(Frame(solver, bijections, listed))
        self._axes = self._memory.axes[key]
        self._search = LemmaSearch(solver, self._memory.cases, bijections)
        self._skeleton = solver.query((), linearize=True)
        self._names = self._memory.names
        self._of_verifier = set(conjuncts(of_verifier))
        self._given: set[Term] = set()
        self._premises: dict[Term, None] = {}
        self._assumed: dict[Term, None] = {}
        """The premises, less those that were proved."""
        self._ranged: set[Term] = set()
        self._theorems: dict[Theorem, None] = {}
        self._unseen: list[Term] = []
        self.tidy = Tidying(self._names, self._axes)
        self.theorems_for: Callable[[Sequence[Term]], Iterable[Theorem]] = lambda formulas: ()
        """Is given each fact and goal once, tidied, and guesses which theorems may help."""

    def assume(self, facts: Sequence[Term]) -> None:
        listed = conjuncts(each for each in facts if each not in self._given)
        self._given.update(facts)
        # These first, since they simplify the others.
        self._assume(filter(self._axes.is_structural, listed))
        self._assume(named := conjuncts(map(self._abstract, listed)))
        self._assumed.update(dict.fromkeys(named))

    def prove(self, goal: Term) -> bool:
        """False means only that no proof was found. What is proved is assumed from then on."""
        for part in conjuncts(map(self._abstract, conjuncts([goal]))):
            if part not in self._premises and not self._prove(part):
                return False
            self._assume([part])
            self._search.forget_queries()
        return True

    def are_equal(self, one: Term, other: Term) -> bool:
        """Of ranks and counts."""
        return one is other or self._skeleton.check([~t.eq(one, other)], AXIS_BUDGET) == "unsat"

    def admits_an_axis(self, rank: Term) -> bool:
        """False if what was assumed plainly leaves no axis below the rank."""
        if self._skeleton.check([rank > 0], AXIS_BUDGET) != "sat":
            return False
        assumed = list(self._assumed)
        held = list(filter(None, map(self._names.universals.get, assumed)))
        return self._search.admits_an_axis(rank, Situation(self._axes, held, {}, assumed))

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
                if self._axes.is_structural(fact):
                    self._axes, self.tidy.axes = self._axes.given(fact), self.tidy.axes.given(fact)
                elif claim := self._names.universals.get(fact):
                    # Not for tidying, where a goal would then no longer read as the facts before it do.
                    self._axes = self._axes.given_on_every_axis(claim.length, claim.body)

    def _tell_skeleton(self, formula: Term) -> None:
        self._skeleton.add([formula, *self._admitted(formula)])

    def _admitted(self, formula: Term) -> list[Term]:
        """Gives the ranges of its permutations. Each fact, theorem and goal passes here."""
        ranges = list(self._axes.frame.ranges([formula], self._ranged))
        # A lemma would take what is said of it for true of the axis at which a claim fails.
        if SOME_AXIS in self._ranged:
            raise NeedsConcreteRank("it states a condition on one axis without saying which")
        return ranges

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
        self._skeleton.add(self._admitted(denial))
        self._skeleton.add(lemma for granted, lemma in self._memory.lemmas if granted <= self._axes.granted)
        if self._skeleton.check([denial], AXIS_BUDGET) == "unsat":
            return True
        self._learn_theorems()
        claims = Claims(self._names, denial, self._premises, self._theorems, self._axes)
        for each, axis in product(claims.roles, claims.named_axes):
            self._tell_skeleton(t.implies(each.selector & t.within(axis, each.length), each.at(axis)))
        free = [each for each in claims.roles if self._theorems and each.selector not in self._premises]
        for _ in range(_MAX_LEMMAS):
            if (answer := self._check_holding_little(denial, free)) != "sat":
                return answer == "unsat"
            lemma = self._search.lemma(claims.situation(self._skeleton.model()))
            if lemma is None:
                return False
            self._memory.lemmas.append((self._axes.granted, lemma))
            self._tell_skeleton(lemma)
        return False

    def _check_holding_little(self, denial: Term, free: list[Universal]) -> Answer:
        """Prefers a model in which no hypothesis holds by chance. A lemma that used it would be wasted.

        Removes from `free` the claims that it must let hold.
        """
        while True:
            denied = [~each.selector for each in free]
            answer = self._skeleton.check([denial, *denied], AXIS_BUDGET)
            # not mutated: it only chooses among models
            core = self._skeleton.core(denied) if answer == "unsat" else []
            if not core:
                return answer
            blamed = (each for each in free if ~each.selector in core)
            free.remove(max(blamed, key=lambda each: each.is_theorem))
