"""Checks the compilation that a saved log shows."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from shapecheck.batch.passes.following import Event, Follower
from shapecheck.batch.passes.steps import step_jobs
from shapecheck.batch.pool import Progress, stream
from shapecheck.errors import InputError
from shapecheck.ir import Function, Location
from shapecheck.mlir.logs.dumps import Dump, Entry, read_log
from shapecheck.mlir.logs.program import Excerpt
from shapecheck.mlir.reader import STDIN, read_text
from shapecheck.options import NEWEST_LLVM, Options
from shapecheck.report.findings import Ending, Finding, Skipped

_HOW = (
    "run the compiler with --mlir-print-ir-before-all --mlir-print-ir-after-all, and save its standard error"
)


@dataclass(frozen=True)
class Log:
    name: str
    entries: Iterator[Entry]
    llvm: int | None
    """The release that wrote it, as far as its first dump tells."""

    @staticmethod
    def open(path: str) -> Log:
        """`path` is a log, a tree folder, or `-`."""
        name, entries = STDIN if path == "-" else path, read_log(path)
        first = next((entry for entry in entries if isinstance(entry, Dump)), None)
        if first is None:
            raise InputError(f"it holds no dump: {_HOW}", Location(name))
        return Log(name, itertools.chain([first], entries), NEWEST_LLVM if first.is_new_style else None)


def check_log(
    log: Log, options: Options, *, jobs: int | None = None, progress: Progress | None = None
) -> Iterator[Finding]:
    read = partial(_read_in_log, options.stated_llvm)
    return stream(operator.call, step_jobs(_events(log), read, options), jobs=jobs, progress=progress)


def _read_in_log(llvm: int | None, excerpt: Excerpt) -> Function:
    """With the locations of the log."""
    return read_text("\n".join(excerpt.lines), llvm=llvm, origins=excerpt.origins)[0]


def _events(log: Log) -> Iterator[Event]:
    """A log in which nothing can be compared must not pass."""
    follower = Follower()
    events = follower.events(log.entries)
    held: list[Event] = []
    for event in events:
        held.append(event)
        if follower.comparisons or not isinstance(event, Ending | Skipped):
            break
    else:
        raise InputError(f"it shows no function twice: {_HOW}", Location(log.name))
    yield from held
    yield from events
