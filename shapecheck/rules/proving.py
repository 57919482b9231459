"""Decides a rule: small ranks first, then all ranks at once, and failing that each rank up to a limit."""

from __future__ import annotations

import time
from contextlib import closing, nullcontext
from dataclasses import replace

from shapecheck.check.smtlib import smtlib_by_check
from shapecheck.concrete.effort import Effort
from shapecheck.concrete.replay import is_defined, replay
from shapecheck.core.problem import CHECK_NAMES, CHECKS, Problem
from shapecheck.core.stops import NotModelled
from shapecheck.core.verdict import Ledger
from shapecheck.mlir.printer import value_names
from shapecheck.options import DEFAULT_MAX_RANK, Options
from shapecheck.results import Counterexample, Result, Verdict
from shapecheck.rules.any_rank import FIXED_RANKS, obstacle_at_any_rank
from shapecheck.rules.declaration import Rule
from shapecheck.rules.derivation import Derivation, Deriver
from shapecheck.rules.instantiation import instantiate
from shapecheck.rules.other_faults import with_other_faults
from shapecheck.rules.preferences import is_ordinary, numbers, readable_scalars
from shapecheck.rules.refuting import MAX_SUSPECTS, Refutation, Suspect, plainest_refutation, suspect
from shapecheck.search.emptiness import is_plainly_blank, noting_no_element
from shapecheck.search.faults import finder
from shapecheck.search.points import SamplingProver
from shapecheck.smt.solver import OutOfTime
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import subterms

_SMALL_RANK = 1
"""Most faults show by this rank, and looking for them is quicker than failing to prove them away.

A rule that is expected to have a fault goes one rank further, and two if that has asked few questions.
"""
_FEW_QUESTIONS = 20


def prove_rule(rule: Rule, options: Options, *, frees_memory: bool = True) -> Result:
    """Freeing Z3's memory is wasted work in a process that is about to end."""
    prover = SamplingProver(options.timeout, options.simplify)
    prover.solver.with_own_context()
    with closing(prover.solver) if frees_memory else nullcontext():
        return decide(Deriver(rule, prover, options.llvm, exact_floats=options.exact_floats), options)


def max_rank_of(rule: Rule, options: Options) -> int:
    return next(limit for limit in (options.max_rank, rule.max_rank, DEFAULT_MAX_RANK) if limit is not None)


def decide(deriver: Deriver, options: Options, refutations: list[Refutation] | None = None) -> Result:
    """The model behind a counterexample is added to `refutations`."""
    start, rule = time.monotonic(), deriver.rule
    attempt = _Attempt(deriver, options, [] if refutations is None else refutations)
    try:
        result = attempt.verdict()
    except OutOfTime:
        result = attempt.unfinished()
    except NotModelled as error:
        result = _result("unsupported", f"an op is not modelled where {error.reason}")
    if result.verdict == "proved" and attempt.is_blank:
        result = noting_no_element(result)
    if result.verdict == "proved" and options.list_guards:
        result = replace(result, guards=tuple(deriver.guards_met))
    if result.counterexample and options.each_check:
        result = with_other_faults(result, deriver, options.max_rank)
    return replace(
        described_by(rule, result),
        assumptions=(*attempt.assumptions, *result.assumptions),
        seconds=time.monotonic() - start,
    )


def described_by(rule: Rule, result: Result) -> Result:
    return replace(
        result,
        name=rule.name,
        expected=rule.expected,
        expected_kind=rule.expected_kind,
        location=rule.location,
        upstream=rule.upstream,
        trigger=rule.trigger if rule.transform is None else (),
    )


