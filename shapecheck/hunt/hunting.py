"""Spends a budget on rounds of samples, and then on reducing one fault of each cause."""

from __future__ import annotations

import itertools
import time
from collections.abc import Sequence
from dataclasses import dataclass

from shapecheck.batch.pool import Progress, run_all, usable_cores
from shapecheck.errors import InputError
from shapecheck.hunt.compiler import Compiler
from shapecheck.hunt.families import Family
from shapecheck.hunt.faults import Fault
from shapecheck.hunt.groups import Group, grouped, sighted
from shapecheck.hunt.reduction import Reducer
from shapecheck.hunt.results import results_of, untried
from shapecheck.hunt.rounds import Findings, Round
from shapecheck.mlir.tool import Tool
from shapecheck.options import Options
from shapecheck.results import Result
from shapecheck.smt.prover import Prover

_ROUND_SIZE = 16
_SHARE_FOR_SEARCH = 0.8
_GRACE_SECONDS = 5.0


@dataclass(frozen=True)
class Hunt:
    tool: Tool
    options: Options
    seed: int
    count: int | None
    """Instances for each rule. With None, as many as the budget allows."""
    budget: float
    jobs: int | None = None
    progress: Progress | None = None

    def run(self, families: Sequence[Family]) -> list[Result]:
        start = time.monotonic()
        if not (trial := self.tool.run("")).ok:
            raise InputError(f"{self.tool.name} fails even on an empty input: {trial.reason}")
        compilers = {family.name: Compiler(self.tool, family.model, self.options.llvm) for family in families}
        by_trigger = {compiler.trigger: compiler for compiler in compilers.values()}
        obstacles = {trigger: compiler.obstacle() for trigger, compiler in by_trigger.items()}
        ready = [family for family in families if not obstacles[compilers[family.name].trigger]]
        findings = self._search(ready, start + self.budget * _SHARE_FOR_SEARCH) if ready else {}
        groups = grouped(sighted(findings, compilers))
        groups = grouped(self._reduce(groups, start + self.budget))
        results = []
        for family in families:
            compiler = compilers[family.name]
            if why := obstacles[compiler.trigger]:
                results.append(untried(family, compiler, why))
            else:
                found = findings[family.name]
                is_cut_short = found.finished_rounds * _ROUND_SIZE < (self.count or 0) and not found.failures
                results += results_of(family, compiler, found, groups, is_cut_short)
        return results

    def _search(self, families: Sequence[Family], deadline: float) -> dict[str, Findings]:
        """Every rule has its first round before any has its second."""
        findings = {family.name: Findings() for family in families}
        starts = itertools.count(0, _ROUND_SIZE) if self.count is None else range(0, self.count, _ROUND_SIZE)
        rounds = (
            Round(family, self.tool, self.options, self.seed, start // _ROUND_SIZE, size, deadline)
            for start in starts
            for size in [min(_ROUND_SIZE, self.count - start) if self.count else _ROUND_SIZE]
            for family in families
        )
        at_once = max(4 * len(families), 16 * (self.jobs or usable_cores()))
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
                findings[each.family.name].add(answer)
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
