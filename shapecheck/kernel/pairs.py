"""The kernel check of the functions in two MLIR files."""

from __future__ import annotations

import time

from shapecheck.errors import InputError
from shapecheck.gate.pool import Progress
from shapecheck.gate.validate import Pair, check_named, pair_functions, settle, with_source_line
from shapecheck.ir import Location
from shapecheck.kernel.check import check_kernel, solver_options
from shapecheck.kernel.sampling import sampled_case
from shapecheck.kernel.settings import Settings
from shapecheck.mlir.reader import STDIN, load_text, read_file, read_text
from shapecheck.results import Result


def check_files(
    before: str, after: str, settings: Settings, *, jobs: int | None = None, progress: Progress | None = None
) -> list[Result]:
    if before == after == "-":
        raise InputError("only one of BEFORE and AFTER can be standard input")
    file, text = STDIN if before == "-" else before, load_text(before)
    originals = read_text(text, file)
    if not originals:
        raise InputError("there is no function to run", Location(file))
    entries = pair_functions(originals, read_file(after))
    try:
        return settle(
            entries, lambda pair, _: check_functions(pair, settings), settings.options, jobs, progress
        )
    except InputError as error:
        raise with_source_line(error, file, text) from None


def check_functions(pair: Pair, settings: Settings) -> Result:
    started = time.monotonic()
    proof = check_named(pair, solver_options(settings))
    return check_kernel(
        proof,
        lambda seconds: (proof, [sampled_case(pair.before, pair.after, settings.shapes, settings, seconds)]),
        settings,
        started,
    )
