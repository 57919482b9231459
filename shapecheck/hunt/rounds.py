"""One batch of samples: made, compiled, validated, and compared with their rule if they have one."""

from __future__ import annotations

import contextlib
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from shapecheck import ir
from shapecheck.concrete.verifier import first_violation
from shapecheck.hunt.compiler import Compiler, Outcome
from shapecheck.hunt.drift import DRIFTS, Agreement, compare
from shapecheck.hunt.faults import Fault, Undecided, fault_on_any_input
from shapecheck.hunt.likeness import is_unchanged
from shapecheck.hunt.reduction import Reducer
from shapecheck.hunt.samples import Sample
from shapecheck.hunt.triggers import Trigger
from shapecheck.mlir.tool import Tool
from shapecheck.options import Options
from shapecheck.smt.prover import Prover
from shapecheck.smt.solver import OutOfTime

ROUND_SIZE = 16


@dataclass(frozen=True)
class Subject:
    """A rule or a test input."""

    key: str
    trigger: Trigger
    samples: Callable[[Round, Prover], Iterator[Sample]]
    is_known_to_run: bool = False
    """Whether the tool has already taken the trigger."""


@dataclass(frozen=True)
class Sighting:
    fault: Fault
    is_whole: bool
    """Whether it takes all the ops of its sample."""
    variation: tuple[str, ...]


@dataclass(frozen=True)
class Disagreement:
    drift: Agreement
    sample: Sample
    outcome: Outcome


@dataclass
class Findings:
    counts: Counter[str] = field(default_factory=Counter)
    sightings: list[Sighting] = field(default_factory=list)
    disagreements: list[Disagreement] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Why a sample was left without a verdict."""
    refusals: list[str] = field(default_factory=list)
    """The errors that the passes gave of their own accord."""
    failures: list[str] = field(default_factory=list)
    """Why a round was lost."""
    finished_rounds: int = 0
    seconds: float = 0.0

    def add(self, other: Findings) -> None:
        self.counts += other.counts
        self.sightings += other.sightings
        self.disagreements += other.disagreements
        self.doubts += other.doubts
        self.refusals += other.refusals
        self.failures += other.failures
        self.finished_rounds += other.finished_rounds
        self.seconds += other.seconds


@dataclass(frozen=True)
class Round:
    subject: Subject
    tool: Tool
    options: Options
    seed: int
    number: int
    size: int
    deadline: float

    def play(self) -> Findings:
        start = time.monotonic()
        prover, findings = Prover(self.deadline - start), Findings()
        compiler = Compiler(self.tool, self.subject.trigger, self.options)
        samples: dict[str, Sample] = {}
        has_all = False
        with contextlib.suppress(OutOfTime):
            # Half of the time is left for judging the samples that there are by then.
            for sample in self.subject.samples(self, Prover((self.deadline - start) / 2)):
                samples.setdefault(compiler.source(sample.case.function), sample)
            has_all = True
        built = [each.rewritten for each in samples.values() if each.role != "aimed" and each.rewritten]
        valid = [function for function in built if not first_violation(function, compiler.llvm)]
        compiler.prefetch([*(sample.case.function for sample in samples.values()), *valid])
        with contextlib.suppress(OutOfTime):
            for sample in samples.values():
                self._judge(sample, compiler, prover, findings)
            findings.finished_rounds += has_all
        findings.seconds = time.monotonic() - start
        return findings

    def _judge(self, sample: Sample, compiler: Compiler, prover: Prover, findings: Findings) -> None:
        """Whatever is reported has been seen with the sample alone in the tool."""
        seconds = prover.solver.seconds_left()
        outcome = compiler.outcome(sample.case.function)
        if outcome.status == "rejected":
            findings.counts["rejected"] += 1
            findings.doubts.append(f"{self.tool.name} rejects an instance: {outcome.reason}")
            return
        agreement, verdict = _examine(sample, outcome, compiler, seconds)
        if agreement in DRIFTS or isinstance(verdict, Fault):
            in_batch, alone = verdict, compiler.alone(sample.case.function)
            if not _is_same(outcome, alone):
                outcome = alone
                agreement, verdict = _examine(sample, outcome, compiler, seconds)
            if isinstance(in_batch, Fault) and verdict is None:
                verdict = Undecided(f"{self.tool.name} goes wrong only after other inputs, so it keeps state")
        if agreement == "not-run":
            verdict = Undecided(f"the trigger fails: {outcome.reason}")
        findings.counts.update(
            ["total", sample.role, _treatment(sample, outcome), *filter(None, [agreement])]
        )
        findings.refusals += [outcome.reason] * (outcome.status == "failed")
        if agreement and agreement in DRIFTS:
            findings.disagreements.append(Disagreement(agreement, sample, outcome))
        if isinstance(verdict, Undecided):
            findings.counts["undecided"] += 1
            findings.doubts.append(verdict.why)
        elif verdict is not None:
            # Each try at reducing a hang takes the whole time-out.
            fault = verdict if verdict.is_hang else Reducer(compiler, prover).to_its_ops(verdict)
            is_whole = len(fault.case.steps) == len(sample.case.steps)
            findings.sightings.append(Sighting(fault, is_whole, sample.variation))


def _treatment(sample: Sample, outcome: Outcome) -> str:
    if outcome.status == "failed":
        return "refused"
    before, after = sample.case.function, outcome.function
    # A named op counts as unchanged in the generic that it stands for.
    is_left_alone = after and is_unchanged(before, after) and _names(after) <= _names(before)
    return "left-alone" if is_left_alone else "rewritten"


def _names(function: ir.Function) -> set[str]:
    return {op.name for op in function.body.ops}


def _examine(
    sample: Sample, outcome: Outcome, compiler: Compiler, seconds: float
) -> tuple[Agreement | None, Fault | Undecided | None]:
    agreement = None if sample.role == "aimed" else compare(sample, outcome, compiler)
    return agreement, fault_on_any_input(sample.case, outcome, compiler, seconds)


def _is_same(one: Outcome, other: Outcome) -> bool:
    if one.function is None or other.function is None:
        return one == other
    return one.status == other.status and is_unchanged(one.function, other.function)
