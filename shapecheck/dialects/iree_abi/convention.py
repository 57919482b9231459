"""Puts in the place of each buffer view the tensor that it is imported as, or exported from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.check.conventions import NotComparable, Plain, convention
from shapecheck.dialects.iree_abi.op import BUFFER_VIEW, Export, Import, ViewDim
from shapecheck.ir.cloning import with_ops, with_parts
from shapecheck.mlir.reading.limits import MAX_RANK

_AS_IMPORTED = "each buffer view holds a tensor of the type that it is imported as"


@convention(Import, Export, ViewDim)
def as_tensors(before: ir.Function, after: ir.Function) -> Plain:
    if len(before.arguments) != len(after.arguments):
        raise NotComparable("the number of its arguments has changed")
    types = [_held(before, value) or _asked_of(before, value) for value in before.arguments]
    old, new = _on_tensors(before, types), _on_tensors(after, types)
    if old.result_types != new.result_types:
        raise NotComparable("the types of the tensors that it gives have changed")
    return Plain(old, new, [_AS_IMPORTED])


def _held(function: ir.Function, argument: ir.Value) -> ir.Type | None:
    if argument.type != BUFFER_VIEW:
        return argument.type
    imports = (op for op in function.body.ops if isinstance(op, Import) and op.source is argument)
    return next((op.result.type for op in imports), None)


def _asked_of(function: ir.Function, view: ir.Value) -> ir.Type:
    """For a view of which only sizes are used."""
    axes = [op.axis for op in function.body.ops if isinstance(op, ViewDim) and op.source is view]
    return ir.TensorType((None,) * min(max(axes, default=-1) + 1, MAX_RANK), ir.F32)


def _on_tensors(function: ir.Function, types: Sequence[ir.Type]) -> ir.Function:
    views = [(each, type) for each, type in zip(function.arguments, types) if each.type == BUFFER_VIEW]
    tensors = {view: ir.Value(type, view.name) for view, type in views}
    exports = (op for op in function.body.ops if isinstance(op, Export))
    tensors |= {op.result: ir.Value(op.source.type, op.result.name) for op in exports}

    def renamed(values: Sequence[ir.Value]) -> tuple[ir.Value, ...]:
        return tuple(tensors.get(each, each) for each in values)

    def changed(op: ir.Op) -> ir.Op:
        if tensors.keys().isdisjoint((*op.used_values(), *op.results)):
            return op
        op = with_parts(op, lambda value: tensors.get(value, value), lambda block: block)
        return replace(op, results=renamed(op.results))

    body = with_ops(function.body, changed)
    body = ir.Block(renamed(body.arguments), body.ops, renamed(body.yields))
    return replace(function, body=body, result_types=tuple(each.type for each in body.yields))
