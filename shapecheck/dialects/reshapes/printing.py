"""Spells `tensor.expand_shape` for a release: `output_shape` came with LLVM 19."""

from __future__ import annotations

import math
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.affine.op import Affine
from shapecheck.dialects.arith.printing import as_operand
from shapecheck.dialects.elements.op import Dim
from shapecheck.dialects.reshapes.op import ExpandShape
from shapecheck.mlir.writing.forms import (
    respells,
)


@respells(ExpandShape)
def _respell(op: ExpandShape, llvm: int) -> list[ir.Op]:
    extra: list[ir.Op] = []
    if llvm < 19:
        op = replace(op, output_shape=None)
    elif op.output_shape is None:
        op = replace(op, output_shape=_output_shape(op, extra))
    return [*extra, op]


def _output_shape(op: ExpandShape, extra: list[ir.Op]) -> tuple[ir.Mixed, ...]:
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
    extra.append(Dim(source=source, axis=as_operand(axis, extra), results=(size,)))
    if divisor != 1:
        map_ = ir.AffineMap(0, 1, (ir.AffineBinary("floordiv", ir.AffineSymbol(0), divisor),))
        extra.append(Affine(kind="apply", map=map_, operands=(size,), results=(ir.Value(ir.INDEX, "size"),)))
    return extra[-1].result
