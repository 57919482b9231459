"""Hunts with variants of test inputs, and gives results. docs/hunting.md describes their fields."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from shapecheck.batch.chunks import Chunk, chunks_of, find_files
from shapecheck.batch.compilation import Compilation
from shapecheck.batch.opt import accepted_pipeline
from shapecheck.batch.pool import run_all
from shapecheck.errors import InputError
from shapecheck.hunt.hunting import Catch, Hunt
from shapecheck.hunt.results import notes_on, numbered, refutations
from shapecheck.hunt.rounds import ROUND_SIZE, Findings, Round, Subject
from shapecheck.hunt.samples import Sample
from shapecheck.hunt.variants.originals import Original, about, originals_in
from shapecheck.hunt.variants.walks import variants
from shapecheck.report.findings import Finding
from shapecheck.report.outcome import with_extra
from shapecheck.results import Result, Verdict
from shapecheck.smt.prover import Prover

_NO_TIME = "no variant was tried: the budget is too small"
_UNFAITHFUL = (
    "the passes treat the function otherwise once it is printed anew, so its variants may miss the rewrite;"
    " it may depend on an attribute that shapecheck does not keep"
)


def hunt_tests(hunt: Hunt, paths: Sequence[str], flags: Sequence[str] | None) -> list[Finding]:
    """With no flags, RUN lines give them."""
    with tempfile.TemporaryDirectory() as folder:
        if flags is None:  # whatever a test's passes leave in the working directory is thrown away
            hunt = replace(hunt, tool=replace(hunt.tool, folder=folder))
        entries = _read(hunt, paths, flags)
        originals = {str(at): each for at, each in enumerate(entries) if isinstance(each, Original)}
        subjects = [
            Subject(key, each.trigger, partial(_samples, each), each.is_compiled)
            for key, each in originals.items()
        ]
        catches = iter(hunt.run(subjects))
        return [
            finding
            for each in entries
            for finding in (_results(next(catches), originals) if isinstance(each, Original) else [each])
        ]


def _read(hunt: Hunt, paths: Sequence[str], flags: Sequence[str] | None) -> list[Original | Finding]:
    pipeline = None if flags is None else accepted_pipeline(hunt.tool, flags)
    parts = [part for file in find_files(paths, lit=flags is None) for part in chunks_of(file, pipeline)]
    answers: Iterator[Sequence[Original | Finding | InputError]] = iter(
        run_all(
            partial(_originals_in_time, hunt.end_of_search),
            [Compilation(hunt.tool, part, hunt.options) for part in parts if isinstance(part, Chunk)],
            lost=lambda each, why: [_about_chunk(each.chunk, "unknown", why)],
            limit=lambda _: hunt.budget + hunt.options.timeout,
            jobs=hunt.jobs,
            progress=hunt.progress,
        )
    )
    entries: list[Original | Finding] = []
    errors = []
    for part in parts:
        if not isinstance(part, Chunk):
            entries.append(part)
            continue
        for each in next(answers):
            if isinstance(each, InputError):
                errors.append(each)
            entries.append(
                _about_chunk(part, "unsupported", each.cause) if isinstance(each, InputError) else each
            )
    if len(errors) == sum(isinstance(each, Original | Result) for each in entries):
        raise errors[0] if errors else InputError("there is no function to vary")
    return entries


def _originals_in_time(
    deadline: float, compilation: Compilation
) -> Sequence[Original | Finding | InputError]:
    if time.monotonic() > deadline:
        return [_about_chunk(compilation.chunk, "unknown", _NO_TIME)]
    return originals_in(compilation)


def _about_chunk(chunk: Chunk, verdict: Verdict, detail: str) -> Result:
    return replace(about(chunk, str(chunk.location), chunk.location), verdict=verdict, detail=detail)


def _samples(original: Original, round: Round, prover: Prover) -> Iterator[Sample]:
    first = round.number * ROUND_SIZE
    return variants(original.case, range(first, first + round.size), round.seed, prover, round.options.llvm)


def _results(catch: Catch, originals: Mapping[str, Original]) -> list[Result]:
    """One for each cause of faults, or else one. The first has the function's name and the counts."""
    original, found = originals[catch.key], catch.found
    if catch.obstacle:
        return [replace(original.about, verdict="unsupported", detail=catch.obstacle)]
    own = [group for group in catch.groups if group.origin == catch.key]
    first, *rest = refutations(original.about, own) or [_without_fault(original, found)]
    others = [originals[group.origin].about for group in catch.groups if group not in own]
    notes = [
        *[_UNFAITHFUL] * (not original.is_faithful),
        *["the passes change no variant"] * (found.counts["left-alone"] == found.counts["total"] > 0),
        *(
            f"some variants show a fault that is listed under {each.name}, at {each.location}"
            for each in others
        ),
        *notes_on(found),
    ]
    first = with_extra(
        replace(first, seconds=found.seconds),
        instances=_counts(found),
        cut_short=catch.is_cut_short,
        notes=[note for note in dict.fromkeys(notes) if not (first.detail and note.endswith(first.detail))],
    )
    return numbered([first, *rest])


def _without_fault(original: Original, found: Findings) -> Result:
    counts = found.counts
    if not original.is_faithful or found.failures:
        why = [*found.failures, _UNFAITHFUL][0]
    elif counts["refused"] == counts["total"] > 0:
        why = f"the passes fail on every variant: {found.refusals[0]}"
    elif not counts["total"] or counts["undecided"] == counts["rewritten"] > 0:
        why = [*found.doubts, _NO_TIME][0]
    else:
        return replace(original.about, detail=f"in {counts['total']} variants")
    return replace(original.about, verdict="unknown", detail=why)


def _counts(found: Findings) -> dict[str, int]:
    counts = {name: found.counts[name] for name in ("total", "rewritten", "refused", "undecided", "rejected")}
    return counts | {"faulty": len(found.sightings)}
