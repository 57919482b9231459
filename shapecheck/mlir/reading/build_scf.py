"""Builds loops and conditions."""

from __future__ import annotations

from dataclasses import replace

from shapecheck import ir
from shapecheck.mlir.reading.statement import (
    Builder,
    NotModelled,
    Rejected,
    Statement,
    indices,
    scalar,
    tensor,
)
from shapecheck.mlir.vocabulary import IN_PARALLEL


def _if(statement: Statement) -> ir.Op:
    then, otherwise = statement.take_regions(2)
    return ir.If(
        condition=scalar(*statement.exactly(1)),
        then=then.block("scf.yield"),
        otherwise=otherwise.block("scf.yield") if otherwise.has_block else ir.Block((), (), ()),
    )


def _for(statement: Statement) -> ir.Op:
    bounds, inits = statement.leading(3)
    if statement.flag("unsignedCmp"):
        raise NotModelled("it compares its bounds as unsigned")
    if len({bound.type for bound in bounds}) == 1 and scalar(bounds[0]).element_type.is_integer:
        raise NotModelled(f"it counts in {bounds[0].type}, not in index")
    lower, upper, step = indices(bounds)
    return ir.For(lower=lower, upper=upper, step=step, inits=tuple(inits), body=statement.body("scf.yield"))


def _forall(statement: Statement) -> ir.Op:
    bounds: list[tuple[ir.Mixed, ...]]
    if statement.name == ir.Forall.mnemonic or "staticStep" in statement.attributes:
        *operands, inits = statement.segments(4)
        bounds = list(map(statement.mixed, ("staticLowerBound", "staticUpperBound", "staticStep"), operands))
    else:
        counts, inits = statement.segments(2)
        bounds = [(0,) * len(counts), indices(counts), (1,) * len(counts)]
    # It assigns iterations to hardware, and leaves what they compute alone.
    statement.flag("mapping")
    lowers, uppers, steps = bounds
    body = _parallel_body(statement)
    return ir.Forall(lowers=lowers, uppers=uppers, steps=steps, inits=tuple(map(tensor, inits)), body=body)


def _parallel_body(statement: Statement) -> ir.Block:
    (region,) = statement.take_regions(1)
    body = region.block(IN_PARALLEL)
    assert region.terminator
    (writes,) = region.terminator.regions
    if any(isinstance(op, ir.ParallelInsertSlice) for op in body.ops):
        raise Rejected(f"a tensor.parallel_insert_slice must stand in its {IN_PARALLEL}")
    only_inserts = all(op.name == ir.ParallelInsertSlice.mnemonic for op in writes.ops)
    if not only_inserts or writes.arguments or writes.terminator or body.yields:
        raise Rejected(f"its {IN_PARALLEL} must hold nothing but tensor.parallel_insert_slice")
    return replace(body, ops=(*body.ops, *writes.ops))


BUILDERS: dict[str, Builder] = {"scf.if": _if, "scf.for": _for, "scf.forall": _forall}
