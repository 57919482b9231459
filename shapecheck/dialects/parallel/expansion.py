"""A parallel loop is a nest of ordinary ones whose iterations do not collide."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.control.op import For
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.parallel.op import BufferForall, Iteration, Parallel, Unordered


def unordered_nest(
    ops: Expander,
    bounds: Sequence[Sequence[ir.Mixed]],
    body: ir.Block,
    inits: Sequence[ir.Value] = (),
    combiners: Sequence[str] = (),
) -> Sequence[ir.Value]:
    """`bounds` are the lower bounds, the upper bounds and the steps."""
    counters, types = body.arguments, [init.type for init in inits]
    ops.require(all(len(each) == len(counters) for each in bounds), "each loop has two bounds and a step")
    ops.require(all(each.type == ir.INDEX for each in counters), "each induction variable is an index")
    ops.require([each.type for each in body.yields] == types, "it reduces a value of the type of each result")
    lowers, uppers, steps = ([ops.operand(bound) for bound in each] for each in bounds)
    # An inner loop of the nest may never start, but its bounds and its step must be fit for a loop.
    for lower, upper, step in list(zip(lowers, uppers, steps))[1:]:
        idle = ops.block([ir.INDEX], lambda _: ())
        ops.add_many(For, (), inits=(), body=idle, lower=lower, upper=upper, step=step)
    uses_memory = any(op.uses_memory for op in body.ops)

    def loop(depth: int, *carried: ir.Value) -> Sequence[ir.Value]:
        if depth == len(counters):
            if uses_memory:
                ops.add_many(Iteration, (), counters=counters)
            return list(map(ops.arith, combiners, carried, ops.include(replace(body, arguments=()))))
        inner = ops.block(types, lambda *arguments: loop(depth + 1, *arguments))
        inner = replace(inner, arguments=(counters[depth], *inner.arguments))
        limits = {"lower": lowers[depth], "upper": uppers[depth], "step": steps[depth]}
        return ops.add_many(For, types, inits=carried, body=inner, **limits)

    if not uses_memory:
        return loop(0, *inits)
    return ops.add_many(Unordered, types, body=ops.block((), lambda: loop(0, *inits)))


@expansion(Parallel)
def parallel(op: Parallel, ops: Expander) -> Sequence[ir.Value]:
    ops.require(
        bool(op.steps) and len(op.results) == len(op.inits), "it has a loop, and an init for each result"
    )
    return unordered_nest(ops, (op.lowers, op.uppers, op.steps), op.body, op.inits, op.combiners)


@expansion(BufferForall)
def forall(op: BufferForall, ops: Expander) -> Sequence[ir.Value]:
    ops.require(not op.results, "it has a result for each shared output")
    return unordered_nest(ops, (op.lowers, op.uppers, op.steps), op.body)
