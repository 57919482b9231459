"""MLIR's static verifier, for the modelled ops."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from shapecheck.concrete.legality import control, creation, packing, reshapes, scalars, slices, structured
from shapecheck.concrete.legality.basics import Context
from shapecheck.concrete.wording import list_text
from shapecheck.ir import Block, Constant, Function, Malformed, Op, ScalarType
from shapecheck.options import DEFAULT_LLVM

_CHECKS = {
    kind: check
    for family in (control, creation, packing, reshapes, scalars, slices, structured)
    for kind, check in family.CHECKS.items()
}


@dataclass(frozen=True)
class Violation:
    op: Op | None
    """None if the fault is in what the function returns."""
    reason: str


def first_violation(function: Function, llvm: int = DEFAULT_LLVM) -> Violation | None:
    violation = next(_violations(function.body, Context(llvm, None, {})), None)
    returned = tuple(value.type for value in function.body.yields)
    if violation is None and returned != function.result_types:
        declared = list_text(function.result_types)
        return Violation(None, f"it returns {list_text(returned)}, but is declared to return {declared}")
    return violation


def _violations(block: Block, context: Context) -> Iterator[Violation]:
    for op in block.ops:
        if isinstance(op, Malformed):
            yield Violation(op, op.reason)
        elif type(op) in _CHECKS:
            yield from (Violation(op, reason) for reason in _CHECKS[type(op)](op, context))
        if isinstance(op, Constant) and isinstance(op.value, int) and isinstance(op.result.type, ScalarType):
            context.constants[op.result] = op.value
        for inner in op.blocks():
            yield from _violations(inner, replace(context, parent=op))
