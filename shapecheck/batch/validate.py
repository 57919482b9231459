"""Pairs the functions of two programs, and checks each pair."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from shapecheck.batch.pool import Progress, run_all, with_margin
from shapecheck.check.function_pair import check_pair
from shapecheck.concrete.verifier import first_violation
from shapecheck.errors import InputError
from shapecheck.ir import Function, Location, TensorType
from shapecheck.mlir.reader import STDIN, load_text, read_file, read_text
from shapecheck.options import Options
from shapecheck.results import Result, Verdict

_RESPELLED = re.compile(r"(?<=\d) : \w+|affine_map<(?:->|[^>])*>")


@dataclass(frozen=True)
class Pair:
    before: Function
    after: Function

    @property
    def name(self) -> str:
        return self.before.name


def validate_files(
    before: str,
    after: str,
    options: Options,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    check: Callable[[Pair, Options], Result] | None = None,
) -> list[Result]:
    """`check` takes the place of the solver."""
    if before == after == "-":
        raise InputError("only one of BEFORE and AFTER can be standard input")
    file, text = STDIN if before == "-" else before, load_text(before)
    originals = read_text(text, file, options.stated_llvm)
    if not originals:
        raise InputError("there is no function to check", Location(file))
    entries = pair_functions(originals, read_file(after, options.stated_llvm))
    try:
        return settle(entries, check or check_named, options, jobs, progress)
    except InputError as error:
        raise with_source_line(error, file, text) from None


def pair_functions(before: Sequence[Function], after: Sequence[Function]) -> list[Pair | Result]:
    """For each function of `before`, its pair, or the result that says why it has none."""
    rewritten = {function.name: function for function in after}
    had, has = (Counter(unnumbered(each.name)[0] for each in functions) for functions in (before, after))

    def entry(function: Function) -> Pair | Result:
        name, _ = unnumbered(function.name)
        why = f"@{name} is missing from after"
        if has[name] not in (0, had[name]):  # their order no longer says which is which
            why = f"cannot pair @{name}: before has {had[name]} of that name, after {has[name]}"
        elif function.name in rewritten:
            return Pair(function, rewritten[function.name])
        return without_check(function, "unknown", why)

    return list(map(entry, before))


def unnumbered(name: str) -> tuple[str, int]:
    """The reader calls the second function named `f` `f#2`."""
    numbered = re.fullmatch(r"(?s)(.*)#([1-9]\d*)", name)
    return (numbered[1], int(numbered[2])) if numbered else (name, 1)


def with_source_line(error: InputError, file: str, text: str) -> InputError:
    """Adds the line that the error points at, if that is in this text."""
    place, lines = error.location, text.split("\n")
    if place and place.file == file and place.line and place.line <= len(lines):
        return InputError(error.cause, place, lines[place.line - 1])
    return error


def check_named(pair: Pair, options: Options) -> Result:
    result = check_pair(pair.before, pair.after, options)
    if (
        result.kind == "invalid-ir"
        and _may_be_respelled(pair)
        and not first_violation(pair.after, options.llvm)
    ):
        why = "the encoding of a result is spelled in two ways: have the compiler print before too"
        return without_check(pair.before, "unsupported", why)
    return replace(result, name=pair.name, location=result.location or pair.before.location)


def _may_be_respelled(pair: Pair) -> bool:
    """An encoding is compared as text, in which a compiler adds types to numbers and renames dimensions."""
    old, new = (
        [
            replace(each, encoding=_RESPELLED.sub("", each.encoding))
            if isinstance(each, TensorType) and each.encoding
            else each
            for each in function.result_types
        ]
        for function in (pair.before, pair.after)
    )
    return old == new and pair.before.result_types != pair.after.result_types


def without_check(function: Function, verdict: Verdict, detail: str = "") -> Result:
    return Result(name=function.name, verdict=verdict, detail=detail, location=function.location)


def settle(
    entries: Sequence[Pair | Result],
    check: Callable[[Pair, Options], Result],
    options: Options,
    jobs: int | None,
    progress: Progress | None,
) -> list[Result]:
    """Puts its result in the place of each pair."""
    results = iter(
        run_all(
            lambda pair: check(pair, options),
            [entry for entry in entries if isinstance(entry, Pair)],
            lost=lambda pair, why: without_check(pair.before, "unknown", why),
            limit=lambda _: with_margin(options.timeout),
            jobs=jobs,
            progress=progress,
        )
    )
    return [next(results) if isinstance(entry, Pair) else entry for entry in entries]
