"""Follows up a compiler's faults: which pass is to blame, and how to reproduce each."""

from __future__ import annotations

import contextlib
import re
from dataclasses import replace
from functools import partial

from shapecheck.batch.compilation import Compilation, check_rewritten, with_culprit
from shapecheck.batch.pool import Job
from shapecheck.batch.validate import Pair, pair_functions, unnumbered
from shapecheck.errors import InputError
from shapecheck.report.outcome import with_extra
from shapecheck.report.regression import Reproducer
from shapecheck.results import Result


def follow_up(compilation: Compilation, reproducers: bool, result: Result) -> list[Result | Job]:
    """A refuted result becomes the job that adds the pass at fault to it, and perhaps a reproducer."""
    if result.verdict != "refuted":
        return [result]
    return [
        Job(
            partial(_investigate, compilation, reproducers, result),
            compilation.limit,
            lost=lambda why: _with_note(result, f"Not followed up: {why}"),
        )
    ]


def _investigate(compilation: Compilation, reproducers: bool, result: Result) -> Result:
    with contextlib.suppress(InputError):  # an unreadable step costs the blame, not the finding
        result = _with_blame(compilation, result)
    return _with_reproducer(compilation, result) if reproducers else result


def _with_blame(compilation: Compilation, result: Result) -> Result:
    """Names the first pass after which the function is refuted."""
    if not result.counterexample or "pass" in result.extra or not (prefixes := compilation.prefixes()):
        return result
    before = compilation.snapshot(compilation.run(compilation.chunk.pipeline.without_passes()))
    latest = dict(before.digests)
    doubt = None
    for name, pipeline in prefixes[:-1]:
        after = compilation.snapshot(compilation.run(pipeline))
        pairs = (each for each in pair_functions(before.functions, after.functions) if isinstance(each, Pair))
        pair = next((each for each in pairs if each.name == result.name), None)
        if pair is None or latest[pair.before] == after.digests[pair.after]:
            continue
        latest[pair.before] = after.digests[pair.after]
        verdict = check_rewritten(pair, compilation.options).verdict
        if verdict == "refuted":
            return with_culprit(_with_note(result, doubt), name)
        undecided = f"The fault may be earlier: the output of {name} is undecided."
        doubt = None if verdict == "proved" else doubt or undecided
    return with_culprit(_with_note(result, doubt), prefixes[-1][0])


def _with_reproducer(compilation: Compilation, result: Result) -> Result:
    """Adds the chunk as the compiler prints it, with no comments, and the wrong function."""
    chunk = compilation.chunk
    wrong_output = None
    if result.kind not in ("crash", "invalid-ir"):
        output = compilation.run(chunk.pipeline, ["--mlir-print-local-scope"]).output
        if not (wrong_output := printed_function(output, result.name)):
            return result
    parsed = compilation.run(chunk.pipeline.without_passes(), form=())
    text = parsed.output.rstrip() + "\n" if parsed.ok else chunk.text
    commands = [[compilation.tool.name, *command] for command in chunk.pipeline.commands]
    return with_extra(result, reproducer=Reproducer(commands=commands, input=text, wrong_output=wrong_output))


def printed_function(module: str, name: str) -> str | None:
    """The lines of a function in custom form, by the name of its pair."""
    symbol, number = unnumbered(name)
    header = rf'^( *)[\w.]*func\b[\w ]* @"?{re.escape(symbol)}"?\(.*\{{\n'
    found = [each[0] for each in re.finditer(header + r"(?:.*\n)*?\1\}", module, re.M)]
    return next(iter(found[number - 1 :]), None)


def _with_note(result: Result, note: str | None) -> Result:
    return replace(result, detail=f"{result.detail}\n{note}".strip()) if note else result
