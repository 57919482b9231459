"""Searches the vocabulary for the weakest further guards under which a refuted rule is proved.

A set of conditions is worth a proof only if it excludes every counterexample seen so far, and each
attempt that fails adds one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, islice

from shapecheck.errors import InputError
from shapecheck.explain.vocabulary import candidates, claim, signs_of_use
from shapecheck.options import Options
from shapecheck.results import Result
from shapecheck.rules.declaration import Rule
from shapecheck.rules.derivation import Derivation, Deriver
from shapecheck.rules.proving import decide, max_rank_of
from shapecheck.rules.refuting import Refutation
from shapecheck.rules.trace import Trace
from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

MAX_CONDITIONS = 3
_MAX_ATTEMPTS = 40
_SAMPLES_PER_RANK = 24
_MAX_STRUCTURES = 200
"""Of one rank, among which to look for what a repair still fires on."""

Conditions = tuple[str, ...]


@dataclass(frozen=True)
class Repair:
    conditions: Conditions
    proof: Result


class RepairSearch:
    def __init__(self, rule: Rule, options: Options, refutation: Refutation) -> None:
        self._rule = rule
        self._options = options
        self._refutations = [refutation]
        self._prover = Prover(options.timeout * _MAX_ATTEMPTS)
        self._excludes = cache(self._does_exclude)
        self._follows = cache(self._does_follow)
        self._signs_met = cache(self._find_signs_met)
        self.attempts = 0

    @property
    def is_cut_short(self) -> bool:
        return self.attempts >= _MAX_ATTEMPTS

    def weakest(self, on_attempt: Callable[[int, int], None] | None = None) -> list[Repair]:
        """Those with the fewest conditions that any repair has."""
        traces = [each.trace for each in (self._refutations[0].derivation, *self._samples)]
        vocabulary = list(dict.fromkeys(words for trace in traces for words in candidates(trace)))
        repairs: list[Repair] = []
        dead_ends: list[Conditions] = []
        for count in range(1, MAX_CONDITIONS + 1):
            for conditions in combinations(vocabulary, count):
                if self.is_cut_short or not self._is_promising(conditions, dead_ends, repairs):
                    continue
                result = self._attempt(conditions) if self._leaves_work(conditions) else None
                if result is not None and result.verdict == "proved":
                    repairs = [each for each in repairs if not self._implies(each.conditions, conditions)]
                    repairs.append(Repair(conditions, result))
                elif result is None or result.verdict == "vacuous":
                    dead_ends.append(conditions)
                if on_attempt:
                    on_attempt(self.attempts, _MAX_ATTEMPTS)
            if repairs:
                break
        return repairs

    def _is_promising(
        self, conditions: Conditions, dead_ends: Sequence[Conditions], repairs: Sequence[Repair]
    ) -> bool:
        return (
            all(
                any(self._excludes(words, number) for words in conditions)
                for number in range(len(self._refutations))
            )
            and not any(set(each) <= set(conditions) for each in dead_ends)
            and not any(self._implies(conditions, each.conditions) for each in repairs)
        )

    def _does_exclude(self, words: str, number: int) -> bool:
        refutation = self._refutations[number]
        return not refutation.model.holds(claim(words, refutation.derivation.trace))

    def _attempt(self, conditions: Conditions) -> Result | None:
        def narrow(trace: Trace) -> None:
            for words in conditions:
                trace.given(claim(words, trace), words)

        self.attempts += 1
        deriver = Deriver(self._rule, Prover(self._options.timeout), self._options.llvm, afterwards=narrow)
        try:
            return decide(deriver, self._options, self._refutations)
        except InputError:
            return None

    @cached_property
    def _samples(self) -> list[Derivation]:
        deriver = Deriver(self._rule, self._prover, self._options.llvm)
        ranks = range(min(2, max_rank_of(self._rule, self._options)) + 1)
        return [each for rank in ranks for each in islice(deriver.at_rank(rank), _SAMPLES_PER_RANK)]

    def _leaves_work(self, conditions: Conditions) -> bool:
        """Whether the rule still meets each sign of use that it met before."""
        return self._signs_met(conditions) == self._signs_met(())

    def _find_signs_met(self, conditions: Conditions) -> set[str]:
        met: set[str] = set()
        for derivation, signs in self._signs:
            given = [*derivation.problem.facts, *(claim(words, derivation.trace) for words in conditions)]
            for words in signs.keys() - met if t.FALSE not in given else ():
                if not self._prover.given([*given, signs[words]]).are_contradictory():
                    met.add(words)
        return met

    @cached_property
    def _signs(self) -> list[tuple[Derivation, dict[str, Term]]]:
        deriver = Deriver(self._rule, self._prover, self._options.llvm)
        ranks = range(min(2, max_rank_of(self._rule, self._options)) + 1)
        structures = (each for rank in ranks for each in islice(deriver.at_rank(rank), _MAX_STRUCTURES))
        return [(each, signs_of_use(each.trace)) for each in structures]

    def _implies(self, stronger: Conditions, weaker: Conditions) -> bool:
        """Judged on samples, which is enough to choose what to show."""
        return all(words in stronger or self._follows(stronger, words) for words in weaker)

    def _does_follow(self, premises: Conditions, words: str) -> bool:
        for derivation in (*(each.derivation for each in self._refutations), *self._samples):
            trace = derivation.trace
            given = t.all_of(claim(each, trace) for each in premises)
            facts = self._prover.given(derivation.problem.facts)
            goal = facts.substitute(t.implies(given, claim(words, trace)))
            if not facts.quickly_prove(goal) and not facts.are_contradictory():
                return False
        return True
