"""Whether results pass the gate."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, cast

from shapecheck.results import Result

Outcome = Literal["passed", "failed", "undecided"]


def with_extra(result: Result, **extra: object) -> Result:
    return replace(result, extra={**result.extra, **extra})


def with_objection(result: Result, why: str) -> Result:
    """Fails a result whatever its verdict. Every format shows why."""
    return with_extra(result, objection=why)


def kernel_check(result: Result) -> Mapping[str, Any] | None:
    """What `prove --kernel` adds to a rule's result: at least a `verdict` and a `detail`."""
    return cast("Mapping[str, Any] | None", result.extra.get("kernel"))


def changes_of(result: Result) -> Sequence[str]:
    """The lines that a pass changed, where they were kept."""
    return cast("Sequence[str]", result.extra.get("changes", ()))


def objection(result: Result) -> str | None:
    """Why a result fails, where the verdict does not say it all."""
    if "objection" in result.extra:
        return str(result.extra["objection"])
    if result.expected is None or result.verdict not in ("proved", "refuted", "vacuous"):
        return None
    if result.verdict == result.expected and result.expected_kind in (None, result.kind):
        return None
    return f"expected {result.expected}" + (f": {result.expected_kind}" if result.expected_kind else "")


def outcome(result: Result) -> Outcome:
    if result.extra.get("known"):
        return "passed"
    if objection(result):
        return "failed"
    if result.verdict in ("unknown", "unsupported"):
        return "undecided"
    if result.verdict in ("refuted", "vacuous", "differs") and result.verdict != result.expected:
        return "failed"
    kernel = kernel_check(result)
    return "undecided" if kernel and kernel["verdict"] in ("unknown", "unsupported") else "passed"


def worst_outcome(results: Sequence[Result]) -> Outcome:
    outcomes = set(map(outcome, results))
    return "failed" if "failed" in outcomes else "undecided" if "undecided" in outcomes else "passed"


def exit_status(results: Sequence[Result]) -> int:
    return {"passed": 0, "failed": 1, "undecided": 3}[worst_outcome(results)]


def verdict_counts(results: Sequence[Result]) -> dict[str, int]:
    return dict(Counter(result.verdict for result in results).most_common())


def unsupported_op_counts(results: Sequence[Result]) -> dict[str, int]:
    """For each op, how many results it held up; the most frequent first."""
    return dict(Counter(op for result in results for op in sorted(set(result.unsupported_ops))).most_common())
