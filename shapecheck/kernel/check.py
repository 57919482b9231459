"""The kernel check of one rewrite, from what the solver says of it to a verdict, within one time limit."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from shapecheck.concrete.leeway import Leeway, leeway_of
from shapecheck.core.stops import NotModelled, TooMuchWork
from shapecheck.core.sums.liberties import Liberty
from shapecheck.kernel.cases import PairWithRuns
from shapecheck.kernel.comparison import against_proof, compare_cases
from shapecheck.kernel.sampling import counterexample_case
from shapecheck.kernel.settings import Settings
from shapecheck.options import Options
from shapecheck.results import Result
from shapecheck.smt.solver import OutOfTime

_NOTHING_TO_RUN = "after is invalid IR, so there is nothing to run"

Sampling = Callable[[float], tuple[Result, Sequence[PairWithRuns]]]
"""In at most so many seconds, finds the cases to run, and what the solver says once it has seen them."""


def solver_options(settings: Settings) -> Options:
    """The search for a counterexample leaves time for the kernel."""
    return replace(settings.options, timeout=settings.options.timeout / 3, keep_conditions=False)


def check_kernel(proof: Result, sample: Sampling, settings: Settings, started: float) -> Result:
    """`started` is when the time limit began, by `time.monotonic`."""
    result = _verdict(proof, sample, settings, started + settings.options.timeout)
    extra = {"target": settings.toolchain.target.name, **result.extra}
    return replace(result, extra=extra, seconds=time.monotonic() - started)


def _verdict(proof: Result, sample: Sampling, settings: Settings, deadline: float) -> Result:
    result = Result(name=proof.name, verdict="unknown", location=proof.location, upstream=proof.upstream)
    if proof.verdict in ("vacuous", "unsupported"):
        return replace(
            result, verdict=proof.verdict, detail=proof.detail, unsupported_ops=proof.unsupported_ops
        )
    cases: Sequence[PairWithRuns] = ()
    lack = "no input was found on which before is defined"
    try:
        if proof.kind != "invalid-ir":
            proof, cases = sample((deadline - time.monotonic()) / 2)
    except OutOfTime:
        lack = "out of time, while looking for inputs"
    except NotModelled:
        return replace(result, verdict="unsupported", detail="no C is written for a function on buffers")
    except (TooMuchWork, RecursionError):
        lack = "the conditions of before are too much for the solver, which found no input"
    fault = proof.counterexample
    if fault and fault.kind == "invalid-ir":
        invalid = replace(
            result, verdict="differs", kind=fault.kind, counterexample=fault, detail=_NOTHING_TO_RUN
        )
        return against_proof(invalid) if proof.verdict == "proved" else invalid
    cases = _merged([counterexample_case(fault, settings), *cases] if fault else cases)
    if not cases:
        return replace(result, detail=lack)
    # The interpreter has already seen that a counterexample does not rest on rounding.
    cases = [replace(case, may_reorder=not fault and _may_reorder(case, proof)) for case in cases]
    return compare_cases(proof, cases, settings.toolchain, settings.options.llvm, deadline - time.monotonic())


def _may_reorder(case: PairWithRuns, proof: Result) -> bool:
    ops = (op for function in (case.before, case.after) for op in function.body.walk_expanded())
    is_reduction = any(leeway_of(op) & (Leeway.REDUCES | Leeway.REORDERS) for op in ops)
    return is_reduction or any(liberty.value in proof.assumptions for liberty in Liberty)


def _merged(cases: Sequence[PairWithRuns]) -> list[PairWithRuns]:
    """Cases of the same two functions share their C."""
    by_functions: dict[object, PairWithRuns] = {}
    for case in cases:
        earlier = by_functions.get((case.before, case.after))
        by_functions[case.before, case.after] = (
            replace(case, runs=earlier.runs + case.runs) if earlier else case
        )
    return [case for case in by_functions.values() if case.runs]
