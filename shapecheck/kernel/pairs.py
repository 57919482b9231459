"""The kernel check of the functions in two MLIR files."""

from __future__ import annotations

import time
from dataclasses import replace

from shapecheck.batch.pool import Progress
from shapecheck.batch.validate import Pair, check_named, each_validated
from shapecheck.check.assuming import assuming
from shapecheck.kernel.check import check_kernel, solver_options
from shapecheck.kernel.sampling import sampled_case
from shapecheck.kernel.settings import Settings
from shapecheck.options import Options
from shapecheck.results import Result


def check_files(
    before: str, after: str, settings: Settings, *, jobs: int | None = None, progress: Progress | None = None
) -> list[Result]:
    def check(pair: Pair, _: Options) -> Result:
        return check_functions(pair, settings)

    return list(each_validated(before, after, settings.options, jobs=jobs, progress=progress, check=check))


def check_functions(pair: Pair, settings: Settings) -> Result:
    started = time.monotonic()
    proof = check_named(pair, solver_options(settings))
    before = assuming(pair.before, settings.options)
    result = check_kernel(
        proof,
        lambda seconds: (proof, [sampled_case(before, pair.after, settings.shapes, settings, seconds)]),
        settings,
        started,
    )
    return replace(
        result, assumptions=tuple(dict.fromkeys([*before.assumptions.in_words, *result.assumptions]))
    )
