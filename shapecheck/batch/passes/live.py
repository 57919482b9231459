"""Has a compiler write a log of one chunk, and checks the compilation that it shows."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from shapecheck.batch.chunks import Chunk
from shapecheck.batch.compilation import Compilation, Compiled, without_chatter
from shapecheck.batch.passes.following import Follower
from shapecheck.batch.passes.steps import step_jobs
from shapecheck.batch.pool import Job
from shapecheck.batch.snapshot import GENERIC_FORM, LOCAL_SCOPE, read_snapshot
from shapecheck.ir import Function
from shapecheck.mlir.logs.dumps import Entry, as_dump, read_log
from shapecheck.mlir.logs.program import Excerpt
from shapecheck.mlir.tool import ToolRun
from shapecheck.report.findings import Finding
from shapecheck.results import Result

_LOGGING = (
    *(flag for flag in GENERIC_FORM if flag != LOCAL_SCOPE),
    "--mlir-print-ir-before-all",
    "--mlir-print-ir-after-all",
    "--mlir-disable-threading",
)


@dataclass(frozen=True)
class Logged:
    compiled: Compiled
    """What there is to say of the chunk as a whole, such as a crash."""
    log: str | None = None
    """The path of a file."""
    input: str = ""
    output: str = ""
    """Empty if a pass failed."""


def compile_with_log(compilation: Compilation, folder: str) -> Logged:
    """One run of the compiler serves all passes."""
    chunk = compilation.chunk
    parsed = compilation.run(chunk.pipeline.without_passes())
    if not parsed.ok or '.func"(' not in parsed.output:
        return Logged(compilation.compile())
    run = ToolRun("ok", chunk.padded)
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as log:
        for command in chunk.pipeline.commands:
            if run.ok:
                run = without_chatter(compilation.tool.run(run.output, [*command, *_LOGGING], log))
    if run.ok:
        return Logged(Compiled(), log.name, parsed.output, run.output)
    if run.status == "stopped":
        return Logged(
            Compiled([compilation.lost(f"{compilation.tool.name} {run.reason}")]), log.name, parsed.output
        )
    compiled = compilation.compile()
    if compiled.skipped or compiled.bad_flags:
        return Logged(compiled)
    results = [each for each in compiled.entries if isinstance(each, Result)]
    about_chunk = [each for each in results if compilation.is_about_chunk(each)]
    if not about_chunk and not any(each.kind == "invalid-ir" for each in results):
        why = f"{compilation.tool.name} fails when it prints its passes: {run.reason}"
        return Logged(Compiled([compilation.lost(why)]))
    return Logged(replace(compiled, entries=about_chunk), log.name, parsed.output)


def logged_steps(compilation: Compilation, logged: Logged) -> Iterator[Finding | Job]:
    events = Follower(is_live=True).events(_entries(logged, compilation.chunk))
    return step_jobs(events, partial(_read_in_source, compilation), compilation.options)


def _entries(logged: Logged, chunk: Chunk) -> Iterator[Entry]:
    """With the input and the output around the dumps, no change goes unseen."""
    if logged.log:
        yield as_dump(logged.input, chunk.file)
        yield from read_log(logged.log)
        os.remove(logged.log)
    if logged.output:
        yield as_dump(logged.output, chunk.file)


def _read_in_source(compilation: Compilation, excerpt: Excerpt) -> Function:
    """With the locations and names of the user's file."""
    text = "\n".join(excerpt.lines)
    return read_snapshot(text, compilation.chunk, compilation.options.stated_llvm).functions[0]
