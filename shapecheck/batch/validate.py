"""Pairs the functions of two programs, and checks each pair."""

from __future__ import annotations

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from msgspec import Struct

from shapecheck.batch.pool import Job, Progress, stream, with_margin
from shapecheck.batch.signals import TimeIsUp, time_limit
from shapecheck.check.assuming import require_applicable
from shapecheck.check.function_pair import check_pair, require_valid
from shapecheck.concrete.verifier import first_violation
from shapecheck.core.depth import on_deep_stack
from shapecheck.errors import InputError
from shapecheck.ir import Function, Location, TensorType
from shapecheck.ir.symbols import Reference
from shapecheck.mlir.reader import STDIN, load_text, read_file, read_text
from shapecheck.options import Options
from shapecheck.report.counterexample import mlir_text
from shapecheck.report.outcome import with_extra
from shapecheck.results import Result, Verdict

_RESPELLED = re.compile(r"(?<=\d) : \w+|affine_map<(?:->|[^>])*>")


class Pair(Struct, frozen=True):
    before: Function
    after: Function

    @property
    def name(self) -> str:
        return self.before.name


def each_validated(
    before: str,
    after: str,
    options: Options,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    check: Callable[[Pair, Options], Result] | None = None,
) -> Iterator[Result]:
    """`check` takes the place of the solver."""
    if before == after == "-":
        raise InputError("only one of BEFORE and AFTER can be standard input")
    file, started = STDIN if before == "-" else before, time.monotonic()
    try:
        with time_limit(with_margin(options.timeout)):
            entries = _read_pairs(before, after, options)
    except TimeIsUp:
        why, seconds = "out of time, while reading the programs", time.monotonic() - started
        yield Result(name=file, verdict="unknown", detail=why, location=Location(file), seconds=seconds)
        return
    if options.cache and check is None:
        entries = _with_remembered(entries, options)
    pairs = {position: entry for position, entry in enumerate(entries) if isinstance(entry, Pair)}
    work = [
        entry if isinstance(entry, Result) else check_job(position, entry, options)
        for position, entry in enumerate(entries)
    ]
    yield from stream(
        lambda n: (check or check_named)(pairs[n], options),
        work,
        jobs=jobs,
        progress=progress,
        only_checks=check is None,
    )


def _read_pairs(before: str, after: str, options: Options) -> list[Pair | Result]:
    """Bad input is refused here, before the first result is out."""
    file, text = STDIN if before == "-" else before, load_text(before)
    originals = read_text(text, file, options.stated_llvm)
    if not originals:
        raise InputError("there is no function to check", Location(file))
    require_applicable(originals, options)
    entries = pair_functions(
        originals, _noting_new_faults(originals, read_file(after, options.stated_llvm), options.llvm)
    )
    try:
        _require_all_valid([entry.before for entry in entries if isinstance(entry, Pair)], options.llvm)
    except InputError as error:
        raise with_source_line(error, file, text) from None
    return entries


@on_deep_stack
def _noting_new_faults(before: Sequence[Function], after: Sequence[Function], llvm: int) -> list[Function]:
    """A function that only after has gets no verdict, so a fault in it would go unseen."""
    names = {each.name for each in before}
    new = (each for each in after if each.name not in names)
    faults = {f"the invalid function @{each.name}" for each in new if first_violation(each, llvm)}
    return [replace(each, unchecked=each.unchecked | faults) if faults else each for each in after]


@on_deep_stack
def _require_all_valid(functions: Sequence[Function], llvm: int) -> None:
    for function in functions:
        require_valid(function, llvm)


@on_deep_stack
def _with_remembered(entries: Sequence[Pair | Result], options: Options) -> list[Pair | Result]:
    """Looks up here, since the way to a worker and back costs more than a look-up."""
    from shapecheck.batch.cache import recalled

    return [
        _named(each, found, options)
        if isinstance(each, Pair) and (found := recalled(each, options))
        else each
        for each in entries
    ]


def check_job(argument: object, pair: Pair, options: Options) -> Job:
    return Job(argument, with_margin(options.timeout), partial(without_check, pair.before, "unknown"))


def pair_functions(before: Sequence[Function], after: Sequence[Function]) -> list[Pair | Result]:
    """For each function of `before`, its pair, or the result that says why it has none."""
    rewritten = {function.name: function for function in after}
    had, has = (Counter(unnumbered(each.name)[0] for each in functions) for functions in (before, after))
    called = {op.symbol for each in before for op in each.body.walk() if isinstance(op, Reference)}

    def entry(function: Function) -> Pair | Result:
        name, _ = unnumbered(function.name)
        why = f"@{name} is missing from after"
        if has[name] not in (0, had[name]):  # their order no longer says which is which
            why = f"cannot pair @{name}: before has {had[name]} of that name, after {has[name]}"
        elif function.name in rewritten:
            return Pair(function, rewritten[function.name])
        elif function.is_private and name.rpartition("::")[2] in called:
            return without_check(function, "unchanged", "after does without it, and its callers are checked")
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
    check = partial(check_pair, pair.before, pair.after, options)
    if options.cache is None:
        return _named(pair, check(), options)
    from shapecheck.batch.cache import remembered

    return _named(pair, remembered(pair, options, check), options)


def _named(pair: Pair, result: Result, options: Options) -> Result:
    if (
        result.kind == "invalid-ir"
        and _may_be_respelled(pair)
        and not first_violation(pair.after, options.llvm)
    ):
        why = "the encoding of a result is spelled in two ways: have the compiler print before too"
        return without_check(pair.before, "unsupported", why)
    if result.verdict == "proved" and (new := pair.after.unchecked - pair.before.unchecked):
        part = min(new).partition("\n")[0]
        why = f"after may be invalid: it has {part}, and before does not"
        result = replace(without_check(pair.before, "unsupported", why), seconds=result.seconds)
    result = replace(result, name=pair.name, location=result.location or pair.before.location)
    return with_changes(result, pair, options.llvm) if options.keep_changes else result


def with_changes(result: Result, pair: Pair, llvm: int) -> Result:
    from shapecheck.report.changes import changed_lines

    old, new = (mlir_text(function, llvm).splitlines() for function in (pair.before, pair.after))
    return with_extra(result, changes=changed_lines(old, new))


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
