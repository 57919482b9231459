"""The parts of a result that a hunt from rules and one from test inputs have in common."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck.hunt.groups import Group
from shapecheck.hunt.rounds import Findings
from shapecheck.report.outcome import with_extra
from shapecheck.report.regression import Reproducer
from shapecheck.results import Result

_KIND_ORDER = ("value", "shape", "undefined-behavior", "invalid-ir", "crash")


def refutations(about: Result, groups: Sequence[Group]) -> list[Result]:
    """The gravest first."""
    ordered = sorted(groups, key=lambda group: (_KIND_ORDER.index(group.fault.kind), group.fault.case.size))
    return [_refuted(about, group) for group in ordered]


def numbered(results: Sequence[Result]) -> list[Result]:
    return [results[0], *(replace(each, name=f"{each.name}#{at}") for at, each in enumerate(results[1:], 2))]


def notes_on(found: Findings) -> list[str]:
    return [
        *(f"not validated: {why}" for why in found.doubts[:1]),
        *(f"a batch was lost: {why}" for why in found.failures[:1]),
    ]


def _refuted(about: Result, group: Group) -> Result:
    fault, compiler = group.fault, group.compiler
    function = fault.case.function
    wrong_output = None if fault.complaint else compiler.custom_form(function)
    reproducer = Reproducer(
        commands=compiler.commands, input=compiler.source(function), wrong_output=wrong_output
    )
    refuted = replace(
        about, verdict="refuted", kind=fault.kind, counterexample=fault.counterexample, detail=fault.complaint
    )
    return with_extra(
        refuted,
        command=compiler.command(function),
        reproducer=reproducer,
        sightings=group.seen.total(),
        not_reduced=group.unfinished,
        needs_whole_match=bool(group.whole),
        **({"variation": list(group.variation)} if "file" in about.extra else {}),
    )
