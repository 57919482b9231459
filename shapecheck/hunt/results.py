"""What a hunt found for a rule, as results. docs/hunting.md describes their fields."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from shapecheck.hunt.compiler import Compiler
from shapecheck.hunt.drift import DRIFTS
from shapecheck.hunt.families import Family
from shapecheck.hunt.groups import Group
from shapecheck.hunt.rounds import Disagreement, Findings
from shapecheck.report.counterexample import mlir_text
from shapecheck.report.outcome import with_extra, with_objection
from shapecheck.report.regression import Reproducer
from shapecheck.results import Result

_KIND_ORDER = ("value", "shape", "undefined-behavior", "invalid-ir", "crash")
_NO_AGREEMENT = "no instance agreed, so nothing ties this rule to the compiler"


class DriftExample(TypedDict):
    kind: str
    guard: str | None
    instances: int
    summary: str
    command: str
    rule_builds: str | None
    compiler_builds: str | None


def untried(family: Family, compiler: Compiler, why: str) -> Result:
    return replace(_about(family, compiler), verdict="unsupported", detail=why)


def results_of(
    family: Family, compiler: Compiler, found: Findings, groups: Sequence[Group], is_cut_short: bool
) -> list[Result]:
    """One for each cause of faults, or else one. The first has the rule's name, counts and drift."""
    about = _about(family, compiler)
    own = [group for group in groups if group.rule == family.name]
    own.sort(key=lambda group: (_KIND_ORDER.index(group.fault.kind), group.fault.case.size))
    first, *rest = [_refuted(about, group) for group in own] or [_without_fault(about, found)]
    elsewhere = {group.rule: None for group in groups if group.seen[family.name] and group not in own}
    first = with_extra(
        replace(first, seconds=found.seconds),
        instances=_counts(found),
        cut_short=is_cut_short,
        drift=_drift_examples(found.disagreements, compiler),
        notes=[
            *[_NO_AGREEMENT] * bool(found.counts["total"] and not found.counts["agreed"]),
            *(f"some of its instances show a fault that is listed under {name}" for name in elsewhere),
            *(f"not validated: {why}" for why in found.doubts[:1]),
            *(f"a batch was lost: {why}" for why in found.failures[:1]),
        ],
    )
    if found.disagreements:
        first = with_objection(first, f"the compiler has drifted from {family.model.name}")
    return [first, *(replace(each, name=f"{each.name}#{at}") for at, each in enumerate(rest, 2))]


def _about(family: Family, compiler: Compiler) -> Result:
    model = family.model
    return Result(
        name=family.name,
        verdict="no-fault-found",
        location=model.location,
        upstream=model.upstream,
        trigger=tuple(compiler.flags),
        extra={"rule": family.name, "model": model.name},
    )


def _without_fault(about: Result, found: Findings) -> Result:
    counts = found.counts
    if found.failures or counts["total"] == counts["undecided"]:
        nothing = "no instance was made: the budget is too small, or the rule never fires"
        return replace(about, verdict="unknown", detail=[*found.failures, *found.doubts, nothing][0])
    return replace(about, detail=f"in {counts['total']} instances")


def _refuted(about: Result, group: Group) -> Result:
    fault, compiler = group.fault, group.compiler
    function = fault.case.function
    wrong_output = None if fault.complaint else compiler.custom_form(function)
    reproducer = Reproducer(
        commands=[compiler.words], input=compiler.source(function), wrong_output=wrong_output
    )
    return with_extra(
        replace(
            about,
            verdict="refuted",
            kind=fault.kind,
            counterexample=fault.counterexample,
            detail=fault.complaint,
        ),
        command=compiler.command(function),
        reproducer=reproducer,
        sightings=group.seen.total(),
        not_reduced=group.unfinished,
        needs_whole_match=bool(group.whole),
    )


def _counts(found: Findings) -> dict[str, int]:
    counts = found.counts
    return {
        "total": counts["total"],
        "fired": counts["fires"],
        "agreed": counts["agreed"],
        "near_misses": counts["near-miss"],
        "declined": counts["declined"],
        "overlapped": counts["overlapped"],
        "drifted": sum(counts[drift] for drift in DRIFTS),
        "faulty": len(found.sightings),
        "undecided": counts["undecided"],
        "rejected": counts["rejected"],
    }


def _drift_examples(disagreements: Sequence[Disagreement], compiler: Compiler) -> list[DriftExample]:
    """The plainest of each kind, and for a guard of each guard."""
    kinds: dict[tuple[str, str | None], list[Disagreement]] = {}
    for each in sorted(disagreements, key=lambda each: each.sample.case.size):
        kinds.setdefault((each.drift, each.sample.guard), []).append(each)
    return [_drift_example(like[0], len(like), compiler) for like in kinds.values()]


def _drift_example(example: Disagreement, count: int, compiler: Compiler) -> DriftExample:
    sample, outcome, tool = example.sample, example.outcome, compiler.tool.name
    summary = {
        "did-not-fire": f"the rule fires, but {tool} does not",
        "built-otherwise": f"{tool} builds something else than the rule",
        "fired-against-guard": f"{tool} fires where the guard '{sample.guard}' says no",
    }[example.drift]
    shows_output = example.drift == "built-otherwise" and outcome.function
    return DriftExample(
        kind=example.drift,
        guard=sample.guard,
        instances=count,
        summary=f"{summary}: {outcome.reason}" if outcome.reason else summary,
        command=compiler.command(sample.case.function),
        rule_builds=mlir_text(sample.rewritten, compiler.llvm) if sample.rewritten else None,
        compiler_builds=mlir_text(outcome.function, compiler.llvm)
        if shows_output and outcome.function
        else None,
    )
