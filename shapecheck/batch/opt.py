"""Runs a compiler over files, and validates what it does to each function."""

from __future__ import annotations

import itertools
import operator
import shlex
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from msgspec import structs

from shapecheck.batch.chunks import Chunk, chunks_of, find_files
from shapecheck.batch.compilation import Compilation, Compiled, check_rewritten, flag_complaint
from shapecheck.batch.faults import follow_up
from shapecheck.batch.passes.live import Logged, compile_with_log, logged_steps
from shapecheck.batch.pool import Job, Progress, stream
from shapecheck.batch.shard import Shard, take_shard
from shapecheck.batch.validate import Pair, check_job
from shapecheck.errors import InputError
from shapecheck.mlir.pipeline import Pipeline, group_flags
from shapecheck.mlir.tool import Tool
from shapecheck.options import Options
from shapecheck.report.findings import Ending, Finding, Skipped, Step
from shapecheck.report.outcome import with_extra
from shapecheck.results import Result


@dataclass(frozen=True)
class _Heading:
    """Stands before the findings about a chunk, or with no chunk before one about a file."""

    chunk: Chunk | None
    is_something: bool = True
    """False if the chunk has no function, or the compiler cannot read it."""
    unreadable: InputError | None = None
    bad_flags: str | None = None


_Item = _Heading | Finding


def validate_compiler(
    paths: Sequence[str],
    tool: Tool,
    flags: Sequence[str] | None,
    options: Options,
    *,
    each_pass: bool = False,
    shard: Shard | None = None,
    reproducers: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Finding]:
    """With no flags, RUN lines give them."""
    pipeline = None if flags is None else accepted_pipeline(tool, flags)
    files = take_shard(find_files(paths, lit=flags is None), shard, str)
    parts = [part for file in files for part in chunks_of(file, pipeline)]
    with tempfile.TemporaryDirectory() as folder:
        if flags is None:  # whatever a test's passes leave in the working directory is thrown away
            tool = replace(tool, folder=folder)
        plan = _Plan(tool, options, reproducers, folder if each_pass else None)
        work = (item for part in parts for item in plan.work_for(part))
        items: Iterator[_Item] = stream(operator.call, work, jobs=jobs, progress=progress)
        yield from _labelled(items if shard else _with_something(items))


class _Plan:
    """The job that compiles a chunk gives way to those that check its functions."""

    def __init__(self, tool: Tool, options: Options, reproducers: bool, log_folder: str | None) -> None:
        self._tool, self._options = tool, options
        self._reproducers, self._log_folder = reproducers, log_folder

    def work_for(self, part: Chunk | Finding) -> list[_Item | Job]:
        if not isinstance(part, Chunk):
            return [_Heading(None), part]
        compilation = Compilation(self._tool, part, self._options)
        task = (
            partial(compile_with_log, compilation, self._log_folder)
            if self._log_folder
            else compilation.compile
        )
        return [Job(task, compilation.limit, compilation.lost, partial(self._checks, compilation))]

    def _checks(self, compilation: Compilation, answer: Logged | Compiled | Result) -> Iterator[_Item | Job]:
        answer = Compiled([answer]) if isinstance(answer, Result) else answer
        logged = Logged(answer) if isinstance(answer, Compiled) else answer
        chunk, compiled = compilation.chunk, logged.compiled
        has_function = bool(compiled.entries or logged.log)
        yield _Heading(
            chunk, has_function and not compiled.unreadable, compiled.unreadable, compiled.bad_flags
        )
        if compiled.skipped:
            yield Skipped(f"{chunk.location}: {compiled.skipped}")
        if logged.log:
            yield from logged_steps(compilation, logged)
        then = partial(follow_up, compilation, self._reproducers)
        for entry in compiled.entries:
            if isinstance(entry, Pair):
                job = check_job(partial(check_rewritten, entry, self._options), entry, self._options)
                yield structs.replace(job, then=then)
            else:
                yield from then(entry)


def accepted_pipeline(tool: Tool, words: Sequence[str]) -> Pipeline:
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
        raise InputError(flag_complaint(tool, trial))
    if "func.func" in trial.output:
        raise InputError("the flags name another input: files go before `--`")
    return pipeline


def _with_something(items: Iterator[_Item]) -> Iterator[_Item]:
    """Holds all back until it is clear that there is something to validate."""
    held: list[_Item] = []
    for item in items:
        held.append(item)
        if isinstance(item, _Heading) and item.is_something:
            break
    else:
        complaints = (each.unreadable for each in held if isinstance(each, _Heading))
        raise next(filter(None, complaints), InputError("there is no function to validate"))
    yield from held
    yield from items


def _labelled(items: Iterable[_Item]) -> Iterator[Finding]:
    """Gives each finding its file and flags. A flag that the tool rejects is reported once a file."""
    chunk, is_repeated = None, False
    complaints = set()
    for item in items:
        if isinstance(item, _Heading):
            chunk = item.chunk
            complaint = chunk and item.bad_flags and (chunk.file, item.bad_flags)
            is_repeated = bool(complaint) and complaint in complaints
            complaints.add(complaint)
        elif not is_repeated:
            yield _with_label(item, chunk) if chunk else item


def _with_label(finding: Finding, chunk: Chunk) -> Finding:
    flags = tuple(itertools.chain.from_iterable(chunk.pipeline.commands))

    def labelled(result: Result) -> Result:
        return with_extra(replace(result, trigger=flags), file=chunk.file)

    if isinstance(finding, Step | Ending):
        finding.timeline.file = chunk.file
    if isinstance(finding, Step):
        return structs.replace(finding, result=labelled(finding.result))
    return labelled(finding) if isinstance(finding, Result) else finding