class _Attempt:
    def __init__(self, deriver: Deriver, options: Options, refutations: list[Refutation]) -> None:
        self._deriver = deriver
        self._options = options
        self._refutations = refutations
        self._max_rank = max_rank_of(deriver.rule, options)
        self._small_rank = min(_SMALL_RANK + (deriver.rule.expected == "refuted"), self._max_rank)
        self._witness: Derivation | None = None
        """A structure on which the rule has been seen to fire."""
        self._untried: list[Derivation] = []
        """Possible witnesses. They wait for the small ranks to pass, since a refuted rule needs none."""
        self._by_rank, self._at_any_rank = Ledger(), Ledger()
        self._witness_in_doubt = False
        self._highest_rank = 0
        self._fires_at_rank_0 = False
        self._undecided: str | None = None
        self.assumptions: dict[str, None] = {}
        self.is_blank = True
        """Whether before specified no element in any of the structures that were listed."""
        self._progress = "before any rank was checked"
        self._finished_rank: int | None = None
        """Each structure up to this rank holds."""

    def unfinished(self) -> Result:
        held = "" if self._finished_rank is None else f"; ranks up to {self._finished_rank} hold"
        detail = f"out of time after {self._options.timeout:g} s, {self._progress}{held}"
        return replace(_result("unknown", detail), extra={"finished_rank": self._finished_rank})

    def verdict(self) -> Result:
        obstacle: str | None = "a proof for any rank was not asked for"
        may_try_any_rank = self._options.any_rank
        for rank in range(self._max_rank + 1):
            self._progress = f"while checking rank {rank}"
            refuted = self._check_rank(rank, only_for_a_witness=obstacle is None)
            if refuted is None and rank >= self._small_rank:
                refuted = self._seek_witness()
            if refuted is not None:
                return refuted
            if not self._undecided:
                self._finished_rank = rank
            if rank <= _SMALL_RANK and self._undecided:
                may_try_any_rank = False
            if rank >= self._small_rank and may_try_any_rank and not self._looks_further_for_a_fault(rank):
                may_try_any_rank = False
                self._progress = "while checking every rank at once"
                obstacle = obstacle_at_any_rank(self._deriver, self._at_any_rank, self.assumptions)
            if obstacle == FIXED_RANKS and self._witness is not None and not self._undecided:
                return self._proved_up_to(self._highest_rank, obstacle, self._witness)
            if obstacle is None and self._witness is not None:
                return self._with_conditions(replace(self._at_any_rank.proved(), ranks="any"), self._witness)
        if self._undecided:
            return _result("unknown", self._undecided)
        if self._witness is None:
            return self._without_witness()
        return self._proved_up_to(self._max_rank, obstacle, self._witness)

    def _looks_further_for_a_fault(self, rank: int) -> bool:
        is_expected = self._deriver.rule.expected == "refuted"
        is_cheap = self._deriver.prover.questions_asked < _FEW_QUESTIONS
        return is_expected and is_cheap and rank == self._small_rank < self._max_rank

    def _proved_up_to(self, rank: int, obstacle: str | None, witness: Derivation) -> Result:
        proved = replace(self._by_rank.proved(), detail=f"the proof stops at rank {rank}: {obstacle}")
        return self._with_conditions(replace(proved, ranks=rank), witness)

    def _check_rank(self, rank: int, only_for_a_witness: bool) -> Result | None:
        suspects: list[Suspect] = []
        for derivation in self._deriver.at_rank(rank):
            self.assumptions.update(dict.fromkeys(derivation.trace.assumptions))
            self._highest_rank = max(
                [self._highest_rank, *(int(each.rank) for each in derivation.trace.tensors)]
            )
            unproved = self._by_rank.check_in_turn(derivation.problem, self._deriver.prover, recurring=True)
            doubted = suspect(self._deriver, derivation, unproved)
            self.is_blank = self.is_blank and is_plainly_blank(derivation.problem)
            if doubted:
                suspects.append(doubted)
                # No later structure could give a plainer counterexample than this.
                if doubted.refutation(CHECKS[0]):
                    break
            elif self._witness is None:
                self._untried.append(derivation)
                if rank > self._small_rank and (refuted := self._seek_witness()) is not None:
                    return refuted
            if only_for_a_witness and self._witness is not None and not suspects:
                return None
            if len(suspects) == MAX_SUSPECTS and (refuted := self._refute(suspects, rank)) is not None:
                return refuted
        return self._refute(suspects, rank)

    def _refute(self, suspects: list[Suspect], rank: int) -> Result | None:
        """Empties the list."""
        found = plainest_refutation(suspects)
        if found is not None:
            self._refutations.append(found)
            refuted = replace(_refuted(found.counterexample), extra={"counterexample_rank": rank})
            return self._with_conditions(refuted, found.derivation)
        if suspects and not self._undecided:
            first = suspects[0].first
            self._undecided = (
                f"at rank {rank}, the {CHECK_NAMES[first.check]} check ({first.reason}) "
                "has neither a proof nor a counterexample that replays"
            )
        suspects.clear()
        return None

    def _seek_witness(self) -> Result | None:
        untried, self._untried = self._untried, []
        faults = (self._try_as_witness(each) for each in untried if self._witness is None)
        return next(map(_refuted, filter(None, faults)), None)

    def _try_as_witness(self, derivation: Derivation) -> Counterexample | None:
        """The interpreter must agree that the rule fires. A fault that it sees there is the verdict."""
        trace, problem, deriver = derivation.trace, derivation.problem, self._deriver
        is_bare = bool(trace.ranks) and not trace.rank
        if (is_bare and self._fires_at_rank_0) or deriver.prover.given(problem.facts).are_contradictory():
            return None
        solver, unknowns = deriver.prover.solver, numbers(trace)
        small = finder(problem, solver, problem.facts, unknowns, small=True)
        model = small.find([is_ordinary(trace), *readable_scalars(trace)]) or small.find()
        if model is None:
            search = finder(problem, solver, problem.facts, unknowns)
            if (model := search.find()) is None:
                self._witness_in_doubt |= search.query.check() != "unsat"
                return None
        pair = instantiate(deriver.rule.name, trace, model)
        if not is_defined(pair.before, pair.inputs, deriver.llvm):
            self._witness_in_doubt = True
        elif is_bare:
            self._fires_at_rank_0 = True
        else:
            self._witness = derivation
        # Where elements are only moved, distinct ones show all that NaN, zeros and huge ones would.
        effort = Effort() if trace.has_stand_ins or _computes_on_elements(problem) else Effort(0)
        return replay(pair.before, pair.after, pair.inputs, deriver.llvm, names=value_names, effort=effort)

    def _without_witness(self) -> Result:
        if self._witness_in_doubt:
            return _result("unknown", "the checks hold, but no input was found on which the rule fires")
        why = "no valid and defined program passes the guards and reaches m.replace"
        if self._fires_at_rank_0:
            why = "it fires only at rank 0, where a guard on every axis says nothing; if so meant, say rank=0"
        return _result("vacuous", f"up to rank {self._max_rank}, {why}")

    def _with_conditions(self, result: Result, derivation: Derivation) -> Result:
        if not self._options.keep_conditions:
            return result
        return replace(result, conditions=smtlib_by_check(derivation.problem, self._deriver.prover.solver))


def _computes_on_elements(problem: Problem) -> bool:
    """An element is read by a call, and each operation on one is a call around that."""
    terms = subterms(side for each in problem.elements for side in (each.before, each.after))
    operands = subterms(arg for term in terms if term.kind is Kind.CALL for arg in term.args)
    return any(term.kind is Kind.CALL for term in operands)


def _result(verdict: Verdict, detail: str = "") -> Result:
    return Result(name="", verdict=verdict, detail=detail)


def _refuted(counterexample: Counterexample) -> Result:
    return replace(_result("refuted"), kind=counterexample.kind, counterexample=counterexample)
