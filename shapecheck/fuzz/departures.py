"""Where MLIR's lowering departs from its documentation. docs/cross-check.md describes each.

A departure explains a disagreement only if the symptom is its own, and MLIR agrees on the same
program once the ops that it concerns are out of the way.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from types import UnionType
from typing import Any

from shapecheck import ir
from shapecheck.concrete.interpreter import Execution
from shapecheck.concrete.tensors import ConcreteTensor
from shapecheck.dialects.arith.op import Constant, Elementwise, Poison
from shapecheck.dialects.control.op import For, Forall
from shapecheck.dialects.generic.op import Generic
from shapecheck.dialects.masks.op import Mask
from shapecheck.dialects.pack.op import Pack, Unpack
from shapecheck.dialects.padding.op import Concat, Pad
from shapecheck.dialects.reshapes.op import Cast, CollapseShape, ExpandShape
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice
from shapecheck.dialects.transfers.op import Gather, TransferRead
from shapecheck.dialects.vector_layout.op import VectorInsert
from shapecheck.dialects.vector_sums.op import Fma, MultiReduction, OuterProduct, Reduction

WRONG_RESULT = "a different result"
"""The symptom of a program that MLIR lowers and runs."""
NO_VALUE = "no value"
"""The symptom of a program whose results the symbolic semantics leaves open."""
_CRASH = "mlir-opt.*died"


def _static(value: ir.Value, execution: Execution) -> ir.Value:
    """A new value whose type has the sizes that `value` had at run time."""
    datum = execution.values[value]
    return ir.Value(
        replace(value.tensor_type, shape=datum.shape) if isinstance(datum, ConcreteTensor) else value.type
    )


def _on_static_sizes(op: ir.Op, execution: Execution) -> Iterator[ir.Op]:
    casts: list[ir.Op] = []

    def operand(name: str, part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(operand(name, item) for item in part)
        if isinstance(part, ir.Value) and isinstance(part.type, ir.TensorType):
            casts.append(Cast(source=part, results=(_static(part, execution),)))
            return casts[-1].result
        return execution.values.get(part, part) if name in ("tiles", "output_shape") else part

    fields = {name: operand(name, part) for name, part in op.own_fields().items()}
    fixed = replace(op, results=(_static(op.result, execution),), **fields)
    yield from (*casts, fixed, Cast(source=fixed.result, results=op.results))


def _as_vector(datum: ConcreteTensor, result: ir.Value) -> Iterator[ir.Op]:
    """Read from a tensor, since a scalable constant must be a splat."""
    rank, element = len(datum.shape), result.element_type
    base, zero, padding = ir.Value(ir.TensorType(datum.shape, element)), ir.Value(ir.INDEX), ir.Value(element)
    yield Constant(value=tuple(cell or 0 for cell in datum.elements), results=(base,))
    yield from (Constant(value=0, results=(each,)) for each in (zero, padding))
    yield TransferRead(
        base=base,
        indices=(zero,) * rank,
        padding=padding,
        permutation_map=ir.AffineMap.projection(rank, range(rank)),
        in_bounds=(True,) * rank,
        results=(result,),
    )


def _as_constants(op: ir.Op, execution: Execution) -> Iterator[ir.Op]:
    for result in op.results:
        datum = execution.values[result]
        if isinstance(datum, ConcreteTensor) and isinstance(result.type, ir.VectorType):
            yield from _as_vector(datum, result)
        elif isinstance(datum, ConcreteTensor):
            static = _static(result, execution)
            yield Constant(value=tuple(cell or 0 for cell in datum.elements), results=(static,))
            yield Cast(source=static, results=(result,))
        else:
            yield Constant(value=datum or 0, results=(result,))


@dataclass(frozen=True)
class Departure:
    name: str
    symptom: str
    """A regular expression."""
    concerns: Callable[[ir.Op], bool]
    way_around: Callable[[ir.Op, Execution], Iterator[ir.Op]] = _as_constants
    """Gives ops with the same results on the input of the execution."""

    def may_explain(self, function: ir.Function, symptom: str) -> bool:
        return bool(re.search(self.symptom, symptom)) and any(map(self.concerns, function.body.walk()))

    def avoided_in(self, function: ir.Function, execution: Execution) -> ir.Function:
        ops: list[ir.Op] = []
        for op in function.body.ops:
            if any(self.concerns(inner) for block in op.blocks() for inner in block.walk()):
                ops += _as_constants(op, execution)
            else:
                ops += self.way_around(op, execution) if self.concerns(op) else [op]
        return replace(function, body=replace(function.body, ops=tuple(ops)))


def _has_size(op: ir.Op, size: int | None) -> bool:
    types = [value.type for value in (*op.used_values(), *op.results)]
    return any(isinstance(type, ir.TensorType) and size in type.shape for type in types)


def _has_open_group(op: ir.Op) -> bool:
    return isinstance(op, ExpandShape) and any(
        [op.result.tensor_type.shape[axis] for axis in group].count(None) > 1 for group in op.groups
    )


def _drops_an_axis(op: ir.Op) -> bool:
    if not isinstance(op, ExtractSlice | InsertSlice):
        return False
    return (op.result if isinstance(op, ExtractSlice) else op.source).tensor_type.rank < len(op.sizes)


def _may_repeat_an_element(op: ir.Op) -> bool:
    return isinstance(op, ExtractSlice) and any(
        isinstance(each, ir.Value) or each == 0 for each in op.strides
    )


def _may_store_twice(op: ir.Op) -> bool:
    return isinstance(op, Generic) and any(
        ir.AffineDim(loop) not in map.results
        for map in op.maps[len(op.inputs) :]
        for loop in range(len(op.iterators))
    )


def _masked(op: ir.Op, kind: type[ir.Op] | UnionType) -> Any:
    return (
        next((inner for inner in op.body.ops if isinstance(inner, kind)), None)
        if isinstance(op, Mask)
        else None
    )


def _inserts_at_run_time(op: ir.Op) -> bool:
    return isinstance(op, VectorInsert) and len(op.position) > 1 and isinstance(op.position[-1], ir.Value)


def _is_masked_extreme(op: ir.Op) -> bool:
    inner = _masked(op, Reduction | MultiReduction)
    return inner is not None and inner.kind in ("minimumf", "maximumf")


OPAQUE_OPS = (
    Departure("opaque-reduction", NO_VALUE, _may_store_twice),
    Departure("opaque-loop", f"{NO_VALUE}.*loop", lambda op: isinstance(op, For | Forall)),
)
"""No faults of MLIR: what the symbolic semantics does not claim to know. They are set aside alike."""

DEPARTURES = (
    Departure(
        "pack-dynamic-tile",
        "cannot lower to pad",
        lambda op: isinstance(op, Pack) and any(isinstance(tile, ir.Value) for tile in op.tiles),
        _on_static_sizes,
    ),
    Departure(
        "pack-mixed-sizes",
        "does not match the inferred type",
        lambda op: isinstance(op, Pack | Unpack) and _has_size(op, None),
        _on_static_sizes,
    ),
    Departure(
        "empty-axis",
        r"offset \d+ is out-of-bounds",
        lambda op: isinstance(op, Concat) or (isinstance(op, Pack | Unpack | Pad) and _has_size(op, 0)),
    ),
    Departure("expand-several-dynamic", _CRASH, _has_open_group, _on_static_sizes),
    Departure(
        "reshape-dynamic-unit",
        "rank 0 memrefs can only be|must be dynamic if and only if",
        lambda op: isinstance(op, CollapseShape | ExpandShape | Unpack) and _has_size(op, None),
        _on_static_sizes,
    ),
    Departure("slice-dropped-axis", f"expected result type with|{_CRASH}", _drops_an_axis),
    Departure(
        "poison-tensor",
        "op was not bufferized",
        lambda op: isinstance(op, Poison) and isinstance(op.result.type, ir.TensorType),
    ),
    Departure(
        "fold-to-dynamic-constant",
        "'memref.global' op type should be static",
        lambda op: isinstance(op, Elementwise) and _has_size(op, None),
        _on_static_sizes,
    ),
    Departure("zero-stride-view", WRONG_RESULT, _may_repeat_an_element),
    Departure("insert-at-run-time", _CRASH, _inserts_at_run_time),
    Departure(
        "unfused-fma",
        WRONG_RESULT,
        lambda op: isinstance(op, Fma | OuterProduct) or _masked(op, OuterProduct) is not None,
    ),
    Departure("gather-under-mask", WRONG_RESULT, lambda op: _masked(op, Gather) is not None),
    Departure("masked-extreme", WRONG_RESULT, _is_masked_extreme),
    Departure("log1p-expm1", WRONG_RESULT, lambda op: op.name in ("math.log1p", "math.expm1")),
)
