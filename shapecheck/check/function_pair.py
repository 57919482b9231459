"""Decides whether one function may replace another, for all inputs."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import structs

from shapecheck import ir
from shapecheck.check.assuming import assuming
from shapecheck.check.conventions import verdict_by_convention
from shapecheck.check.metering import FoundMeanwhile, MeteredProver
from shapecheck.check.pairs import Harness
from shapecheck.check.smtlib import smtlib_by_check
from shapecheck.concrete import verifier
from shapecheck.core.arguments import Arguments
from shapecheck.core.depth import on_deep_stack
from shapecheck.core.lifting import threaded
from shapecheck.core.pairs import lift_pair
from shapecheck.core.problem import CHECK_NAMES, Problem
from shapecheck.core.proof import Unproved
from shapecheck.core.scope import Run
from shapecheck.core.stops import Illegal, NotModelled, TooMuchWork
from shapecheck.core.sums.liberties import ALL, NONE
from shapecheck.core.verdict import Ledger
from shapecheck.errors import InputError
from shapecheck.mlir.plugins import plugin_assumptions
from shapecheck.options import Options
from shapecheck.results import Counterexample, Result
from shapecheck.search.emptiness import (
    WithOnes,
    first_impossible,
    noting_no_element,
    plainly_has_an_input,
    specifies_nothing,
)
from shapecheck.search.faults import finder
from shapecheck.search.guesses import new_run
from shapecheck.search.smallest import ModelFinder
from shapecheck.smt.solver import OutOfTime

if TYPE_CHECKING:
    from shapecheck.check.refutation import Refuter


@on_deep_stack
def require_valid(before: ir.Function, llvm: int, when: str = " before the rewrite") -> None:
    violation = verifier.first_violation(before, llvm)
    if violation is not None:
        subject = violation.op.name if violation.op else f"@{before.name}"
        location = (violation.op and violation.op.location) or before.location
        raise InputError(f"{subject} is invalid{when}: {violation.reason}", location)


@on_deep_stack
def check_pair(before: ir.Function, after: ir.Function, options: Options) -> Result:
    start = time.monotonic()
    require_valid(before, options.llvm)
    before = assuming(before, options)

    def verdict(harness: Harness) -> Result:
        pair = _Pair(harness, options)
        with closing(pair.prover.solver):
            return pair.verdict()

    result = verdict_by_convention(before, after, options.llvm, verdict)
    return replace(
        result,
        name=before.name,
        assumptions=(*before.assumptions.in_words, *result.assumptions, *plugin_assumptions([before, after])),
        location=result.location or before.location,
        seconds=time.monotonic() - start,
    )


class _Pair:
    def __init__(self, harness: Harness, options: Options) -> None:
        self.harness, self.options = harness, options
        self.before, self.after = harness.before, harness.after
        self.arguments = Arguments(self.before, self.after)
        ops = sum(1 for _ in self.after.body.walk())
        self.prover = MeteredProver(options.timeout, options.simplify, ops)
        self.ledger = Ledger()
        self.as_compiled = False
        self.prover.pause = lambda: self.refuter.probe_meanwhile()
        self.stage = "reading the programs"

    @cached_property
    def refuter(self) -> Refuter:
        """Loading it, with the interpreter, takes longer than a small proof."""
        from shapecheck.check.refutation import Refuter

        return Refuter(self.harness, self.arguments, self.prover, self.options)

    def verdict(self) -> Result:
        is_retyped = self.before.result_types != self.after.result_types
        is_invalid = is_retyped or verifier.first_violation(self.after, self.options.llvm)
        if is_invalid and (invalid := self.refuter.invalid_ir()):
            return self._refuted(invalid)
        ops = [op for function in (self.before, self.after) for op in function.body.walk_expanded()]
        unsupported = [NotModelled(op, op.reason) for op in ops if isinstance(op, ir.Unsupported)]
        if unsupported:
            return _unsupported(unsupported)
        try:
            threaded(self.after)  # No replay may come before it is known that this is modelled.
            return self._decide()
        except NotModelled as error:
            return _unsupported([error])
        except Illegal as illegal:
            return _unknown(
                f"the two verifiers of shapecheck disagree on whether this holds: {illegal.reason}"
            )
        except OutOfTime:
            return _unknown(f"out of time after {self.options.timeout:g} s, while {self.stage}")

    def _new_run(self, unroll: int = 0) -> Run:
        liberties = NONE if self.options.exact_floats else ALL
        return structs.replace(
            new_run(self.prover, self.options.llvm, unroll, liberties), as_compiled=self.as_compiled
        )

    def _lift(self, run: Run) -> Problem:
        return lift_pair(self.before, self.after, self.arguments, run)

    def _decide(self) -> Result:
        try:
            run = self._new_run()
            problem = self._lift(run)
            self.stage = "proving the checks"
            unproved = self.ledger.check(problem, self.prover)
            result = (
                self._refute(problem, unproved) if unproved else self._proved_unless_vacuous(problem, run)
            )
            if self.options.keep_conditions:
                return replace(result, conditions=smtlib_by_check(problem, self.prover.solver))
            return result
        except FoundMeanwhile as early:
            return self._refuted(early.counterexample)
        except (TooMuchWork, RecursionError) as stop:
            found = self.refuter.guessed_fault()
            why = stop.reason if isinstance(stop, TooMuchWork) else TooMuchWork().reason
            return self._refuted(found) if found else _unknown(why)

    def _proved_unless_vacuous(self, problem: Problem, run: Run) -> Result:
        if run.after_may_trap:
            self.as_compiled = True
            compiled = self._lift(self._new_run())
            if unproved := self.ledger.check(compiled, self.prover):
                return self._refute(compiled, unproved)
        self.stage = "looking for an input on which before is defined"
        ones = WithOnes()
        if not plainly_has_an_input(problem, self.arguments, ones):
            search = finder(problem, self.prover.solver, problem.facts, self.arguments.numbers)
            if search.find() is None:
                return self._without_an_input(problem, search)
        proved = self.ledger.proved()
        return noting_no_element(proved) if specifies_nothing(problem, run, ones) else proved

    def _without_an_input(self, problem: Problem, search: ModelFinder) -> Result:
        if self.prover.given(problem.facts).are_contradictory() or search.query.check() == "unsat":
            return self._vacuous(problem)
        return _unknown("the checks hold, but no input was found on which before is defined")

    def _vacuous(self, problem: Problem) -> Result:
        condition = first_impossible(problem, self.prover, self.arguments.numbers)
        location = condition.op.location if condition.op else None
        name, _, need = condition.reason.partition(": ")
        if name == "--assume":
            others = ", given those before it" if len(self.options.assume) > 1 else ""
            return Result(name="", verdict="vacuous", detail=f"the assumption {need} is never met{others}")
        subject = f"{name} at {location}" if location else name
        detail = f"before is undefined on every input: {subject} needs that {need}"
        return Result(name="", verdict="vacuous", detail=detail, location=location)

    def _refute(self, problem: Problem, unproved: Sequence[Unproved]) -> Result:
        name = CHECK_NAMES[unproved[0].check]
        self.stage = f"looking for a counterexample to the {name} check"
        found = self.refuter.counterexample(
            problem, unproved, lambda unroll: self._lift(self._new_run(unroll))
        )
        if found is not None:
            return self._explained(problem, found)
        if self.prover.given(problem.facts).are_contradictory():
            return self._vacuous(problem)
        detail = (
            f"the {name} check ({unproved[0].reason}) has neither a proof nor a counterexample that replays"
        )
        gaps = list(dict.fromkeys([*problem.premises.gaps, *problem.obligations.gaps]))
        detail = "; ".join([detail, *self.refuter.limits_met(problem, unproved[0])])
        return _unknown(f"{detail}; opaque: {', '.join(gaps[:4])}" if gaps else detail)

    def _explained(self, problem: Problem, found: Counterexample) -> Result:
        whenever, words = self.refuter.explanations(problem, found)
        return replace(self._refuted(found, words), counterexample=replace(found, whenever=whenever))

    def _refuted(self, found: Counterexample, words: str = "") -> Result:
        detail = "\n".join(filter(None, [words, self.refuter.remark_on(found)]))
        return Result(name="", verdict="refuted", kind=found.kind, counterexample=found, detail=detail)


def _unknown(detail: str) -> Result:
    return Result(name="", verdict="unknown", detail=detail)


def _obstacles(op: ir.Op) -> Sequence[str]:
    return (op.obstacles if isinstance(op, ir.Unsupported) else ()) or [op.name]


def _unsupported(errors: Sequence[NotModelled]) -> Result:
    op, reason = errors[0].op, errors[0].reason
    assert op is not None
    detail = f"{op.name}{f' at {op.location}' if op.location else ''}{f': {reason}' if reason else ''}"
    names = tuple(dict.fromkeys(name for error in errors if error.op for name in _obstacles(error.op)))
    return Result(name="", verdict="unsupported", detail=detail, location=op.location, unsupported_ops=names)
