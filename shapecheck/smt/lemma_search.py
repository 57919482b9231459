"""Finds something true that a model of the skeleton breaks, with the cheap attempts first."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from shapecheck.smt.axes import AxisCase
from shapecheck.smt.cases import CaseQueries, CaseQuery
from shapecheck.smt.frame import SOME_AXIS
from shapecheck.smt.instantiation import Universal
from shapecheck.smt.matching import MatchingQuery
from shapecheck.smt.one_axis import AxisQuery
from shapecheck.smt.situation import Role, Situation
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

_MAX_SPLITS = 6
_SHARED_DEPTH = 2

# Counted in queries, not in seconds, so that the verdict does not depend on the machine.
_EFFORT = 1500
_EFFORT_OF_GIVING_UP = 250


@dataclass(frozen=True)
class _Stage:
    roles: Role
    depth: int
    """How many steps away from the failure facts are instantiated."""
    budget: int = 0
    """With one, Z3 chooses the instances."""
    is_lean: bool = True
    """It leaves out the facts that are large and seldom needed."""
    linearize: bool = True
    tries: int = _EFFORT
    """How often it may fail on one claim."""


_ALL, _WANTED = Role.GOAL | Role.OTHER | Role.CLASH, Role.GOAL | Role.HYPOTHESIS
_STAGES = (
    _Stage(_ALL, 1),
    _Stage(_ALL, 2),
    _Stage(_ALL, 4, is_lean=False),
    _Stage(_ALL, 2, is_lean=False, linearize=False),
)
_STAGES_FOR_GROUPS = (
    _Stage(_WANTED, 5, 15_000, tries=1),
    _Stage(_WANTED, 1),
    _Stage(_WANTED, 2),
    _Stage(_WANTED, 6, 60_000),
    _Stage(Role.HYPOTHESIS, 6, 300_000, is_lean=False),
    _Stage(_WANTED, 3),
    _Stage(Role.GOAL, 6, 300_000, is_lean=False),
    _Stage(Role.OTHER | Role.CLASH, 4, 60_000),
    _Stage(_WANTED, 4, is_lean=False),
)


class LemmaSearch:
    def __init__(self, solver: Solver, cases: CaseQueries, bijections: Mapping[str, Term]) -> None:
        self._solver = solver
        self._cases = cases
        self._bijections = bijections
        self._effort_left = _EFFORT
        self._queries: dict[tuple[object, ...], AxisQuery] = {}
        self._setbacks: dict[tuple[_Stage, Universal | None], list[frozenset[object]]] = {}
        """For each attempt that failed, what it was given."""
        self.of_verifier: set[Term] = set()
        """The selectors of claims that the static verifier makes."""
        self.has_theorems = False

    @cached_property
    def _matching(self) -> MatchingQuery:
        return MatchingQuery(self._solver, self._bijections)

    def lemma(self, now: Situation) -> Term | None:
        roles: dict[Universal | None, Role] = dict([*now.failed.items(), (None, Role.CLASH)])
        for stage in _STAGES_FOR_GROUPS if self.has_theorems else _STAGES:
            targets = [each for each, role in roles.items() if role in stage.roles]
            for target in sorted(targets, key=lambda each: len(self._setbacks.get((stage, each), []))):
                # Each fact has twice as many instances for a claim on pairs of axes.
                seen = now.near(target) if target and target.other is not None else now
                given = _of_use(stage, target, seen)
                earlier = self._setbacks.setdefault((stage, target), [])
                if len(earlier) < stage.tries and not any(given <= each for each in earlier):
                    core = self._attempt(stage, target, seen)
                    if core is not None:
                        return t.implies(t.all_of(core), target.selector if target else t.FALSE)
                    earlier.append(given)
        return None

    def forget_queries(self) -> None:
        """Those of a goal are seldom of use to the next, and hold on to their solvers."""
        self._queries.clear()

    def admits_an_axis(self, rank: Term, now: Situation) -> bool:
        return self._conflict(_STAGES[0], t.TRUE, (t.within(SOME_AXIS, rank),), now) is None

    def _attempt(self, stage: _Stage, target: Universal | None, now: Situation) -> list[Term] | None:
        """Literals under which the target cannot fail."""
        if self._effort_left <= 0:
            return None
        if stage.budget:
            return self._by_matching(stage, target, now)
        if target is None:
            return self._conflict(stage, t.TRUE, (), now)
        return self._by_cases(stage, target, (t.within(SOME_AXIS, target.length),), now)

    def _by_matching(self, stage: _Stage, target: Universal | None, now: Situation) -> list[Term] | None:
        # not mutated: it only saves time
        if stage.is_lean and target and target.body.nonlinear and not target.searches_groups:
            return None
        self._effort_left -= 1
        unused = {
            each.selector
            for each in now.held
            if each.body.nonlinear
            and (each.selector in self.of_verifier or (stage.is_lean and not each.searches_groups))
        }
        held = [each for each in now.held if each.selector not in unused]
        literals = [each for each in now.literals if each not in unused]
        return self._matching.conflict(target, held, literals, stage.depth, stage.budget)

    def _by_cases(
        self, stage: _Stage, target: Universal, case: AxisCase, now: Situation
    ) -> list[Term] | None:
        failure = now.axes.simplify(~target.at(SOME_AXIS), case)
        if failure is t.FALSE:
            return []
        question = now.axes.open_question(failure) if len(case) <= _MAX_SPLITS else None
        if question is None:
            return self._conflict(stage, failure, case, now)
        core: list[Term] = []
        for answer in (question, ~question):
            found = self._by_cases(stage, target, (*case, answer), now)
            if found is None:
                return None
            core += found
        return core

    def _conflict(self, stage: _Stage, failure: Term, case: AxisCase, now: Situation) -> list[Term] | None:
        linearize = stage.linearize or not failure.nonlinear
        is_small = linearize and stage.depth <= _SHARED_DEPTH
        # A query holds only so many instances, and those of a new theorem must find room.
        key = (failure, case, linearize, is_small, frozenset(each for each in now.held if each.is_theorem))
        if key not in self._queries:
            self._queries[key] = AxisQuery(
                self._cases.shared(self._solver, now.axes, case, failure)
                if is_small
                else CaseQuery(self._solver, now.axes, case, linearize),
                failure,
            )
        query = self._queries[key]
        held = [
            each
            for each in now.held
            if each.other is None and not (stage.is_lean and self._is_spare(each, query))
        ]
        core = query.conflict(held, now.literals, stage.depth)
        self._effort_left -= _EFFORT_OF_GIVING_UP if query.gave_up else 1
        return core

    def _is_spare(self, fact: Universal, query: AxisQuery) -> bool:
        repeats_run_time = fact.body.nonlinear and fact.selector in self.of_verifier
        return repeats_run_time or (fact.is_theorem and fact.searches_groups and not query.searches_groups)


def _of_use(stage: _Stage, target: Universal | None, now: Situation) -> frozenset[object]:
    """An attempt that failed is made again only if this has grown. A new goal does not help a hypothesis."""
    if target is None or now.failed[target] is not Role.HYPOTHESIS:
        return frozenset(now.literals)
    return frozenset(each for each in now.held if each.subjects & target.subjects or not stage.is_lean)
