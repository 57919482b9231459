"""Pairs the functions of two programs, and checks each pair."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from shapecheck.check.functions import check_pair
from shapecheck.errors import InputError
from shapecheck.gate.pool import Progress, run_all, run_here, with_margin
from shapecheck.ir import Function, Location
from shapecheck.mlir.reader import read_file
from shapecheck.options import Options
from shapecheck.results import Result, Verdict


@dataclass(frozen=True)
class Pair:
    name: str
    """The function's, with `#2`, `#3` for later ones of the same name."""
    before: Function
    after: Function


def validate_files(
    before: str, after: str, options: Options, *, jobs: int | None = None, progress: Progress | None = None
) -> list[Result]:
    if before == after == "-":
        raise InputError("only one of BEFORE and AFTER can be standard input")
    originals = read_file(before)
    if not originals:
        raise InputError("there is no function to validate", Location("<stdin>" if before == "-" else before))
    entries = pair_functions(originals, read_file(after))

    def check(pair: Pair) -> Result:
        return check_named(pair, options)

    if len(entries) == 1 and isinstance(entries[0], Pair):
        return [run_here(check, entries[0], _unknown)]
    return settle(entries, check, options, jobs, progress)


def pair_functions(before: Sequence[Function], after: Sequence[Function]) -> list[Pair | Result]:
    """For each function of `before`, its pair, or the result that says why it has none."""
    originals: dict[str, list[Function]] = defaultdict(list)
    rewritten: dict[str, list[Function]] = defaultdict(list)
    for functions, by_name in ((before, originals), (after, rewritten)):
        for function in functions:
            by_name[function.name].append(function)
    entries: dict[Function, Pair | Result] = {}
    for name, namesakes in originals.items():
        candidates = rewritten[name]
        for position, function in enumerate(namesakes):
            label = f"{name}#{position + 1}" if position else name
            if len(candidates) == len(namesakes):
                entries[function] = Pair(label, function, candidates[position])
                continue
            why = f"@{name} is missing from after"
            if candidates:
                why = (
                    f"cannot pair @{name}: before has {len(namesakes)} of that name, after {len(candidates)}"
                )
            entries[function] = Result(name=label, verdict="unknown", detail=why, location=function.location)
    return [entries[function] for function in before]


def check_named(pair: Pair, options: Options) -> Result:
    result = check_pair(pair.before, pair.after, options)
    return replace(result, name=pair.name, location=result.location or pair.before.location)


def without_check(pair: Pair, verdict: Verdict, detail: str = "") -> Result:
    return Result(name=pair.name, verdict=verdict, detail=detail, location=pair.before.location)


def settle(
    entries: Sequence[Pair | Result],
    check: Callable[[Pair], Result],
    options: Options,
    jobs: int | None,
    progress: Progress | None,
) -> list[Result]:
    """Puts its result in the place of each pair."""
    pairs = [entry for entry in entries if isinstance(entry, Pair)]
    results = iter(
        run_all(
            check,
            pairs,
            lost=_unknown,
            limit=lambda _: with_margin(options.timeout),
            jobs=jobs,
            progress=progress,
        )
    )
    return [next(results) if isinstance(entry, Pair) else entry for entry in entries]


def _unknown(pair: Pair, why: str) -> Result:
    return without_check(pair, "unknown", why)
