"""Branches and loops."""

from __future__ import annotations

from shapecheck.concrete.legality.basics import (
    Check,
    Complaints,
    Context,
    expect_body,
    expect_count,
    expect_types,
)
from shapecheck.ir import I1, INDEX, For, Forall, If, Op


def if_(op: If, context: Context) -> Complaints:
    if op.condition.type != I1:
        yield f"its condition has the type {op.condition.type}, not i1"
    for block in (op.then, op.otherwise):
        yield from expect_body(block, [], [result.type for result in op.results])


def for_(op: For, context: Context) -> Complaints:
    step = context.constant(op.step)
    if context.llvm < 19 and step is not None and step <= 0:
        yield f"its constant step {step} is not positive"
    carried = [init.type for init in op.inits]
    yield from expect_types("its results", op.results, carried)
    yield from expect_body(op.body, [INDEX, *carried], carried)


def forall(op: Forall, context: Context) -> Complaints:
    for noun, bounds in (("lower bound", op.lowers), ("step", op.steps)):
        yield from expect_count(bounds, len(op.uppers), noun, "the number of upper bounds")
    shared = [init.type for init in op.inits]
    yield from expect_types("its results", op.results, shared)
    yield from expect_body(op.body, [*[INDEX] * len(op.uppers), *shared], [])


CHECKS: dict[type[Op], Check] = {If: if_, For: for_, Forall: forall}
