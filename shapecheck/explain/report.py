"""An explanation, for people and for scripts."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck.explain.explanation import Explanation
from shapecheck.explain.guards import GuardRole, scope_of
from shapecheck.explain.repairs import MAX_CONDITIONS
from shapecheck.report.counterexample import describe_counterexample
from shapecheck.report.findings import Findings
from shapecheck.report.json import json_counterexample, json_report
from shapecheck.report.outcome import with_extra
from shapecheck.report.style import paint, printable


def explanation_json(explanation: Explanation, llvm: int) -> str:
    guards = [
        {
            "name": guard.name,
            "is_assumption": guard.is_assumption,
            "role": guard.role,
            "detail": guard.detail,
            "counterexample": guard.counterexample and json_counterexample(guard.counterexample, llvm),
        }
        for guard in explanation.guards
    ]
    repairs = [{"conditions": each.conditions, "ranks": each.proof.ranks} for each in explanation.repairs]
    return json_report(Findings([with_extra(explanation.result, guards=guards, repairs=repairs)]), llvm=llvm)


def explanation_text(explanation: Explanation, llvm: int, colour: bool) -> str:
    result = explanation.result
    name = paint(printable(result.name), "bold", colour)
    if result.counterexample is not None:
        lines = [f"{name} is refuted ({result.kind}): {printable(result.counterexample.summary)}"]
        lines += [*describe_counterexample(result.counterexample, llvm, colour), "", *_repairs(explanation)]
    elif result.verdict == "proved":
        lines = [f"{name} is proved {scope_of(result)}." + " It has no guards." * (not explanation.guards)]
        lines += [line for guard in explanation.guards for line in _guard(guard, llvm, colour)]
        if not explanation.redundant_together:
            lines += [
                "",
                "Each redundant guard can go by itself, but no proof was found without all of them.",
            ]
    else:
        lines = [f"{name} is {result.verdict}: {printable(result.detail)}"]
    return "\n".join(lines) + "\n"


def _guard(guard: GuardRole, llvm: int, colour: bool) -> Iterator[str]:
    role = paint(guard.role, "green" if guard.role == "needed" else "yellow", colour)
    yield from ("", f"{role}: {'the assumption that ' * guard.is_assumption}{printable(guard.name)}")
    yield f"  {'without it, ' * (guard.counterexample is not None)}{printable(guard.detail)}"
    if guard.counterexample is not None:
        yield from (
            f"  {line}".rstrip() for line in describe_counterexample(guard.counterexample, llvm, colour)
        )


def _repairs(explanation: Explanation) -> Iterator[str]:
    if explanation.repairs:
        yield "With any one of these further guards, it is proved and still fires:"
    else:
        yield f"No repair by up to {MAX_CONDITIONS} further guards leaves it work: change what it builds."
    for repair in explanation.repairs:
        first, *others = map(printable, repair.conditions)
        yield from ("", f"  - {first}", *(f"    and {each}" for each in others))
        yield f"    (proved {scope_of(repair.proof)})"
    if explanation.is_cut_short:
        yield from ("", "The search reached its limit on attempts, so there may be others.")
