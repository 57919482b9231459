"""The kernel check of one rewrite, from what the solver says of it to a verdict, within one time limit."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from shapecheck.kernel.cases import Case
from shapecheck.kernel.comparison import compare_cases
from shapecheck.kernel.sampling import counterexample_case
from shapecheck.kernel.settings import Settings
from shapecheck.ops.site import NotModelled, TooMuchWork
from shapecheck.options import Options
from shapecheck.results import Result
from shapecheck.smt.solver import OutOfTime

Sampling = Callable[[float], Sequence[Case]]
"""Finds the cases to run, in at most so many seconds."""


def solver_options(settings: Settings) -> Options:
    """The search for a counterexample leaves time for the kernel."""
    return replace(settings.options, timeout=settings.options.timeout / 3, keep_conditions=False)


def check_kernel(proof: Result, sample: Sampling, settings: Settings, started: float) -> Result:
    """`started` is when the time limit began, by `time.monotonic`."""
    result = _verdict(proof, sample, settings, started + settings.options.timeout)
    extra = {"target": settings.toolchain.target.name, "proof": proof.verdict, **result.extra}
    return replace(result, assumptions=proof.assumptions, extra=extra, seconds=time.monotonic() - started)


def _verdict(proof: Result, sample: Sampling, settings: Settings, deadline: float) -> Result:
    result = Result(name=proof.name, verdict="unknown", location=proof.location, upstream=proof.upstream)
    fault = proof.counterexample
    if proof.verdict in ("vacuous", "unsupported"):
        return replace(
            result, verdict=proof.verdict, detail=proof.detail, unsupported_ops=proof.unsupported_ops
        )
    if fault and fault.kind == "invalid-ir":
        return replace(result, verdict="differs", kind=fault.kind, counterexample=fault, detail=fault.summary)
    cases = [counterexample_case(fault, settings)] if fault else []
    try:
        cases += sample((deadline - time.monotonic()) / 2)
    except (OutOfTime, TooMuchWork, NotModelled, RecursionError) as error:
        if not cases:
            why = "out of time" if isinstance(error, OutOfTime) else "too much for the solver"
            return replace(result, detail=f"{why}, while looking for inputs")
    if not any(case.runs for case in cases):
        return replace(result, detail="no input was found on which before is defined")
    llvm = settings.options.llvm
    return compare_cases(proof, _merged(cases), settings.toolchain, llvm, deadline - time.monotonic())


def _merged(cases: Sequence[Case]) -> list[Case]:
    """Cases of the same two functions share their C."""
    by_functions: dict[object, Case] = {}
    for case in cases:
        earlier = by_functions.get((case.before, case.after))
        by_functions[case.before, case.after] = (
            replace(case, runs=earlier.runs + case.runs) if earlier else case
        )
    return list(by_functions.values())
