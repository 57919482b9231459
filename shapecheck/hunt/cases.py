"""A *case*, which is a program with one input, and copies of it with parts changed."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from shapecheck import ir
from shapecheck.check.buffers.harness import harnessed
from shapecheck.check.buffers.signatures import Returned, passes_buffers
from shapecheck.concrete.interpreter import CannotRun, Execution, attempt
from shapecheck.concrete.tensors import ConcreteTensor
from shapecheck.concrete.verifier import first_violation
from shapecheck.dialects.affine.op import Affine
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.elements.op import Dim, Empty
from shapecheck.dialects.shrinking import Axis, Fields, axes_of, shape_of
from shapecheck.dialects.varying import Held, Input
from shapecheck.ir.cloning import substituted

_FEW_ELEMENTS = 64
"""Where only shapes and indices are of interest, larger tensors are not stored."""
_MANY_ELEMENTS = 4096

Renamed = Mapping[ir.Value, ir.Value]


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
    def values(self) -> list[ir.Value]:
        """Nested ones too."""
        ops = list(self.function.body.walk())
        blocks = [self.function.body, *(block for op in ops for block in op.blocks())]
        return [
            *(each for block in blocks for each in block.arguments),
            *(v for op in ops for v in op.results),
        ]

    @cached_property
    def open_ops(self) -> list[ir.Op]:
        """Nested ones too, but none that is printed as it was read. Its text would not follow a change."""
        ops = list(self.function.body.walk())
        as_read = tuple(op for op in ops if isinstance(op, ir.Foreign) and op.text)
        fixed = set(ir.Block((), as_read, ()).walk())
        return [op for op in ops if op not in fixed]

    @cached_property
    def open_axes(self) -> list[Axis]:
        """Those of the values whose types no such text spells out."""
        fixed = set(self.function.body.walk()).difference(self.open_ops)
        held = {value for op in fixed for value in values_of(op)}
        return [axis for value in self.values if value not in held for axis in axes_of(value)]

    @property
    def steps(self) -> list[ir.Op]:
        """The ops that compute something from the elements of a tensor or into one."""
        leaves = Constant | Empty | Dim | Affine
        return [op for op in self.ops if not isinstance(op, leaves)]

    @property
    def size(self) -> tuple[int, ...]:
        """Orders cases from the plainest."""
        shapes = [each.shape for each in self.inputs if isinstance(each, ir.TensorInput)]
        ranks = sum(len(shape_of(value)) for op in self.ops for value in op.results)
        return len(self.steps), not all(map(all, shapes)), ranks, len(self.ops), sum(map(math.prod, shapes))

    @cached_property
    def on_values(self) -> ProgramWithInput:
        """The same, but taking and giving no buffers. Globals follow the arguments and the results."""
        function = self.function
        if not (passes_buffers(function) or any(op.uses_memory for op in self.ops)):
            return self
        wrapped = harnessed(function, function, tuple(map(Returned, range(len(self.yields))))).before
        named = [some_input(each) for each in wrapped.arguments[len(function.arguments) :]]
        return ProgramWithInput(
            wrapped, (*self.arguments.values(), *named, *function.hidden_inputs(self.inputs))
        )

    @property
    def is_closed(self) -> bool:
        """Whether it defines each value that it uses. Taking an axis away may take a body's index."""
        return {value for op in self.ops for value in op.all_used_values()} <= set(self.values)

    def is_defined(self, llvm: int) -> bool:
        """False also if it is invalid or cannot be run."""
        if not self.is_closed or first_violation(self.function, llvm):
            return False
        execution = self._attempt(llvm, _MANY_ELEMENTS)
        return execution is not None and execution.undefined is None

    def run(self, llvm: int) -> dict[ir.Value, Input]:
        """The shape or the number of each value, as far as a run gets."""
        execution = self._attempt(llvm, _FEW_ELEMENTS)
        return {
            value: ir.TensorInput(datum.shape) if isinstance(datum, ConcreteTensor) else datum
            for value, datum in (execution.values.items() if execution else ())
        }

    def _attempt(self, llvm: int, max_elements: int) -> Execution | None:
        try:
            return attempt(self.on_values.function, self.on_values.inputs, llvm, max_elements)
        except CannotRun:
            return None

    def changed(
        self,
        *,
        arguments: Held | None = None,
        ops: Sequence[ir.Op] | None = None,
        yields: Iterable[ir.Value] | None = None,
        renamed: Renamed | None = None,
        fields: Mapping[ir.Op, Fields] | None = None,
    ) -> ProgramWithInput:
        """`arguments` are added, or get other inputs. `renamed` and `fields` apply at any depth."""
        given = {**self.arguments, **(arguments or {})}
        body = ir.Block(
            tuple(given),
            self.ops if ops is None else tuple(ops),
            tuple(self.yields if yields is None else yields),
        )
        return self._with(rewritten(body, renamed or {}, fields), given.values(), range(len(given)))

    def with_value(self, old: ir.Value, new: ir.Value, ops: Sequence[ir.Op] = ()) -> ProgramWithInput:
        """Whatever used `old` uses `new`, which these `ops` may define."""
        others = tuple(op for op in self.ops if op.results != (old,))
        uses = rewritten(ir.Block((), others, self.yields), {old: new})
        return self.changed(ops=(*ops, *uses.ops), yields=uses.yields).pruned()

    def pruned(self) -> ProgramWithInput:
        """Without what neither the results nor memory need. Tensors come first among the arguments."""
        needed = set(self.yields)
        live: list[ir.Op] = []
        for op in reversed(self.ops):
            if needed.intersection(op.results) or _has_effects(op):
                live.insert(0, op)
                needed.update(op.all_used_values())
        arguments = self.function.arguments
        used = [at for at, value in enumerate(arguments) if value in needed]
        used.sort(key=lambda at: isinstance(arguments[at].type, ir.ScalarType))
        body = ir.Block(tuple(arguments[at] for at in used), tuple(live), self.yields)
        return self._with(body, (self.inputs[at] for at in used), used)

    def _with(self, body: ir.Block, inputs: Iterable[Input], origins: Iterable[int]) -> ProgramWithInput:
        """`origins` has the position that each argument had."""
        old = self.function
        writable = {at: old.writable[was] for at, was in enumerate(origins) if was in old.writable}
        types = tuple(value.type for value in body.yields)
        function = replace(old, body=body, result_types=types, writable=writable, location=None)
        return ProgramWithInput(function, (*inputs, *old.hidden_inputs(self.inputs)))


