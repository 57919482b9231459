"""Hunts with instances of rules, and gives results. docs/hunting.md describes their fields."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypedDict

from shapecheck.hunt.compiler import Compiler
from shapecheck.hunt.drift import DRIFTS
from shapecheck.hunt.families import Family
from shapecheck.hunt.hunting import Catch, Hunt
from shapecheck.hunt.results import notes_on, numbered, refutations
from shapecheck.hunt.rounds import Disagreement, Findings, Round, Subject
from shapecheck.hunt.samples import Sample, Sampler, counterexamples
from shapecheck.hunt.triggers import trigger_of
from shapecheck.report.counterexample import mlir_text
from shapecheck.report.outcome import with_extra, with_objection
from shapecheck.results import Result
from shapecheck.smt.prover import Prover

_NO_AGREEMENT = "no instance agreed, so nothing ties this rule to the compiler"


class DriftExample(TypedDict):
    kind: str
    guard: str | None
    instances: int
    summary: str
    command: str
    rule_builds: str | None
    compiler_builds: str | None


def hunt_rules(hunt: Hunt, families: Sequence[Family]) -> list[Result]:
    llvm = hunt.options.llvm
    subjects = [
        Subject(each.name, trigger_of(each.model, llvm), partial(_samples, each)) for each in families
    ]
    return [result for pair in zip(families, hunt.run(subjects)) for result in _results(*pair)]


def _samples(family: Family, round: Round, prover: Prover) -> Iterator[Sample]:
    random = Random(f"{round.seed} {family.name} {round.number}")
    given = [] if round.number else list(counterexamples(family, round.options, prover))
    return Sampler(family, prover, round.options.llvm, random).samples(round.size, given)


def _results(family: Family, catch: Catch) -> list[Result]:
    """One for each cause of faults, or else one. The first has the rule's name, counts and drift."""
    model, found = family.model, catch.found
    about = Result(
        name=family.name,
        verdict="no-fault-found",
        location=model.location,
        upstream=model.upstream,
        trigger=catch.compiler.trigger.flags,
        extra={"rule": family.name, "model": model.name},
    )
    if catch.obstacle:
        return [replace(about, verdict="unsupported", detail=catch.obstacle)]
    own = [group for group in catch.groups if group.rule == family.name]
    first, *rest = refutations(about, own) or [_without_fault(about, found)]
    elsewhere = dict.fromkeys(group.rule for group in catch.groups if group not in own)
    first = with_extra(
        replace(first, seconds=found.seconds),
        instances=_counts(found),
        cut_short=catch.is_cut_short,
        drift=_drift_examples(found.disagreements, catch.compiler),
        notes=[
            *[_NO_AGREEMENT] * bool(found.counts["total"] and not found.counts["agreed"]),
            *(f"some of its instances show a fault that is listed under {name}" for name in elsewhere),
            *notes_on(found),
        ],
    )
    if found.disagreements:
        first = with_objection(first, f"the compiler has drifted from {model.name}")
    return numbered([first, *rest])


def _without_fault(about: Result, found: Findings) -> Result:
    counts = found.counts
    if counts["not-run"] and counts["not-run"] == counts["fires"]:
        return replace(about, verdict="unknown", detail=f"the trigger cannot be run: {found.refusals[0]}")
    if found.failures or counts["total"] == counts["undecided"]:
        nothing = "no instance was made: the budget is too small, or the rule never fires"
        return replace(about, verdict="unknown", detail=[*found.failures, *found.doubts, nothing][0])
    return replace(about, detail=f"in {counts['total']} instances")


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
        "not_run": counts["not-run"],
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
