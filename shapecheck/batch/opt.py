"""Runs a compiler over files, and validates what it does to each function."""

from __future__ import annotations

import contextlib
import itertools
import shlex
import tempfile
from collections.abc import Sequence
from dataclasses import replace

from shapecheck.batch.chunks import Chunk, chunks_of, find_files
from shapecheck.batch.compilation import Compilation, Compiled, check_rewritten
from shapecheck.batch.faults import investigate
from shapecheck.batch.pool import Progress, run_all
from shapecheck.batch.shard import Shard, take_shard
from shapecheck.batch.validate import settle
from shapecheck.errors import InputError
from shapecheck.mlir.pipeline import Pipeline, group_flags
from shapecheck.mlir.tool import Tool
from shapecheck.options import Options
from shapecheck.report.outcome import with_extra
from shapecheck.results import Result


def validate_compiler(
    paths: Sequence[str],
    tool: Tool,
    flags: Sequence[str] | None,
    options: Options,
    *,
    shard: Shard | None = None,
    reproducers: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> tuple[list[Result], list[str]]:
    """The results, and a note on each chunk that has none. With no flags, RUN lines give them."""
    pipeline = None if flags is None else _accepted_pipeline(tool, flags)
    files = take_shard(find_files(paths, lit=flags is None), shard, str)
    work = [item for file in files for item in chunks_of(file, pipeline)]
    with contextlib.ExitStack() as stack:
        if flags is None:  # whatever a test's passes leave in the working directory is thrown away
            tool = replace(tool, folder=stack.enter_context(tempfile.TemporaryDirectory()))
        compilations = [Compilation(tool, item, options) for item in work if isinstance(item, Chunk)]
        compiled = run_all(
            Compilation.compile,
            compilations,
            lost=Compilation.lost,
            limit=lambda compilation: compilation.limit,
            jobs=jobs,
            progress=progress,
        )
        if shard is None and len(compiled) == len(work):
            _require_something(compiled)
        entries = [entry for each in compiled for entry in each.entries]
        settled = iter(settle(entries, check_rewritten, options, jobs, progress))
        groups = [list(itertools.islice(settled, len(each.entries))) for each in compiled]
        groups = investigate(compilations, groups, reproducers, jobs, progress)
    in_order = iter(groups)
    results = [
        result
        for item in work
        for result in (_labelled(next(in_order), item) if isinstance(item, Chunk) else [item])
    ]
    notes = [
        f"{job.chunk.location}: {each.skipped}" for job, each in zip(compilations, compiled) if each.skipped
    ]
    return results, list(dict.fromkeys(notes))


def _accepted_pipeline(tool: Tool, words: Sequence[str]) -> Pipeline:
    """A mistyped flag is bad usage, and not a finding about every input."""
    if not words[0].startswith("-"):
        raise InputError(f"{shlex.quote(words[0])} is not a flag: files go before `--`")
    pipeline = Pipeline.of(group_flags(words))
    (flags,) = pipeline.commands
    trial = tool.run("", flags)
    # Passes that need something in their input may fail on an empty one, but only once they are built.
    if (
        trial.status == "rejected"
        and "Pass Manager" not in tool.run("", [*flags, "--dump-pass-pipeline"]).errors
    ):
        reason = trial.reason.removeprefix("<unknown>:0: error: ").removeprefix(f"{tool.name}: ")
        raise InputError(f"{tool.name} does not accept these flags: {reason}")
    if "func.func" in trial.output:
        raise InputError("the flags name another input: files go before `--`")
    return pipeline


def _require_something(compiled: Sequence[Compiled]) -> None:
    with_entries = [each for each in compiled if each.entries]
    if not with_entries:
        raise InputError("there is no function to validate")
    if with_entries[0].unreadable and all(each.unreadable for each in with_entries):
        raise with_entries[0].unreadable


def _labelled(results: Sequence[Result], chunk: Chunk) -> list[Result]:
    flags = tuple(itertools.chain.from_iterable(chunk.pipeline.commands))
    return [with_extra(replace(result, trigger=flags), file=chunk.file) for result in results]
