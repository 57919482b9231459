"""The rules that the expansions do not check. For replay, a parallel reduction may round in any order."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.concrete.leeway import has_leeway
from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.dialects.affine_loops.identifiers import identifiers_of
from shapecheck.dialects.affine_loops.op import AffineFor, AffineIf, AffineLoad, AffineParallel, AffineStore
from shapecheck.dialects.parallel.reference import leeway

has_leeway(AffineParallel)(leeway)


def _expect_identifiers(op: ir.Op, operands: tuple[ir.Value, ...], dims: int, context: Context) -> Complaints:
    known = identifiers_of(context.function, context.llvm)
    for position, operand in enumerate(operands if op in known.ops else ()):
        if position >= dims and operand in known.no_symbols:
            yield f"%{operand.name} may not be a symbol, since it may change within the function"
        elif operand in known.no_dims:
            yield f"%{operand.name} may not be a dim, since it does not follow from affine counters alone"


@verifies(AffineLoad, AffineStore)
def _verify_access(op: AffineLoad | AffineStore, context: Context) -> Complaints:
    return _expect_identifiers(
        op, op.operands, op.map.dims if context.llvm >= 21 else len(op.operands), context
    )


@verifies(AffineIf)
def _verify_if(op: AffineIf, context: Context) -> Complaints:
    return _expect_identifiers(op, op.operands, op.condition.map.dims, context)


@verifies(AffineFor, AffineParallel)
def _verify_loop(op: AffineFor | AffineParallel, context: Context) -> Complaints:
    maps = (op.lower, op.upper) if isinstance(op, AffineFor) else (op.lower.map, op.upper.map)
    for operands, map in zip((op.lower_operands, op.upper_operands), maps):
        yield from _expect_identifiers(op, operands, map.dims, context)
    if isinstance(op, AffineParallel) and context.llvm < 23:
        for combiner, result in zip(op.combiners, op.results):
            needs_a_sign = combiner.endswith(("si", "ui")) and not str(result.type).startswith(combiner[-2:])
            if combiner == "arith.xori" or (needs_a_sign and context.llvm >= 19):
                yield f"in this release, it cannot reduce {result.type} with {combiner}"
