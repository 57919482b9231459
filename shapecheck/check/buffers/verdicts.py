"""The verdict on two functions, from those on the ways to wrap them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from shapecheck import ir
from shapecheck.check.buffers.harness import globals_of, harnessed
from shapecheck.check.buffers.signatures import holds, is_exhaustive, pairings
from shapecheck.check.pairs import Harness, in_text, resting_on, unsupported
from shapecheck.concrete.buffers.explanation import explained
from shapecheck.ir.symbols import External, Global, references
from shapecheck.results import Counterexample, Observed, Result

_WIDENING = ("private", "nested", "public")


def verdict_on_buffers(
    before: ir.Function, after: ir.Function, llvm: int, verdict: Callable[[Harness], Result]
) -> Result:
    """Both are valid. Where results can be paired in several ways, one that is proved will do."""
    if new := globals_of(after).items() - globals_of(before).items():
        return unsupported(f"after uses the global @{min(name for name, _ in new)}, and before does not")
    if renamed := _only_in_one(before, after):
        return unsupported(f"@{renamed} has a body on one side only")
    if promise := _new_promise(before, after):
        return unsupported(f"only after says that {promise}")
    if changed := _starts_otherwise(before, after):
        return unsupported(f"the initial value of the global @{changed} has changed")
    results = []
    found = pairings(before, after)
    for pairing in found:
        harness = harnessed(before, after, pairing)
        results.append(_unwrapped(verdict(harness), harness, llvm))
        if results[-1].verdict not in ("refuted", "unknown"):
            result = _with_same_callees(results[-1], before, after)
            return resting_on(result, list(_new_linkage(before, after)))
    if not results or not is_exhaustive(found):
        return unsupported("its signature has changed, and not as bufferization changes it")
    return next((each for each in results if each.verdict == "unknown"), results[0])


def _only_in_one(before: ir.Function, after: ir.Function) -> str | None:
    """A callee that is opaque on one side cannot be compared with its body on the other."""
    old, new = ({op.symbol: type(op.target) for op in references(function)} for function in (before, after))
    return next((name for name in old if name in new and old[name] is not new[name]), None)


def _with_same_callees(result: Result, before: ir.Function, after: ir.Function) -> Result:
    """A proof compares the elements that a function without a body is handed, but not their types."""
    if result.verdict != "proved":
        return result
    old, new = (
        {op.symbol: op.target for op in references(function) if isinstance(op.target, External)}
        for function in (before, after)
    )
    bufferized = []
    for was, now in ((old[name], new[name]) for name in old if name in new):
        changes = [(one, other) for one, other in zip_longest(was.inputs, now.inputs) if one != other]
        if was.results != now.results or not all(holds(other, one) for one, other in changes):
            return unsupported(f"@{was.name} has no body, and its type has changed")
        if changes:
            bufferized.append(f"@{was.name} does on buffers what it did on tensors")
    return resting_on(result, bufferized)


def _new_promise(before: ir.Function, after: ir.Function) -> str | None:
    """A function without a body is the same one on both sides, and may touch all that before lets it."""
    old, new = ({op.symbol: op.target for op in references(function)} for function in (before, after))
    calls_out = any(isinstance(each, External) for each in new.values())
    for name, was in old.items():
        match was, new.get(name):
            case External(only_reads=known), External(only_reads=claimed) if claimed - known:
                return f"@{name} does not write its argument {min(claimed - known)}"
            case External(never_reads=known), External(never_reads=claimed) if claimed - known:
                return f"@{name} does not read its argument {min(claimed - known)}"
            case Global(constant=None), Global(constant=constant) if calls_out and constant is not None:
                return f"no call writes the global @{name}"
    return None


def _shared_globals(before: ir.Function, after: ir.Function) -> list[tuple[Global, Global]]:
    old, new = (
        {op.symbol: op.target for op in references(function) if isinstance(op.target, Global)}
        for function in (before, after)
    )
    return [(old[name], new[name]) for name in old if name in new]


def _new_linkage(before: ir.Function, after: ir.Function) -> Iterator[str]:
    """What after needs of the modules that it is linked with, and before does not."""
    for old, new in _shared_globals(before, after):
        if _WIDENING.index(new.visibility) < _WIDENING.index(old.visibility):
            yield f"no other module uses the global @{old.name}, which after makes {new.visibility}"
        elif old.visibility != "private" and old.constant is None and new.constant is not None:
            yield f"no other module writes the global @{old.name}, which after makes constant"
        if new.is_defined_elsewhere and not old.is_defined_elsewhere:
            yield f"another module defines the global @{old.name}, which after only declares"


def _starts_otherwise(before: ir.Function, after: ir.Function) -> str | None:
    """A proof gives a global the same contents on both sides."""
    return next((old.name for old, new in _shared_globals(before, after) if not _starts_as(old, new)), None)


def _starts_as(old: Global, new: Global) -> bool:
    if old.initial is None:
        return old.unread in (None, new.unread)
    return old.initial in (new.initial, new.constant)


def _unwrapped(result: Result, harness: Harness, llvm: int) -> Result:
    if result.counterexample is None:
        return resting_on(result, harness.assumptions)
    return replace(result, counterexample=_as_written(explained(result.counterexample, llvm), harness))


def _as_written(found: Counterexample, harness: Harness) -> Counterexample:
    before, after = harness.originals.values()
    arguments = [
        replace(each, type=str(value.type)) for each, value in zip(found.arguments, before.arguments)
    ]

    def own(values: Sequence[Observed], function: ir.Function, wrapped: ir.Function) -> tuple[Observed, ...]:
        names = harness.names(wrapped)
        hidden = {
            "",
            *(names[each] for each in function.arguments),
            *(each.name for each in found.arguments[len(arguments) :]),
        }
        return tuple(each for each in values if each.name not in hidden)

    return replace(
        found,
        before=before,
        after=after,
        culprit=in_text(found.culprit, after),
        arguments=(*arguments, *found.arguments[len(arguments) :]),
        before_values=own(found.before_values, before, harness.before),
        after_values=own(found.after_values, after, harness.after),
    )
