"""Compares programs up to names, the order of ops, and the way in which an index is computed."""

from __future__ import annotations

from collections.abc import Hashable

from shapecheck import ir
from shapecheck.dialects.control.op import If
from shapecheck.dialects.reshapes.op import Cast
from shapecheck.dialects.shrinking import shrinking_of
from shapecheck.hunt.cases import ProgramWithInput


def is_unchanged(before: ir.Function, after: ir.Function) -> bool:
    """Whether `after` has no op that `before` lacks, and the same results. Then it needs no check."""
    numbers: dict[Hashable, int] = {}
    results = _numbered(before, numbers)
    count = len(numbers)
    return _numbered(after, numbers) == results and len(numbers) == count


def _numbered(function: ir.Function, numbers: dict[Hashable, int]) -> Hashable:
    """Gives equal ops one number."""
    values: dict[ir.Value, Hashable] = {}

    def key(part: object, depth: int) -> Hashable:
        match part:
            case ir.Value():
                return values.get(part, part)
            case tuple():
                return tuple(key(each, depth) for each in part)
            case ir.Block():
                values.update({value: (depth, at, value.type) for at, value in enumerate(part.arguments)})
                for op in part.ops:
                    types = tuple(value.type for value in op.results)
                    fields = key(tuple(op.own_fields().values()), depth + 1)
                    number = numbers.setdefault((op.mnemonic or op.name, types, fields), len(numbers))
                    values.update({value: ("result", number, at) for at, value in enumerate(op.results)})
                return key(part.yields, depth)
        return part

    return key(function.body, 0), tuple(value.type for value in function.arguments), function.result_types


def are_alike(one: ir.Function, other: ir.Function, inputs: ir.Inputs, llvm: int) -> bool:
    """Whether two valid functions apply the same ops of the same types, with indices equal on this input."""
    if [each.type for each in one.arguments] != [each.type for each in other.arguments]:
        return False
    left, right = _Graph(ProgramWithInput(one, inputs), llvm), _Graph(ProgramWithInput(other, inputs), llvm)

    def alike(mine: object, theirs: object) -> bool:
        if isinstance(mine, tuple) and isinstance(theirs, tuple):
            return len(mine) == len(theirs) and all(map(alike, mine, theirs))
        if isinstance(mine, ir.Block) and isinstance(theirs, ir.Block):
            return alike(mine.yields, theirs.yields)
        mine, theirs = left.meaning(mine), right.meaning(theirs)
        if isinstance(mine, tuple) and isinstance(theirs, tuple):
            return alike(mine, theirs)
        return mine is _NOT_REACHED or theirs is _NOT_REACHED or mine == theirs

    return alike(one.body, other.body)


_NOT_REACHED = object()
"""An index that comes after the op at which the run was undefined."""


class _Graph:
    def __init__(self, case: ProgramWithInput, llvm: int) -> None:
        self._arguments = case.function.arguments
        self._producers = {value: op for op in case.function.body.walk() for value in op.results}
        self._held = case.run(llvm)

    def meaning(self, part: object) -> object:
        """For a value, its number if it is an index, else what makes it."""
        if not isinstance(part, ir.Value):
            return part
        if part.type == ir.INDEX:
            return self._held.get(part, _NOT_REACHED)
        if isinstance(part.type, ir.TensorType) and 0 in part.type.shape:
            return "no elements", part.type
        match op := self._producers.get(part):
            case None:
                return "argument", self._arguments.index(part) if part in self._arguments else None
            case Cast() if op.source.type == part.type:
                return self.meaning(op.source)
            case If() if op.condition in self._held:
                taken = op.then if self._held[op.condition] else op.otherwise
                return self.meaning(taken.yields[op.results.index(part)])
        return op.mnemonic or op.name, part.type, *shrinking_of(op).normal_fields().values()