def values_of(op: ir.Op) -> list[ir.Value]:
    """Those whose types bear on whether it is valid."""
    inner = (value for block in op.blocks() for value in (*block.arguments, *block.yields))
    return [*op.used_values(), *inner, *op.results]


def _has_effects(op: ir.Op) -> bool:
    return not op.results or (op.uses_memory and bool(op.blocks() or op.expansion))


def rewritten(block: ir.Block, renamed: Renamed, fields: Mapping[ir.Op, Fields] | None = None) -> ir.Block:
    """With other values, and other fields in some ops. No file holds it, so its ops have no locations."""
    return substituted(block, renamed, lambda op: replace(op, location=None, **(fields or {}).get(op, {})))


def with_shape(value: ir.Value, shape: Iterable[int | None]) -> ir.Value:
    assert isinstance(value.type, ir.TensorType | ir.MemRefType)
    return ir.Value(replace(value.type, shape=tuple(shape)), value.name)


def some_input(value: ir.Value, sizes: Iterable[int] = ()) -> Input:
    """One that fits its type, with these sizes for its `?`."""
    spare = iter(sizes)
    if isinstance(value.type, ir.VectorType):
        return ir.TensorInput(value.type.shape_at(vscale=1))
    if isinstance(value.type, ir.TensorType | ir.MemRefType):
        return ir.TensorInput(tuple(next(spare) if size is None else size for size in value.type.shape))
    return next(spare) if value.type == ir.INDEX else None
