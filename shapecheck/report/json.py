"""The report for scripts. docs/command-line.md describes the fields."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from shapecheck.ir import Location
from shapecheck.report.counterexample import mlir_text
from shapecheck.report.findings import Findings, Timeline
from shapecheck.report.outcome import objection, outcome, unsupported_op_counts, verdict_counts
from shapecheck.report.stretches import conclusion, first_wrong, is_proved
from shapecheck.results import Counterexample, Result

SCHEMA = 1


def json_document(results: Sequence[object], **rest: object) -> str:
    return json.dumps({"schema": SCHEMA, "results": results, **rest}, indent=2) + "\n"


def json_report(findings: Findings, *, llvm: int) -> str:
    results = findings.results
    positions = {id(result): position for position, result in enumerate(results)}
    return json_document(
        [_result(result, llvm) for result in results],
        llvm=llvm,
        counts=verdict_counts(results),
        unsupported_ops=unsupported_op_counts(results),
        skipped=findings.skipped,
        incomplete=findings.incomplete is not None,
        timelines=[_timeline(timeline, positions) for timeline in findings.timelines],
    )


def _timeline(timeline: Timeline, positions: Mapping[int, int]) -> dict[str, object]:
    wrong = first_wrong(timeline)
    return {
        "name": timeline.name,
        "file": timeline.file or None,
        "from": timeline.start,
        "to": timeline.finish,
        "steps": [positions[id(step)] for step in timeline.steps],
        "proved": bool(timeline.steps) and is_proved(timeline),
        "first_wrong_pass": wrong and wrong.extra["pass"],
        "conclusion": " ".join(conclusion(timeline)),
    }


def json_location(location: Location | None) -> dict[str, object] | None:
    return asdict(location) if location else None


def _result(result: Result, llvm: int) -> dict[str, object]:
    fields: dict[str, object] = {
        "name": result.name,
        "verdict": result.verdict,
        "kind": result.kind,
        "expected": result.expected,
        "expected_kind": result.expected_kind,
        "outcome": outcome(result),
        "ranks": result.ranks,
        "assumptions": result.assumptions,
        "seconds": round(result.seconds, 3),
        "detail": result.detail,
        "location": json_location(result.location),
        "upstream": result.upstream,
        "trigger": result.trigger,
        "unsupported_ops": result.unsupported_ops,
        "counterexample": json_counterexample(result.counterexample, llvm) if result.counterexample else None,
    }
    if "searched_rank" in result.extra:
        fields["other_counterexamples"] = [
            json_counterexample(each, llvm) for each in result.other_counterexamples
        ]
    if result.guards is not None:
        fields["assumed_guards"] = result.guards
    if why := objection(result):
        fields["objection"] = why
    return fields | {key: value for key, value in result.extra.items() if key not in fields}


def json_counterexample(found: Counterexample, llvm: int) -> dict[str, object]:
    return {
        "kind": found.kind,
        "summary": found.summary,
        "op": found.op,
        "location": json_location(found.location),
        "before": mlir_text(found.before, llvm),
        "after": mlir_text(found.after, llvm),
        "vscale": found.vscale,
        "inputs": [asdict(each) | {"elements": found.contents.get(each.name)} for each in found.arguments],
        "before_values": list(map(asdict, found.before_values)),
        "after_values": list(map(asdict, found.after_values)),
        "grids": asdict(found.grids) if found.grids else None,
        "shapes_only": found.shapes_only,
        "whenever": found.whenever,
    }
