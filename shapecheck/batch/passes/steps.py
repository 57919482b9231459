"""Checks each change that a log shows."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from shapecheck.batch.compilation import check_rewritten
from shapecheck.batch.passes.differences import Change
from shapecheck.batch.passes.elided import Elided, Unmatched, with_constants_as_arguments
from shapecheck.batch.passes.following import Event
from shapecheck.batch.pool import Job, with_margin
from shapecheck.batch.validate import Pair, with_changes
from shapecheck.errors import InputError
from shapecheck.ir import Function
from shapecheck.mlir.logs.program import Excerpt
from shapecheck.mlir.logs.spelling import without_locations
from shapecheck.options import Options
from shapecheck.report.changes import changed_lines
from shapecheck.report.findings import Finding, Step, Timeline
from shapecheck.report.outcome import with_extra
from shapecheck.results import Result, Verdict

Reader = Callable[[Excerpt], Function]

_FLOATS = re.compile(r"tensor<[\dx]*b?f\d")


def step_jobs(events: Iterable[Event], read: Reader, options: Options) -> Iterator[Finding | Job]:
    for event in events:
        if not isinstance(event, tuple):
            yield event
            continue
        timeline, change = event
        finish = partial(_step, timeline, change.flag, change.notes, change.has_failed)
        if change.outside:
            result = _without_check(change, "unsupported", f"{change.outside} is outside what is modelled")
            yield from finish(with_extra(result, outside=change.outside))
        else:
            yield Job(
                partial(_check, change, read, options),
                with_margin(options.timeout),
                lost=partial(_without_check, change, "unknown"),
                then=finish,
            )


def _step(
    timeline: Timeline, flag: str | None, notes: list[str], has_failed: bool, result: Result
) -> list[Step]:
    if has_failed and result.kind != "invalid-ir":
        return []
    detail = "\n".join(filter(None, [result.detail, *notes]))
    return [Step(timeline, with_extra(replace(result, name=timeline.name, detail=detail), **{"pass": flag}))]


def _check(change: Change, read: Reader, options: Options) -> Result:
    is_generic = any(each.lines[each.own][0].startswith('"') for each in (change.before, change.after))
    result = _verdict(change, read, replace(options, keep_changes=options.keep_changes and is_generic))
    if is_generic and (found := result.counterexample):
        return with_changes(result, Pair(found.before, found.after), options.llvm)
    if not is_generic and (options.keep_changes or result.verdict == "refuted"):
        # The compiler's own text has the attributes that ours leaves out, and the lines that the user knows.
        old, new = (
            [without_locations(line)[0] for line in each.lines] for each in (change.before, change.after)
        )
        return with_extra(result, changes=changed_lines(old, new))
    return result


def _verdict(change: Change, read: Reader, options: Options) -> Result:
    try:
        before, after, constants = with_constants_as_arguments(change.before, change.after)
        result = check_rewritten(Pair(read(before), read(after)), options)
    except Unmatched as unmatched:
        return _without_check(
            change, "unsupported", f"{unmatched}: make the log without --mlir-elide-* flags"
        )
    except InputError as error:
        result = _without_check(change, "unsupported", f"cannot read the dump: {error.cause}")
        return replace(result, location=error.location or result.location)
    if result.verdict in ("refuted", "vacuous"):
        if doubt := change.doubt or _doubt_of_constants(result, constants):
            found = result.counterexample.summary if result.counterexample else result.detail
            why = f"{doubt}; if that does not matter, {found}"
            return replace(_without_check(change, "unknown", why), seconds=result.seconds)
        return replace(result, detail="\n".join(filter(None, [result.detail, change.caveat])))
    if result.verdict == "proved" and change.gap:
        return replace(_without_check(change, "unknown", change.gap), seconds=result.seconds)
    if result.verdict != "proved":
        return result
    assumptions = filter(None, [*(each.assumption for each in constants), change.assumption])
    return replace(result, assumptions=(*result.assumptions, *assumptions))


def _doubt_of_constants(result: Result, constants: list[Elided]) -> str:
    """A pass may fold something into a constant, or rely on its elements. No float decides a shape."""
    are_floats = all(_FLOATS.match(each.type) for each in constants)
    is_certain = result.kind == "invalid-ir" or (result.kind == "shape" and are_floats)
    return "" if is_certain or not constants else "the pass may have changed or used an elided constant"


def _without_check(change: Change, verdict: Verdict, detail: str) -> Result:
    location = change.after.origins[change.after.own.start]
    return Result(name=change.name, verdict=verdict, detail=detail, location=location)
