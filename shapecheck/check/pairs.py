"""Two functions as they are compared. `check/buffers` is loaded only for a pair that has buffers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from msgspec import Struct, field

from shapecheck import ir
from shapecheck.check.buffers.signatures import passes_buffers
from shapecheck.concrete.verifier import first_violation
from shapecheck.ir.storage import Aligned
from shapecheck.ir.symbols import Export, External, Reference
from shapecheck.mlir.printer import value_names
from shapecheck.results import Result


class Harness(Struct, frozen=True, dict=True):
    before: ir.Function
    after: ir.Function
    assumptions: tuple[str, ...] = ()
    originals: Mapping[ir.Function, ir.Function] = field(default_factory=dict)

    def names(self, function: ir.Function) -> dict[ir.Value, str]:
        """As in the text of the function that it wraps."""
        ends = function.arguments, function.body.yields
        wrapped = self.originals.items()
        original = next((old for new, old in wrapped if (new.arguments, new.body.yields) == ends), function)
        names = value_names(original)
        return names | {new: names[old] for new, old in zip(function.arguments, original.arguments)}

    @cached_property
    def arranged(self) -> list[tuple[ir.Function, ir.Function]]:
        """The pair, with each way of filling in the layouts that their types leave open."""
        if not uses_memory(self.before, self.after):
            return [(self.before, self.after)]
        from shapecheck.check.buffers.harness import arrangements

        return arrangements(self.before, self.after)


def verdict_in_harness(
    before: ir.Function, after: ir.Function, llvm: int, verdict: Callable[[Harness], Result]
) -> Result:
    """`before` is valid."""
    if first_violation(after, llvm):
        return verdict(Harness(before, after))
    has_buffers = passes_buffers(before) or passes_buffers(after)
    if not has_buffers and [each.type for each in before.arguments] != [
        each.type for each in after.arguments
    ]:
        return unsupported("the types of its arguments have changed")
    if not has_buffers and before.result_types != after.result_types:
        return verdict(Harness(before, after))
    if (alignment := _greatest_alignment(after)) > _greatest_alignment(before):
        return unsupported(f"an access of after needs an alignment of {alignment}, and none of before does")
    if not uses_memory(before, after) and not has_buffers:
        return resting_on(verdict(Harness(before, after)), assumptions_of(before, after))
    from shapecheck.check.buffers.verdicts import verdict_on_buffers

    return verdict_on_buffers(before, after, llvm, verdict)


def uses_memory(*functions: ir.Function) -> bool:
    return any(op.uses_memory for each in functions for op in each.body.ops)


def _greatest_alignment(function: ir.Function) -> int:
    ops = function.body.walk_with_replaced()
    return max((op.alignment or 0 for op in ops if isinstance(op, Aligned)), default=0)


def assumptions_of(before: ir.Function, after: ir.Function) -> list[str]:
    functions = before, after
    ops = [op for each in functions for op in each.body.walk_with_replaced()]
    uses = [op for op in ops if isinstance(op, Reference)]
    targets = (op.target.function if isinstance(op.target, Export) else op.target for op in uses)
    callees = [each for each in targets if isinstance(each, ir.Function | External)]
    promisers: list[ir.Function | External] = [*functions, *callees]
    promises = (name for each in promisers for name in each.promises)
    of_ops = (each for op in ops for each in (op.assumption, *op.choices) if each)
    unprotected = (
        f"argument {at} may be overwritten, though before says that it is not writable"
        for at, each in enumerate(after.arguments)
        if isinstance(each.type, ir.TensorType)
        and before.writable.get(at) is False
        and after.writable.get(at, True)
    )
    held = (f"each {name} holds" for name in promises)
    return list(dict.fromkeys([*of_ops, *held, *unprotected, *_valid_at_new_sizes(before, after)]))


def _valid_at_new_sizes(before: ir.Function, after: ir.Function) -> Iterator[str]:
    """That before has an op which is not verified here shows it valid only at the very same types."""
    if not after.unchecked:
        return

    def form(op: ir.Op) -> tuple[object, ...]:
        return op.unchecked, *(value.type for value in (*op.used_values(), *op.results))

    seen = {form(op) for op in before.body.walk_with_replaced() if op.unchecked in before.unchecked}
    for op in after.body.walk_with_replaced():
        if op.unchecked in after.unchecked and form(op) not in seen:
            yield f"MLIR accepts {op.name} with the static sizes that it has in after"


def unsupported(detail: str) -> Result:
    return Result(name="", verdict="unsupported", detail=detail)


def resting_on(result: Result, assumptions: Sequence[str]) -> Result:
    if result.verdict != "proved" or not assumptions:
        return result
    return replace(result, assumptions=(*assumptions, *result.assumptions))


def in_text(culprit: ir.Op | None, function: ir.Function) -> ir.Op | None:
    """An op of an expansion has the name and the location of the op that it comes from."""
    ops = list(function.body.walk())
    if culprit is None or culprit in ops:
        return culprit
    return next((op for op in ops if (op.name, op.location) == (culprit.name, culprit.location)), None)
