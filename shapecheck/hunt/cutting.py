"""Cases with fewer ops."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from shapecheck import ir
from shapecheck.hunt.cases import ProgramWithInput, assembled


def parts(case: ProgramWithInput, llvm: int) -> Iterator[ProgramWithInput]:
    """Each lacks at least one step: those after some op, or one that an argument stands in for."""
    inner = [op for op in case.steps if case.yields != (op.result,)]
    for op in inner:
        yield assembled(case.arguments, case.ops, op.results)
    yield from _cut(case, [op for op in inner if op.result not in case.yields], llvm)


def with_fewer_ops(case: ProgramWithInput, llvm: int) -> Iterator[ProgramWithInput]:
    yield from parts(case, llvm)
    for op in case.steps:
        others = [each for each in case.ops if each is not op]
        for operand in op.used_values():
            if operand.type == op.result.type and op.result not in case.yields:
                yield assembled(case.arguments, others, case.yields, {op.result: operand})
    yield from without_a_leaf(case, llvm)


def without_a_leaf(case: ProgramWithInput, llvm: int) -> Iterator[ProgramWithInput]:
    """In each, an argument stands in for a constant, a `tensor.empty` or a computed index."""
    return _cut(case, [op for op in case.ops if op not in case.steps], llvm)


def _cut(case: ProgramWithInput, ops: Sequence[ir.Op], llvm: int) -> Iterator[ProgramWithInput]:
    held = case.run(llvm) if ops else {}
    for op in ops:
        if op.result in held:
            others = [each for each in case.ops if each is not op]
            yield assembled({**case.arguments, op.result: held[op.result]}, others, case.yields)
