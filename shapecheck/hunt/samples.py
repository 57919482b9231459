"""Programs to give a compiler: some on which a rule fires, near misses, and some on which it goes wrong."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, repeat
from random import Random
from typing import Literal

from shapecheck import ir
from shapecheck.concrete.replay import is_defined
from shapecheck.core.problem import CHECKS
from shapecheck.errors import InputError
from shapecheck.hunt.cases import ProgramWithInput, some_input
from shapecheck.hunt.families import Family
from shapecheck.options import Options
from shapecheck.results import Counterexample, Kind
from shapecheck.rules.choices import Chooser, Option
from shapecheck.rules.declaration import Rule
from shapecheck.rules.derivation import Derivation, Deriver
from shapecheck.rules.instances import varied_model
from shapecheck.rules.instantiation import instantiate
from shapecheck.rules.preferences import numbers
from shapecheck.rules.proving import max_rank_of, prove_rule
from shapecheck.rules.trace import Trace
from shapecheck.smt.model import Model
from shapecheck.smt.prover import Prover
from shapecheck.smt.solver import QUICK_BUDGET
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

Role = Literal["fires", "near-miss", "aimed"]
"""An `aimed` one is only validated. It comes from a test input, or from another version of the rule."""

_RANK_LIMITS = (1, 2, 2, 2, 3, 3, 3)
_ATTEMPTS_PER_SAMPLE = 25
_STRUCTURES_PER_CHECK = 6
_SMALL = 6
_GLANCE = QUICK_BUDGET // 20


@dataclass(frozen=True)
class Sample:
    case: ProgramWithInput
    role: Role
    rewritten: ir.Function | None
    """What the rule builds, or for a near miss would build without its guard, if it can."""
    guard: str | None = None
    """The one that a near miss breaks."""
    variation: tuple[str, ...] = ()
    """The steps that made it from a test input."""


class _Chooser(Chooser):
    """Little can go wrong with few axes. So it leans to the highest rank, and seldom takes 0 of anything."""

    _has_rank = False

    def choose(self, options: Sequence[Option]) -> Option:
        assert self._random is not None
        first = 0
        if isinstance(options, range) and len(options) > 1:
            is_rank, self._has_rank = not self._has_rank, True
            if is_rank and self._random.random() < 0.6:
                first = len(options) - 1
            elif options.start == 0 and self._random.random() < 0.8:
                first = 1
        return super().choose(options[first:])


class Sampler:
    def __init__(self, family: Family, prover: Prover, llvm: int, random: Random) -> None:
        self._family = family
        self._deriver = Deriver(family.model, prover, llvm)
        self._random = random
        self._guards: dict[str, int] = {}
        """Those met so far, each with the number of tries at breaking it."""

    def samples(self, count: int, given: Sequence[Sample] = ()) -> Iterator[Sample]:
        """After those `given`. Up to a quarter are near misses and as many are suspects, with those."""
        share = (count + 1) // 4
        kinds = [
            given,
            islice(self._firing(count), count - 2 * share),
            islice(self._suspects(), max(share - len(given), 0)),
            islice(self._near_misses(share), share),
            self._firing(share),
        ]
        return islice(chain(*kinds), count)

    def _firing(self, count: int) -> Iterator[Sample]:
        for _ in range(count * _ATTEMPTS_PER_SAMPLE):
            if derivation := self._derive(self._family.model):
                yield from self._sample(derivation.trace, "fires")

    def _near_misses(self, count: int) -> Iterator[Sample]:
        for _ in range(count * _ATTEMPTS_PER_SAMPLE // 4 if self._guards else 0):
            guard = min(self._guards, key=lambda name: (self._guards[name], self._random.random()))
            self._guards[guard] += 1
            deriver = replace(self._deriver, dropped=frozenset([guard]))
            trace = self._new_trace(deriver.rule)
            try:
                has_fired = deriver.derive(trace) is not None
            except InputError:  # the rule's own code relies on the guard
                has_fired = False
                trace.replacements.clear()
            else:
                if not has_fired:
                    continue
            broken = ~t.all_of(each.claim for each in trace.guards if each.name == guard)
            if broken is not t.FALSE and any(each.is_matched for each in trace.applications):
                for sample in self._sample(trace, "near-miss", [broken]):
                    yield replace(sample, guard=guard, rewritten=sample.rewritten if has_fired else None)

    def _suspects(self) -> Iterator[Sample]:
        """Models of the checks that fail. Each version and check has its turn for as long as it gives any."""
        model = self._family.model
        aims = [
            (rule, check)
            for rule in self._family.refuted
            for check in CHECKS
            if rule is model or rule.expected_kind in (None, check)
        ]
        self._random.shuffle(aims)
        turns = deque(sorted(aims, key=lambda aim: aim[0] is not model))
        while turns:
            aim = turns.popleft()
            if sample := next(self._failing(*aim), None):
                turns.append(aim)
                yield sample

    def _failing(self, rule: Rule, check: Kind) -> Iterator[Sample]:
        at_random = (self._derive(rule) for _ in range(_STRUCTURES_PER_CHECK * _ATTEMPTS_PER_SAMPLE))
        for derivation in islice(filter(None, at_random), _STRUCTURES_PER_CHECK):
            failure = derivation.problem.failure(check)
            small = [t.within(number + _SMALL, 2 * _SMALL + 1) for number in numbers(derivation.trace)]
            query = self._deriver.prover.solver.query([*failure, *small], hints=False)
            if (answer := query.check(budget=_GLANCE)) != "unsat":
                role: Role = "fires" if rule is self._family.model else "aimed"
                yield from self._sample(
                    derivation.trace, role, failure, query.model() if answer == "sat" else None
                )

    def _new_trace(self, rule: Rule) -> Trace:
        highest = _highest_rank(rule)
        limit = min(self._random.choice([*_RANK_LIMITS, highest]), highest)
        self._deriver.prover.solver.seconds_left()
        return self._deriver.new_trace(limit, _Chooser(random=self._random))

    def _derive(self, rule: Rule) -> Derivation | None:
        trace = self._new_trace(rule)
        derivation = replace(self._deriver, rule=rule).derive(trace)
        for guard in trace.guards if rule is self._family.model else ():
            self._guards.setdefault(guard.name, 0)
        return derivation

    def _sample(
        self, trace: Trace, role: Role, needs: Sequence[Term] = (), fallback: Model | None = None
    ) -> Iterator[Sample]:
        """One, if the solver finds one and the interpreter agrees that it is valid and defined."""
        model = varied_model(trace, self._deriver.prover.solver, self._random, needs, odd=True) or fallback
        if model is not None:
            instance = instantiate("f", trace, model)
            if is_defined(instance.before, instance.inputs, self._deriver.llvm):
                yield Sample(ProgramWithInput(instance.before, instance.inputs), role, instance.after)


def counterexamples(family: Family, options: Options, prover: Prover) -> Iterator[Sample]:
    """Those that `prove` shows for the versions that are expected to be refuted."""
    for rule in family.refuted:
        seconds = min(options.timeout, prover.solver.seconds_left())
        found = prove_rule(rule, replace(options, timeout=seconds, any_rank=False)).counterexample
        if found is not None:
            yield Sample(case_of(found), "aimed", None)


def case_of(found: Counterexample) -> ProgramWithInput:
    function = replace(found.before, name="f")
    inputs = found.inputs or tuple(some_input(value, repeat(1)) for value in function.arguments)
    return ProgramWithInput(function, inputs)


def _highest_rank(rule: Rule) -> int:
    return max_rank_of(rule, Options())
