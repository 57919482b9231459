"""Runs the counterexample of a rule through a real compiler, to see whether that has the fault too."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypedDict

from shapecheck.batch.pool import Progress, run_all, with_margin
from shapecheck.hunt.compiler import Compiler
from shapecheck.hunt.faults import Fault, Undecided, fault_on_any_input
from shapecheck.hunt.likeness import is_unchanged
from shapecheck.hunt.samples import case_of
from shapecheck.hunt.triggers import trigger_of
from shapecheck.mlir.tool import Tool
from shapecheck.options import Options
from shapecheck.report.outcome import with_extra
from shapecheck.results import Counterexample, Result
from shapecheck.rules.declaration import Rule

Answer = Literal["same-fault", "other-fault", "no-fault", "undecided", "not-run"]

_RUNS = 6


class Confirmation(TypedDict):
    tool: str
    verdict: Answer
    detail: str
    command: str | None


def with_confirmations(
    rules: Sequence[Rule],
    results: Sequence[Result],
    tool: Tool,
    options: Options,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    """Each result that has a counterexample gets `extra["compiler"]`."""
    found = {at: result.counterexample for at, result in enumerate(results) if result.counterexample}
    answers = run_all(
        lambda at: _confirmation(found[at], Compiler(tool, trigger_of(rules[at], options.llvm), options)),
        list(found),
        lost=lambda _, why: Confirmation(tool=tool.name, verdict="undecided", detail=why, command=None),
        limit=lambda _: _RUNS * with_margin(options.timeout),
        jobs=jobs,
        progress=progress,
    )
    added = dict(zip(found, answers))
    return [with_extra(each, compiler=added[at]) if at in added else each for at, each in enumerate(results)]


def _confirmation(found: Counterexample, compiler: Compiler) -> Confirmation:
    name = compiler.tool.name
    if obstacle := compiler.obstacle():
        return Confirmation(tool=name, verdict="not-run", detail=obstacle, command=None)
    verdict, detail = _answer(found, compiler)
    return Confirmation(
        tool=name, verdict=verdict, detail=detail, command=compiler.command(case_of(found).function)
    )


def _answer(found: Counterexample, compiler: Compiler) -> tuple[Answer, str]:
    case = case_of(found)
    outcome = compiler.alone(case.function)
    if outcome.status in ("rejected", "failed"):
        what = "it rejects the input" if outcome.status == "rejected" else "the trigger fails"
        return "not-run", f"{what}: {outcome.reason}"
    match fault := fault_on_any_input(case, outcome, compiler):
        case Undecided(why):
            return "undecided", why
        case Fault(kind=kind, counterexample=shown):
            detail = fault.complaint or (shown.summary if shown else "")
            return ("same-fault", detail) if kind == found.kind else ("other-fault", f"{kind}: {detail}")
    is_left_alone = outcome.function is not None and is_unchanged(case.function, outcome.function)
    return "no-fault", "it leaves the counterexample alone" if is_left_alone else "its output is proved right"
