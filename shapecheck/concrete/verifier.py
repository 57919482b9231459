"""MLIR's static verifier, for the modelled ops."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from weakref import WeakKeyDictionary

from msgspec import Struct, structs

from shapecheck.concrete.legality import Context, verifies
from shapecheck.concrete.wording import list_text
from shapecheck.ir import Block, Function, Malformed, Op, Unsupported
from shapecheck.ir.registry import RegistrationError
from shapecheck.ir.symbols import Reference
from shapecheck.options import DEFAULT_LLVM


class Violation(Struct, frozen=True):
    op: Op | None
    """None if the fault is in what the function returns."""
    reason: str


_verdicts: WeakKeyDictionary[Function, dict[int, Violation | None]] = WeakKeyDictionary()


def first_violation(function: Function, llvm: int = DEFAULT_LLVM) -> Violation | None:
    by_release = _verdicts.setdefault(function, {})
    if llvm not in by_release:
        by_release[llvm] = _first_violation(function, llvm)
    return by_release[llvm]


def _first_violation(function: Function, llvm: int) -> Violation | None:
    violation = next(violations(function, llvm), None)
    returned = tuple(value.type for value in function.body.yields)
    if violation is None and returned != function.result_types:
        declared = list_text(function.result_types)
        return Violation(None, f"it returns {list_text(returned)}, but is declared to return {declared}")
    return violation


def violations(function: Function, llvm: int) -> Iterator[Violation]:
    """Only the first of each op, since the later checks of an op rest on the earlier ones."""
    return _violations(function.body, Context(llvm, function, None, {}))


def _violations(block: Block, context: Context) -> Iterator[Violation]:
    for op in block.ops:
        if (reason := _complaint(op, context)) is not None:
            yield Violation(op, reason)
        elif op.expansion:
            for each in islice(chain(_violations(op.expansion, context), _in_callee(op, context.llvm)), 1):
                yield Violation(op.blamed_for(each.op), each.reason)
        else:
            for inner in op.blocks():
                yield from _violations(inner, structs.replace(context, parent=op))
        if op.scalar_constant is not None:
            context.constants[op.result] = op.scalar_constant


def _in_callee(op: Op, llvm: int) -> Iterator[Violation]:
    """Some rules are about a whole function, so they do not show in a copy of its body."""
    callee = op.target if isinstance(op, Reference) else None
    if isinstance(callee, Function) and (violation := first_violation(callee, llvm)):
        yield violation


def _complaint(op: Op, context: Context) -> str | None:
    if isinstance(op, Malformed):
        return op.reason
    if verify := verifies.of(type(op)):
        return next(iter(verify(op, context)), None)
    if not (isinstance(op, Unsupported) or op.expansion):
        raise RegistrationError(f"{op.name} has no verifier")
    return None
