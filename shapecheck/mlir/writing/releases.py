"""Rewrites an op into what a given LLVM release can spell."""

from __future__ import annotations

import math
from dataclasses import replace

from shapecheck import ir
from shapecheck.mlir.vocabulary import NAMES_BEFORE_17, NAMES_BEFORE_18, NAMES_BEFORE_21


def op_name(op: ir.Op, llvm: int) -> str:
    name = op.mnemonic or op.name
    if isinstance(op, ir.Forall) and not is_normalized(op):
        return name
    for release, older in ((17, NAMES_BEFORE_17), (18, NAMES_BEFORE_18), (21, NAMES_BEFORE_21)):
        if llvm < release and name in older:
            return older[name]
    return name


def is_normalized(op: ir.Forall) -> bool:
    return op.lowers == (0,) * len(op.uppers) and op.steps == (1,) * len(op.uppers)


def for_release(op: ir.Op, llvm: int) -> list[ir.Op]:
    """The op, after any others that compute the operands which this release wants."""
    extra: list[ir.Op] = []
    if isinstance(op, ir.ExpandShape) and llvm < 19:
        op = replace(op, output_shape=None)
    elif isinstance(op, ir.ExpandShape) and op.output_shape is None:
        op = replace(op, output_shape=_output_shape(op, extra))
    elif isinstance(op, ir.Delinearize) and llvm < 20:
        op = replace(op, basis=tuple(_operand(size, extra) for size in op.basis))
    elif isinstance(op, ir.Forall) and llvm < 17:
        op = replace(op, uppers=tuple(_operand(upper, extra) for upper in op.uppers))
    return [*extra, op]


def _operand(mixed: ir.Mixed, extra: list[ir.Op]) -> ir.Value:
    if isinstance(mixed, ir.Value):
        return mixed
    extra.append(ir.Constant(value=mixed, results=(ir.Value(ir.INDEX, f"c{mixed}"),)))
    return extra[-1].result


def _output_shape(op: ir.ExpandShape, extra: list[ir.Op]) -> tuple[ir.Mixed, ...]:
    """Empty, which the verifier rejects, where the groups do not determine it."""
    shape = op.result.tensor_type.shape
    if None not in shape:
        return tuple(size or 0 for size in shape)
    if [axis for group in op.groups for axis in group] != list(range(len(shape))):
        return ()
    groups = [[shape[axis] for axis in group] for group in op.groups]
    if len(groups) != op.source.tensor_type.rank or any(sizes.count(None) > 1 for sizes in groups):
        return ()
    return tuple(
        _quotient(op.source, axis, math.prod(s for s in sizes if s is not None), extra)
        if size is None
        else size
        for axis, sizes in enumerate(groups)
        for size in sizes
    )


def _quotient(source: ir.Value, axis: int, divisor: int, extra: list[ir.Op]) -> ir.Value:
    size = ir.Value(ir.INDEX, "dim")
    extra.append(ir.Dim(source=source, axis=_operand(axis, extra), results=(size,)))
    if divisor != 1:
        map_ = ir.AffineMap(0, 1, (ir.AffineBinary("floordiv", ir.AffineSymbol(0), divisor),))
        extra.append(
            ir.Affine(kind="apply", map=map_, operands=(size,), results=(ir.Value(ir.INDEX, "size"),))
        )
    return extra[-1].result
