"""Follows up a compiler's faults: which pass is to blame, and how to reproduce each."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Sequence
from dataclasses import replace

from shapecheck.batch.compilation import Compilation, check_rewritten, with_culprit
from shapecheck.batch.pool import Progress, run_all
from shapecheck.batch.validate import Pair, pair_functions, unnumbered
from shapecheck.errors import InputError
from shapecheck.report.outcome import with_extra
from shapecheck.report.regression import Reproducer
from shapecheck.results import Result


def investigate(
    compilations: Sequence[Compilation],
    groups: Sequence[list[Result]],
    reproducers: bool,
    jobs: int | None,
    progress: Progress | None,
) -> list[list[Result]]:
    """The results of each compilation, the refuted ones with the pass at fault and perhaps a reproducer."""
    refuted = [[result for result in group if result.verdict == "refuted"] for group in groups]

    def follow_up(position: int) -> list[Result]:
        compilation, results = compilations[position], refuted[position]
        with contextlib.suppress(InputError):  # an unreadable step costs the blame, not the finding
            results = _with_blame(compilation, results)
        return _with_reproducers(compilation, results) if reproducers else results

    answers = run_all(
        follow_up,
        [position for position, results in enumerate(refuted) if results],
        lost=lambda position, why: [
            _with_note(result, f"Not followed up: {why}") for result in refuted[position]
        ],
        limit=lambda position: compilations[position].limit * len(refuted[position]),
        jobs=jobs,
        progress=progress,
    )
    followed_up = (result for answer in answers for result in answer)
    return [[next(followed_up) if each.verdict == "refuted" else each for each in group] for group in groups]


def _with_blame(compilation: Compilation, results: Sequence[Result]) -> list[Result]:
    """Names, in each result, the first pass after which its function is refuted."""
    prefixes = compilation.prefixes()
    wanted = {result.name for result in results if result.counterexample and "pass" not in result.extra}
    if not wanted or not prefixes:
        return list(results)
    culprits = dict.fromkeys(wanted, prefixes[-1][0])
    doubts: dict[str, str] = {}
    before = compilation.snapshot(compilation.run(compilation.chunk.pipeline.without_passes()))
    latest = dict(before.texts)
    for name, pipeline in prefixes[:-1]:
        after = compilation.snapshot(compilation.run(pipeline))
        for pair in pair_functions(before.functions, after.functions):
            if (
                isinstance(pair, Pair)
                and pair.name in wanted
                and latest[pair.before] != after.texts[pair.after]
            ):
                latest[pair.before] = after.texts[pair.after]
                verdict = check_rewritten(pair, compilation.options).verdict
                if verdict == "refuted":
                    culprits[pair.name] = name
                    wanted.remove(pair.name)
                elif verdict == "proved":
                    doubts.pop(pair.name, None)
                else:
                    doubts.setdefault(
                        pair.name, f"The fault may be earlier: the output of {name} is undecided."
                    )
        if not wanted:
            break
    return [
        with_culprit(_with_note(each, doubts.get(each.name)), culprits.get(each.name)) for each in results
    ]


def _with_reproducers(compilation: Compilation, results: Sequence[Result]) -> list[Result]:
    """Adds the chunk as the compiler prints it, with no comments, and each wrong function."""
    chunk = compilation.chunk
    parsed = compilation.run(chunk.pipeline.without_passes(), form=())
    text = parsed.output.rstrip() + "\n" if parsed.ok else chunk.text
    miscompiled = {result.name for result in results if result.kind not in ("crash", "invalid-ir")}
    output = compilation.run(chunk.pipeline, ["--mlir-print-local-scope"]).output if miscompiled else ""
    commands = [[compilation.tool.name, *command] for command in chunk.pipeline.commands]

    def reproduced(result: Result) -> Result:
        wrong_output = _printed_function(output, result.name) if result.name in miscompiled else None
        if result.name in miscompiled and wrong_output is None:
            return result
        return with_extra(
            result, reproducer=Reproducer(commands=commands, input=text, wrong_output=wrong_output)
        )

    return list(map(reproduced, results))


def _printed_function(module: str, name: str) -> str | None:
    """The lines of a function in custom form, by the name of its pair."""
    symbol, number = unnumbered(name)
    header = rf'^( *)[\w.]*func\b[\w ]* @"?{re.escape(symbol)}"?\(.*\{{\n'
    found = [each[0] for each in re.finditer(header + r"(?:.*\n)*?\1\}", module, re.M)]
    return next(iter(found[number - 1 :]), None)


def _with_note(result: Result, note: str | None) -> Result:
    return replace(result, detail=f"{result.detail}\n{note}".strip()) if note else result
