"""The kernel check of rules, by itself or as a part of the gate."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import fields, replace

from shapecheck.batch.pool import Progress, run_all, with_margin
from shapecheck.check.function_pair import check_pair
from shapecheck.kernel.cases import PairWithRuns
from shapecheck.kernel.check import check_kernel, solver_options
from shapecheck.kernel.result import KernelResult, kernel_files
from shapecheck.kernel.rule_cases import rule_cases, tiles_run
from shapecheck.kernel.settings import Settings
from shapecheck.report.outcome import objection, with_extra, with_objection
from shapecheck.results import Result, Verdict
from shapecheck.rules.declaration import Rule
from shapecheck.rules.proving import prove_rule

_SEARCHED_RANK = 2
"""Past it, the solver looks for a counterexample only in the instances that are run."""


def check_rules(
    rules: Sequence[Rule], settings: Settings, *, jobs: int | None = None, progress: Progress | None = None
) -> list[Result]:
    def check(rule: Rule) -> Result:
        started = time.monotonic()
        return _check_rule(rule, _quick_proof(rule, settings), settings, started)

    return run_all(
        check,
        rules,
        lost=_unknown,
        limit=lambda _: with_margin(settings.options.timeout),
        jobs=jobs,
        progress=progress,
        jobs_a_worker=1,
    )


def add_kernel_checks(
    rules: Sequence[Rule],
    proofs: Sequence[Result],
    settings: Settings,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    """Each rule's result, with what its kernel says as `extra["kernel"]`."""

    def check(entry: tuple[Rule, Result]) -> Result:
        rule, proof = entry
        if proof.extra.get("error"):
            return _unknown(rule, "not run")
        within_proof = replace(rule, max_rank=proof.ranks) if isinstance(proof.ranks, int) else rule
        return _check_rule(within_proof, proof, settings, time.monotonic())

    checks = run_all(
        check,
        list(zip(rules, proofs)),
        lost=lambda entry, why: _unknown(entry[0], why),
        limit=lambda _: with_margin(settings.options.timeout),
        jobs=jobs,
        progress=progress,
        jobs_a_worker=1,
    )
    return [_combined(proof, each, settings) for proof, each in zip(proofs, checks)]


def _combined(proof: Result, check: Result, settings: Settings) -> Result:
    """A kernel that differs fails the gate, unless the solver has refuted the rule too."""
    target = settings.toolchain.target.name
    summary = {
        "target": target,
        "verdict": check.verdict,
        "kind": check.kind,
        "detail": check.detail,
        **check.extra,
    }
    result: Result = KernelResult(
        **{field.name: getattr(proof, field.name) for field in fields(Result)}, files=kernel_files(check)
    )
    result = replace(result, seconds=proof.seconds + check.seconds, extra={**proof.extra, "kernel": summary})
    why = objection(check)
    if not why and check.verdict == "differs" and proof.verdict != "refuted" and proof.expected != "refuted":
        why = "the kernel differs"
    return with_objection(result, "; ".join(filter(None, [why, objection(proof)]))) if why else result


def _unknown(rule: Rule, why: str) -> Result:
    return Result(
        name=rule.name, verdict="unknown", detail=why, location=rule.location, upstream=rule.upstream
    )


def _quick_proof(rule: Rule, settings: Settings) -> Result:
    """Only its counterexample is wanted, so a rule that is meant to hold is not proved in full."""
    options = solver_options(settings)
    if rule.expected == "proved":
        rank = _SEARCHED_RANK if rule.max_rank is None else min(rule.max_rank, _SEARCHED_RANK)
        proof = prove_rule(rule, replace(options, max_rank=rank, any_rank=False))
        if proof.verdict != "vacuous":
            return proof
    return prove_rule(rule, options)


def _check_rule(rule: Rule, proof: Result, settings: Settings, started: float) -> Result:
    cases: list[PairWithRuns] = []

    def sample(seconds: float) -> tuple[Result, list[PairWithRuns]]:
        if proof.counterexample:
            return proof, cases
        deadline = time.monotonic() + seconds
        covers_instances = proof.verdict == "proved" and proof.ranks in ("any", rule.max_rank)
        verdict: Verdict = "proved"
        for case in rule_cases(rule, settings, deadline):
            options = replace(solver_options(settings), timeout=deadline - time.monotonic())
            own = check_pair(case.before, case.after, options)
            verdict = verdict if covers_instances or own.verdict == "proved" else own.verdict
            if own.counterexample:
                return replace(proof, verdict=verdict, counterexample=own.counterexample), []
            cases.append(case)
        return replace(proof, verdict=verdict), cases

    result = replace(check_kernel(proof, sample, settings, started), assumptions=proof.assumptions)
    tiles = tiles_run(cases)
    if result.verdict == "agrees" and settings.toolchain.target.matmuls and tiles:
        return replace(with_extra(result, tiles=tiles), detail=f"{result.detail}\ntiles: {', '.join(tiles)}")
    return result
