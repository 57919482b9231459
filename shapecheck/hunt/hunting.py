"""Spends a budget on rounds of samples, and then on reducing one fault of each cause."""

from __future__ import annotations

import itertools
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from shapecheck.batch.pool import Progress, run_all, usable_cores
from shapecheck.errors import InputError
from shapecheck.hunt.compiler import Compiler
from shapecheck.hunt.faults import Fault
from shapecheck.hunt.groups import Group, grouped, sighted
from shapecheck.hunt.reduction import Reducer
from shapecheck.hunt.rounds import ROUND_SIZE, Findings, Round, Subject
from shapecheck.mlir.tool import Tool
from shapecheck.options import Options
from shapecheck.smt.prover import Prover

_SHARE_FOR_SEARCH = 0.8
_GRACE_SECONDS = 5.0


@dataclass(frozen=True)
class Catch:
    """What a hunt has for one subject."""

    key: str
    compiler: Compiler
    obstacle: str | None
    """Why it was not hunted."""
    found: Findings
    groups: Sequence[Group]
    """Those with a sighting of its own."""
    is_cut_short: bool


@dataclass(frozen=True)
class Hunt:
    tool: Tool
    options: Options
    seed: int
    count: int | None
    """Samples for each subject. With None, as many as the budget allows."""
    budget: float
    jobs: int | None = None
    progress: Progress | None = None
    start: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        if not (trial := self.tool.run("")).ok:
            raise InputError(f"{self.tool.name} fails even on an empty input: {trial.reason}")

    @property
    def end_of_search(self) -> float:
        return self.start + self.budget * _SHARE_FOR_SEARCH

    def run(self, subjects: Sequence[Subject]) -> list[Catch]:
        compilers = {each.key: Compiler(self.tool, each.trigger, self.options) for each in subjects}
        by_trigger = {each.trigger: compilers[each.key] for each in subjects if not each.is_known_to_run}
        obstacles = {trigger: compiler.obstacle() for trigger, compiler in by_trigger.items()}
        ready = [each for each in subjects if not obstacles.get(each.trigger)]
        findings = self._search(ready, self.end_of_search) if ready else {}
        groups = grouped(sighted(findings, compilers))
        groups = grouped(self._reduce(groups, self.start + self.budget))
        catches = []
        for each in subjects:
            found = findings.get(each.key, Findings())
            is_cut_short = found.finished_rounds * ROUND_SIZE < (self.count or 0) and not found.failures
            own = [group for group in groups if group.seen[each.key]]
            catches.append(
                Catch(each.key, compilers[each.key], obstacles.get(each.trigger), found, own, is_cut_short)
            )
        return catches

    def _search(self, subjects: Sequence[Subject], deadline: float) -> dict[str, Findings]:
        """Every subject has its first round before any has its second."""
        findings = {subject.key: Findings() for subject in subjects}
        starts = itertools.count(0, ROUND_SIZE) if self.count is None else range(0, self.count, ROUND_SIZE)
        rounds = (
            Round(subject, self.tool, self.options, self.seed, start // ROUND_SIZE, size, deadline)
            for start in starts
            for size in [min(ROUND_SIZE, self.count - start) if self.count else ROUND_SIZE]
            for subject in subjects
        )
        at_once = max(4 * len(subjects), 16 * (self.jobs or usable_cores()))
        while time.monotonic() < deadline and (some := list(itertools.islice(rounds, at_once))):
            answers = run_all(
                Round.play,
                some,
                lost=lambda _, why: Findings(failures=[why] * (time.monotonic() < deadline)),
                limit=lambda _: _seconds_until(deadline),
                jobs=self.jobs,
                progress=self.progress,
            )
            for each, answer in zip(some, answers):
                findings[each.subject.key].add(answer)
        return findings

    def _reduce(self, groups: Sequence[Group], deadline: float) -> list[Group]:
        def reduced(group: Group) -> tuple[Fault, str | None]:
            reducer = Reducer(group.compiler, Prover(deadline - time.monotonic()))
            return reducer.fully(group.fault), reducer.unfinished

        answers = run_all(
            reduced,
            groups,
            lost=lambda group, why: (group.fault, why),
            limit=lambda _: _seconds_until(deadline),
            jobs=self.jobs,
            progress=self.progress,
        )
        return [group.reduced_to(*answer) for group, answer in zip(groups, answers)]


def _seconds_until(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0) + _GRACE_SECONDS
