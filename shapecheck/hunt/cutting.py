"""Cases with fewer ops."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from shapecheck import ir
from shapecheck.dialects.varying import Held
from shapecheck.hunt.cases import ProgramWithInput


def parts(case: ProgramWithInput, llvm: int) -> Iterator[ProgramWithInput]:
    """Each lacks at least one step: those after some op, or one that arguments stand in for."""
    inner = [op for op in case.steps if case.yields != op.results]
    for op in inner:
        if op.results:
            yield case.changed(yields=op.results).pruned()
    yield from _cut(case, [op for op in inner if not set(op.results) & set(case.yields)], llvm)


def with_fewer_ops(case: ProgramWithInput, llvm: int) -> Iterator[ProgramWithInput]:
    yield from parts(case, llvm)
    for at in range(len(case.yields)) if len(case.yields) > 1 else ():
        yield case.changed(yields=(*case.yields[:at], *case.yields[at + 1 :])).pruned()
    for op in case.steps:
        for operand in op.used_values() if len(op.results) == 1 else ():
            if operand.type == op.result.type and op.result not in case.yields:
                yield case.with_value(op.result, operand)
    yield from without_a_leaf(case, llvm)


def without_a_leaf(case: ProgramWithInput, llvm: int) -> Iterator[ProgramWithInput]:
    """In each, an argument stands in for a constant, a `tensor.empty` or a computed index."""
    return _cut(case, [op for op in case.ops if op not in case.steps], llvm)


def with_arguments_for(case: ProgramWithInput, op: ir.Op, held: Held) -> ProgramWithInput:
    others = [each for each in case.ops if each is not op]
    return case.changed(arguments={value: held[value] for value in op.results}, ops=others).pruned()


def _cut(case: ProgramWithInput, ops: Sequence[ir.Op], llvm: int) -> Iterator[ProgramWithInput]:
    held = case.run(llvm) if ops else {}
    return (with_arguments_for(case, op, held) for op in ops if all(value in held for value in op.results))
