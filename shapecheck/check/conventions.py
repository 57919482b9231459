"""Functions that get their inputs, or give their results, in some other way than by their signature.

The family of an op that takes part in such a calling convention rewrites both functions as plain ones,
with an argument for each hidden input and a result for each hidden output. A proof trusts that rewriting.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from msgspec import Struct

from shapecheck import ir
from shapecheck.check.pairs import Harness, in_text, verdict_in_harness
from shapecheck.concrete.verifier import first_violation
from shapecheck.ir.registry import Part
from shapecheck.mlir.printer import value_names
from shapecheck.results import Counterexample, Observed, Result


class Plain(Struct, frozen=True):
    before: ir.Function
    after: ir.Function
    assumptions: Sequence[str] = ()
    unfounded: Collection[str] = ()
    """The names of the ops that may be undefined in after only because the caller is not in sight."""


class NotComparable(Exception):
    def __init__(self, reason: str, outside: str | None = None) -> None:
        self.reason = reason
        self.outside = outside
        """The level of the compilation that would explain the change, if that is not modelled."""


Convention = Callable[[ir.Function, ir.Function], Plain]
"""Is given two valid functions. Raises `NotComparable`.

If it moves an argument, it restates the user's assumptions, which name arguments by position.
"""

convention: Part[Convention] = Part("a calling convention", "convention")


def convention_of(before: ir.Function, after: ir.Function) -> Convention | None:
    kinds = dict.fromkeys(type(op) for function in (before, after) for op in function.body.ops)
    return next(filter(None, map(convention.of, kinds)), None)


def verdict_by_convention(
    before: ir.Function, after: ir.Function, llvm: int, verdict: Callable[[Harness], Result]
) -> Result:
    make_plain = convention_of(before, after)
    if make_plain is None or first_violation(after, llvm):
        return verdict_in_harness(before, after, llvm, verdict)
    if _is_unread(before) or _is_unread(after):
        unread = before if _is_unread(before) else after
        return verdict(Harness(unread, unread))
    try:
        plain = make_plain(before, after)
    except NotComparable as error:
        extra: dict[str, object] = {"outside": error.outside} if error.outside else {}
        return Result(name="", verdict="unsupported", detail=error.reason, extra=extra)
    for function in (plain.before, plain.after):
        if violation := first_violation(function, llvm):
            detail = f"the two do not agree on what the caller passes: {violation.reason}"
            return Result(name="", verdict="unsupported", detail=detail)

    result = verdict_in_harness(plain.before, plain.after, llvm, verdict)
    found = result.counterexample
    if result.verdict == "proved":
        return replace(result, assumptions=(*plain.assumptions, *result.assumptions))
    if found is None:
        return result
    if found.kind == "undefined-behavior" and found.op in plain.unfounded:
        detail = f"after relies on something that only the caller can show: {found.summary}"
        return Result(name="", verdict="unknown", detail=detail, location=found.location)
    return replace(result, counterexample=_as_written(found, before, after))


def _is_unread(function: ir.Function) -> bool:
    return any(isinstance(op, ir.Unsupported) for op in function.body.ops)


def _as_written(found: Counterexample, before: ir.Function, after: ir.Function) -> Counterexample:
    """The arguments stay those of the plain function, since they are the input."""

    def own(values: Sequence[Observed], plain: ir.Function, written: ir.Function) -> tuple[Observed, ...]:
        names = value_names(written)
        renamed = {name: names[value] for value, name in value_names(plain).items() if value in names}
        return tuple(replace(each, name=renamed[each.name]) for each in values if each.name in renamed)

    return replace(
        found,
        before=before,
        after=after,
        culprit=in_text(found.culprit, after),
        before_values=own(found.before_values, found.before, before),
        after_values=own(found.after_values, found.after, after),
    )
