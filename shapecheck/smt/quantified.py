"""Proves goals that quantify over the axes of tensors of unknown rank, by quantifier-free queries.

Each "for every axis" becomes a Boolean, and each read at a whole index a variable. A model of that
skeleton says which of the quantified claims fail. If one of them cannot fail at any axis while the
others hold there, the skeleton learns so. The goal is proved when the skeleton has no model left.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from shapecheck.smt.axes import SOME_AXIS, AxisCase, AxisFacts
from shapecheck.smt.instantiation import Universal, accesses
from shapecheck.smt.one_axis import AXIS_BUDGET, AxisQuery
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.rewriting import conjuncts, rewrite
from shapecheck.symbolic.terms import Term

_MAX_LEMMAS = 200
_MAX_SPLITS = 6

# Counted in queries, not in seconds, so that the verdict does not depend on the machine.
_EFFORT = 1500
_EFFORT_OF_GIVING_UP = 250


@dataclass(frozen=True)
class _Stage:
    depth: int
    """How many steps away from the failure facts are instantiated."""
    linearize: bool = True


_STAGES = (_Stage(1), _Stage(2), _Stage(4), _Stage(2, linearize=False))


@dataclass
class _Search:
    """The state of the proof of one goal."""

    denial: Term
    held: Sequence[Universal] = ()
    literals: Sequence[Term] = ()
    """What the latest model of the skeleton says."""
    queries: dict[tuple[Term, AxisCase, bool], AxisQuery] = field(default_factory=dict)
    setbacks: dict[Universal, list[frozenset[Universal]]] = field(default_factory=dict)
    """For a claim, the sets of others from which it did not follow."""

    def prospects(self, target: Universal) -> tuple[bool, int]:
        """Lower is better."""
        earlier = self.setbacks.get(target, [])
        return any(each.issuperset(self.held) for each in earlier), len(earlier)


class QuantifiedProver:
    def __init__(self, solver: Solver, bijections: Mapping[str, Term], counts: Iterable[Term]) -> None:
        self._solver = solver
        self._effort_left = _EFFORT
        self._counts = frozenset(counts)
        self._axes = AxisFacts(solver, bijections, self._counts)
        self._skeleton = solver.query((), linearize=True)
        self._premises: dict[Term, None] = {}
        self._universals: dict[Term, Universal] = {}
        self._reads: dict[Function, list[tuple[Term, Term]]] = {}
        self._congruences: dict[tuple[Term, Term], Term] = {}
        self._abstracted: dict[Term, Term] = {}
        self._ranged: set[Term] = set()
        self._self_evident: set[Universal] = set()
        """These follow from the bounds of axes alone, so their instances would add nothing."""

    def assume(self, facts: Iterable[Term]) -> None:
        for fact in conjuncts(map(self._abstract, facts)):
            if fact not in self._premises:
                self._premises[fact] = None
                self._tell_skeleton(fact)
                if self._axes.is_structural(fact):
                    self._axes.assume(fact)

    def prove(self, goal: Term) -> bool:
        """False means only that no proof was found. What is proved is assumed from then on."""
        for part in conjuncts([self._abstract(goal)]):
            if part not in self._premises and not self._prove(part):
                return False
            self.assume([part])
        return True

    def _tell_skeleton(self, formula: Term) -> None:
        self._skeleton.add([formula, *self._axes.ranges([formula], self._ranged)])

    def _abstract(self, term: Term) -> Term:
        return rewrite(term, self._named, self._abstracted)

    def _named(self, term: Term) -> Term:
        if term.kind is Kind.FORALL:
            if term not in self._abstracted:
                selector = t.variable(f"holds on every axis {len(self._universals)}", boolean=True)
                self._universals[selector] = Universal(selector, term.args[0], term.args[1])
                self._abstracted[term] = selector
            return self._abstracted[term]
        if term.kind is Kind.CALL and term.args and term.args[0].kind is Kind.VECTOR:
            earlier = self._reads.setdefault(term.data, [])
            element, index = t.variable(f"{term.data.name} read {len(earlier)}"), term.args[0]
            for other, other_index in earlier:
                same = t.forall(index.args[0], t.eq(index.args[1], other_index.args[1]))
                same = self._named(same) & t.eq(index.args[0], other_index.args[0])
                self._congruences[element, other] = t.implies(same, t.eq(element, other))
            earlier.append((element, index))
            return element
        return term

    def admits_an_axis(self, rank: Term) -> bool:
        """False if the premises plainly leave no axis below the rank."""
        search = _Search(rank > 0)
        if self._skeleton.check([search.denial], AXIS_BUDGET) != "sat":
            return False
        held = [each for each in self._universals.values() if each.selector in self._premises]
        search.held, search.literals = held, [search.denial]
        return self._conflict(search, t.TRUE, (t.within(SOME_AXIS, rank),), _STAGES[0]) is None

    def _prove(self, goal: Term) -> bool:
        mentioned = set(postorder([goal]))
        congruences = [fact for pair, fact in self._congruences.items() if mentioned.issuperset(pair)]
        search = _Search(t.all_of([~goal, *congruences]))
        self._skeleton.add(self._axes.ranges([search.denial], self._ranged))
        relevant = self._universals_in([search.denial])
        relevant += [each for each in self._universals_in(list(self._premises)) if each not in relevant]
        spots = self._named_axes(relevant)
        for each, axis in product(relevant, spots):
            self._tell_skeleton(t.implies(each.selector & t.within(axis, each.length), each.at(axis)))
        for _ in range(_MAX_LEMMAS):
            answer = self._skeleton.check([search.denial], AXIS_BUDGET)
            if answer != "sat":
                return answer == "unsat"
            model = self._skeleton.model()
            relevant = [each for each in relevant if each not in self._self_evident]
            search.held = [each for each in relevant if model.holds(each.selector)]
            failed = [each for each in relevant if each not in search.held]
            literals = [*(each.selector for each in search.held), *(~each.selector for each in failed)]
            literals += filter(model.holds, (each.at(axis) for each, axis in product(failed, spots)))
            search.literals = [search.denial, *(each for each in literals if each not in self._premises)]
            lemma = self._lemma(search, sorted(failed, key=search.prospects))
            if lemma is None:
                return False
            self._tell_skeleton(lemma)
        return False

    def _named_axes(self, claims: Sequence[Universal]) -> list[Term]:
        """Those that are singled out, as a concat's is. A claim may fail there and at no other axis."""
        read = accesses([each.body for each in claims], set())
        return list(dict.fromkeys(axis for _, axis in read if axis in self._counts))

    def _lemma(self, search: _Search, failed: Sequence[Universal]) -> Term | None:
        """Something true that the latest model of the skeleton breaks."""
        for stage in _STAGES:
            for target in failed:
                core = self._refute(search, target, (t.within(SOME_AXIS, target.length),), stage)
                if core is not None:
                    if not search.queries:
                        self._self_evident.add(target)
                    return t.implies(t.all_of(core), target.selector)
                search.setbacks.setdefault(target, []).append(frozenset(search.held))
            # The claims that hold may yet clash at an axis that the skeleton itself names.
            if (core := self._conflict(search, t.TRUE, (), stage)) is not None:
                return ~t.all_of(core)
        return None

    def _universals_in(self, formulas: Sequence[Term]) -> list[Universal]:
        found: dict[Universal, None] = {}
        while formulas:
            inside = [self._universals[each] for each in postorder(formulas) if each in self._universals]
            formulas = [each.body for each in inside if each not in found]
            found.update(dict.fromkeys(inside))
        return list(found)

    def _refute(self, search: _Search, target: Universal, case: AxisCase, stage: _Stage) -> list[Term] | None:
        """Literals under which the target cannot fail at any axis of the case."""
        failure = self._axes.simplify(~target.at(SOME_AXIS), case)
        if failure is t.FALSE:
            return []
        question = self._axes.open_question(failure) if len(case) <= _MAX_SPLITS else None
        if question is None:
            return self._conflict(search, failure, case, stage)
        core: list[Term] = []
        for answer in (question, ~question):
            found = self._refute(search, target, (*case, answer), stage)
            if found is None:
                return None
            core += found
        return core

    def _conflict(self, search: _Search, failure: Term, case: AxisCase, stage: _Stage) -> list[Term] | None:
        if self._effort_left <= 0:
            return None
        key = (failure, case, stage.linearize or not failure.nonlinear)
        if key not in search.queries:
            premises = list(self._premises)
            search.queries[key] = AxisQuery(
                self._solver, self._axes, case, failure, premises, search.denial, key[2]
            )
        query = search.queries[key]
        core = query.conflict(search.held, search.literals, stage.depth)
        self._effort_left -= _EFFORT_OF_GIVING_UP if query.gave_up else 1
        return core
