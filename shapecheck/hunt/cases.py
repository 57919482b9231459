"""A program with one input, and copies of it with parts changed."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from shapecheck import ir
from shapecheck.concrete.interpreter import CannotRun, attempt
from shapecheck.concrete.tensors import ConcreteTensor
from shapecheck.dialects.affine.op import Affine
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.elements.op import Dim, Empty

Input = ir.TensorInput | int | None

_FEW_ELEMENTS = 64
"""Only shapes and indices are of interest here, so larger tensors are not stored."""


@dataclass(frozen=True)
class ProgramWithInput:
    function: ir.Function
    inputs: ir.Inputs

    @property
    def ops(self) -> tuple[ir.Op, ...]:
        return self.function.body.ops

    @property
    def yields(self) -> tuple[ir.Value, ...]:
        return self.function.body.yields

    @property
    def arguments(self) -> dict[ir.Value, Input]:
        return dict(zip(self.function.arguments, self.inputs))

    @property
    def steps(self) -> list[ir.Op]:
        """The ops that compute something from the elements of a tensor or into one."""
        leaves = Constant | Empty | Dim | Affine
        return [op for op in self.ops if not isinstance(op, leaves)]

    @property
    def size(self) -> tuple[int, ...]:
        """Orders cases from the plainest."""
        shapes = [each.shape for each in self.inputs if isinstance(each, ir.TensorInput)]
        types = [op.result.type for op in self.ops]
        ranks = sum(each.rank for each in types if isinstance(each, ir.TensorType))
        return len(self.steps), not all(map(all, shapes)), ranks, len(self.ops), sum(map(math.prod, shapes))

    def run(self, llvm: int) -> dict[ir.Value, Input]:
        """The shape or the number of each value, as far as a run gets."""
        try:
            values = attempt(self.function, self.inputs, llvm, _FEW_ELEMENTS).values
        except CannotRun:
            return {}
        return {
            value: ir.TensorInput(datum.shape) if isinstance(datum, ConcreteTensor) else datum
            for value, datum in values.items()
        }

    def with_op(self, old: ir.Op, **fields: Any) -> ProgramWithInput:
        ops = [replace(op, **fields) if op is old else op for op in self.ops]
        return assembled(self.arguments, ops, self.yields)


def assembled(
    arguments: Mapping[ir.Value, Input],
    ops: Sequence[ir.Op],
    yields: Iterable[ir.Value],
    renamed: Mapping[ir.Value, ir.Value] | None = None,
) -> ProgramWithInput:
    """With the `renamed` values replaced throughout, and without what the results do not need."""
    results = substituted(tuple(yields), renamed or {})
    needed = set(results)
    live: list[ir.Op] = []
    for op in reversed(substituted(tuple(ops), renamed or {})):
        if needed.intersection(op.results):
            live.insert(0, op)
            needed.update(op.used_values(), *(block.yields for block in op.blocks()))
    given = {substituted(value, renamed or {}): input for value, input in arguments.items()}
    used = sorted((value for value in given if value in needed), key=lambda value: not is_tensor(value))
    body = ir.Block(tuple(used), tuple(live), results)
    function = ir.Function("f", body, tuple(value.type for value in results))
    return ProgramWithInput(function, tuple(given[value] for value in used))


def substituted(part: Any, renamed: Mapping[ir.Value, ir.Value]) -> Any:
    """A copy of a value, an op, a block or a tuple of them. Its ops have no locations."""
    match part:
        case ir.Value():
            return renamed.get(part, part)
        case tuple():
            return tuple(substituted(each, renamed) for each in part)
        case ir.Block():
            return ir.Block(*substituted((part.arguments, part.ops, part.yields), renamed))
        case ir.Op():
            fields = {name: substituted(field, renamed) for name, field in part.own_fields().items()}
            return replace(part, results=substituted(part.results, renamed), location=None, **fields)
    return part


def is_tensor(value: ir.Value) -> bool:
    return isinstance(value.type, ir.TensorType)


def with_shape(value: ir.Value, shape: Iterable[int | None]) -> ir.Value:
    return ir.Value(replace(value.tensor_type, shape=tuple(shape)), value.name)


def shape_in(values: Mapping[ir.Value, Input], value: ir.Value) -> tuple[int, ...]:
    held = values[value]
    assert isinstance(held, ir.TensorInput)
    return held.shape
