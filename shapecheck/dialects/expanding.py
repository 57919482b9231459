"""Defines an op by the ops that it stands for. It then has a proof, a replay and C at no cost.

    @expansion(Square)
    def square(op: Square, ops: Expander) -> list[ir.Value]:
        ops.require(op.source.type == op.result.type, "its result has the type of its source")
        return [ops.arith("arith.mulf", op.source, op.source)]

Both accounts share an expansion, so its second opinion is `mlir-runner`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant, Elementwise
from shapecheck.dialects.elements.op import Dim, Empty
from shapecheck.dialects.generic.op import Generic
from shapecheck.ir.effects import Demand
from shapecheck.ir.registry import expands
from shapecheck.mlir.reading.statement import NotModelled, Rejected

_Op = TypeVar("_Op", bound=ir.Op)
Expand = Callable[[_Op, "Expander"], Sequence[ir.Value]]
Fill = Callable[..., Sequence[ir.Value]]
"""Is given the arguments of a block, adds its ops, and returns what it yields."""


def expansion(*kinds: type[ir.Op]) -> Callable[[Expand[_Op]], Expand[_Op]]:
    """The function may raise `Rejected` for an invalid op, or `NotModelled`."""

    def register(expand: Expand[_Op]) -> Expand[_Op]:
        expands(*kinds)(lambda op: _expanded(op, expand))
        return expand

    return register


def _expanded(op: _Op, expand: Expand[_Op]) -> ir.Block:
    ops = Expander(op.location)
    try:
        block = ops.block((), lambda: expand(op, ops))
        for result, value in zip(op.results, block.yields, strict=True):
            ops.require(result.type == value.type, f"its result must be {value.type}, but is {result.type}")
        return block
    except Rejected as error:
        stand_in: ir.Op = ir.Malformed(reason=str(error))
    except NotModelled as error:
        stand_in = ir.Unsupported(reason=error.reason)
    results = tuple(ir.Value(result.type) for result in op.results)
    return ir.Block(
        (), (replace(stand_in, spelling=op.name, location=op.location, results=results),), results
    )


class Expander:
    """Adds ops to the innermost open block."""

    def __init__(self, location: ir.Location | None) -> None:
        self._location = location
        self._ops: list[ir.Op] = []

    def require(self, holds: bool, complaint: str) -> None:
        """A rule of the op's static verifier."""
        if not holds:
            raise Rejected(complaint)

    def block(self, argument_types: Iterable[ir.Type], fill: Fill) -> ir.Block:
        arguments = tuple(map(ir.Value, argument_types))
        outer, self._ops = self._ops, []
        yields = tuple(fill(*arguments))
        inner, self._ops = self._ops, outer
        return ir.Block(arguments, tuple(inner), yields)

    def include(self, block: ir.Block) -> tuple[ir.Value, ...]:
        """Adds the ops of a block that has no arguments, and gives what it yields."""
        self._ops += block.ops
        return block.yields

    def add_many(self, kind: type[ir.Op], types: Iterable[ir.Type], /, **fields: Any) -> tuple[ir.Value, ...]:
        self._ops.append(kind(results=tuple(map(ir.Value, types)), location=self._location, **fields))
        return self._ops[-1].results

    def add(self, kind: type[ir.Op], type: ir.Type, /, **fields: Any) -> ir.Value:
        return self.add_many(kind, [type], **fields)[0]

    def constant(self, value: int, type: ir.Type = ir.INDEX) -> ir.Value:
        """A float is given by its bits."""
        return self.add(Constant, type, value=value)

    def operand(self, item: ir.Mixed) -> ir.Value:
        return self.constant(item) if isinstance(item, int) else item

    def arith(
        self, name: str, *operands: ir.Value, type: ir.Type | None = None, **attributes: Any
    ) -> ir.Value:
        """The result has the type of the last operand, unless one is given."""
        return self.add(
            Elementwise, type or operands[-1].type, spelling=name, operands=operands, **attributes
        )

    def compare(self, predicate: str, one: ir.Mixed, other: ir.Mixed) -> ir.Value:
        """Of integers. A number stands for an index."""
        return self.arith(
            "arith.cmpi", self.operand(one), self.operand(other), type=ir.I1, predicate=predicate
        )

    def demand(self, condition: ir.Value, reason: str) -> None:
        """The op is undefined unless the `i1` is true."""
        self.add_many(Demand, (), condition=condition, reason=reason)

    def size(self, tensor: ir.Value, axis: int) -> ir.Mixed:
        static = tensor.tensor_type.shape[axis]
        return self.add(Dim, ir.INDEX, source=tensor, axis=self.constant(axis)) if static is None else static

    def sizes(self, tensor: ir.Value) -> list[ir.Mixed]:
        return [self.size(tensor, axis) for axis in range(tensor.tensor_type.rank)]

    def empty(
        self, sizes: Sequence[ir.Mixed], element: ir.ScalarType, encoding: str | None = None
    ) -> ir.Value:
        shape = tuple(size if isinstance(size, int) else None for size in sizes)
        dynamic = tuple(size for size in sizes if isinstance(size, ir.Value))
        return self.add(Empty, ir.TensorType(shape, element, encoding), dynamic_sizes=dynamic)

    def generic(
        self, inputs: Sequence[ir.Value], inits: Sequence[ir.Value], maps: Sequence[ir.AffineMap], fill: Fill
    ) -> tuple[ir.Value, ...]:
        """A loop is a reduction if the last map leaves it out."""
        kept = maps[-1].results
        iterators = (
            "parallel" if ir.AffineDim(loop) in kept else "reduction" for loop in range(maps[-1].dims)
        )
        return self.add_many(
            Generic,
            [init.type for init in inits],
            inputs=tuple(inputs),
            inits=tuple(inits),
            maps=tuple(maps),
            iterators=tuple(iterators),
            body=self.block([each.element_type for each in (*inputs, *inits)], fill),
        )
