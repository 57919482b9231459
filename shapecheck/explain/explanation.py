"""Decides a rule, and then looks into its guards or its repairs."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from shapecheck.batch.pool import Progress, run_all, with_margin
from shapecheck.errors import InputError
from shapecheck.explain.guards import GuardRole, guards_of, role_of, without
from shapecheck.explain.repairs import Repair, RepairSearch
from shapecheck.options import Options
from shapecheck.results import Result
from shapecheck.rules.declaration import Rule
from shapecheck.rules.derivation import Deriver
from shapecheck.rules.proving import decide
from shapecheck.rules.refuting import Refutation
from shapecheck.smt.prover import Prover


@dataclass(frozen=True)
class Explanation:
    result: Result
    guards: list[GuardRole] = field(default_factory=list)
    redundant_together: bool = True
    """Whether the rule is still proved with all its redundant guards dropped at once."""
    repairs: list[Repair] = field(default_factory=list)
    is_cut_short: bool = False
    """The search for repairs stopped before it had tried everything."""


def explain(
    rule: Rule, options: Options, jobs: int | None = None, progress: Progress | None = None
) -> Explanation:
    refutations: list[Refutation] = []
    result = decide(
        Deriver(rule, Prover(options.timeout), options.llvm), replace(options, list_guards=True), refutations
    )
    if refutations:
        search = RepairSearch(rule, options, refutations[0])
        return Explanation(result, repairs=search.weakest(progress), is_cut_short=search.is_cut_short)
    if result.verdict != "proved":
        return Explanation(result)
    guards = run_all(
        lambda guard: role_of(*guard, rule, options),
        list(guards_of(result).items()),
        lost=lambda guard, why: GuardRole(*guard, "unknown", why),
        limit=lambda _: with_margin(options.timeout),
        jobs=jobs,
        progress=progress,
        jobs_a_worker=1,
    )
    redundant = [guard.name for guard in guards if guard.role == "redundant"]
    return Explanation(result, guards, len(redundant) < 2 or _holds_without(rule, redundant, options))


def _holds_without(rule: Rule, names: list[str], options: Options) -> bool:
    try:
        return without(rule, names, options).verdict == "proved"
    except InputError:
        return False
