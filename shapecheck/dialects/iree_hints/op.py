"""Ops that guide IREE's passes."""

from __future__ import annotations

from dataclasses import dataclass

from shapecheck.dialects.iree_flow.op import SOURCE, Clone
from shapecheck.ir import Foreign, Value
from shapecheck.ir.program import op_class
from shapecheck.ir.symbols import Reference
from shapecheck.mlir.codecs import INDEX_INTEGER
from shapecheck.mlir.declaration import (
    ANY,
    INDEX,
    TENSOR,
    attribute,
    declare,
    one,
    operand,
    same_as,
    several,
    variadic,
)

_BARRIER = f" $source : {SOURCE} -> type($result) attr-dict"


@declare("iree_tensor_ext.compute_barrier.start", _BARRIER, one(TENSOR))
class BarrierStart(Clone):
    pass


@declare("iree_tensor_ext.compute_barrier.end", _BARRIER, one(TENSOR))
class BarrierEnd(Clone):
    pass


@declare("iree_codegen.fusion_barrier", " attr-dict $source : type($source)", one(TENSOR, same_as("source")))
class FusionBarrier(Foreign):
    source: Value = operand(TENSOR)


@declare("util.optimization_barrier", None, several(ANY))
class OptimizationBarrier(Foreign):
    sources: tuple[Value, ...] = variadic(ANY)


@declare(
    "iree_tensor_ext.dispatch.workload.ordinal", " attr-dict $source, $ordinal : type($source)", one(INDEX)
)
class Ordinal(Foreign):
    """Says which number of the dispatch's workload a value is."""

    source: Value = operand(INDEX)
    ordinal: int = attribute(INDEX_INTEGER)


@dataclass(frozen=True)
class Range:
    """Of an integer that is read as unsigned."""

    umin: int | None = None
    umax: int | None = None
    udiv: int | None = None


@op_class
class Assume(Foreign):
    mnemonic = "util.assume.int"

    sources: tuple[Value, ...]
    rows: tuple[tuple[Range, ...], ...]
    """Each has a range for every operand. One of the rows holds."""


@op_class
class GlobalLoad(Reference, Foreign):
    mnemonic = "util.global.load"

    @property
    def has_effects(self) -> bool:
        return False
