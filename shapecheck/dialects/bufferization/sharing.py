"""Which tensors may have one memory once they are bufferized, and which ops may then write it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from itertools import dropwhile, takewhile

from shapecheck import ir
from shapecheck.core.buffers.loans import destinations, is_tensor, shared_operands
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.bufferization.op import Materialize
from shapecheck.dialects.control.op import For
from shapecheck.dialects.moves.op import Copy
from shapecheck.dialects.opaque.op import Opaque
from shapecheck.ir.effects import Outward, StackFrame


def is_materialized_in(tensor: ir.Value, function: ir.Function) -> bool:
    """Such a write is never moved to a copy of its destination."""
    copies = (op for op in _ops(function) if op.name == Materialize.mnemonic)
    targets = {op.init for op in copies if isinstance(op, Copy)}
    return bool(targets) and not targets.isdisjoint(_sharers(tensor, function))


def may_start_empty(tensor: ir.Value, function: ir.Function) -> bool:
    sharers = _sharers(tensor, function)
    return any(op.name == "tensor.empty" and op.result in sharers for op in _ops(function))


def may_be_returned(tensor: ir.Value, function: ir.Function) -> bool:
    return not _sharers(tensor, function).isdisjoint(function.body.yields)


def left_for_an_update(op: ir.Op, function: ir.Function) -> list[ir.Block]:
    """The bodies of the loops and calls around `op` that may yield its result, if that may be updated."""
    sharers = _sharers(op.result, function)
    if not any(value in sharers for each in _ops(function) for value in _updated(each)):
        return []
    bodies = (each.body for each in _ops(function) if isinstance(each, For | StackFrame))
    return [body for body in bodies if not sharers.isdisjoint(body.yields) and op in body.walk_expanded()]


def until_overwritten(start: ir.Op, tensor: ir.Value, function: ir.Function) -> set[ir.Op] | None:
    """The ops from `start` up to the first that may update the tensor in place. None if there is none."""
    sharers = _sharers(tensor, function)
    rest = list(dropwhile(lambda op: op is not start, _ops(function)))
    harmless = set(takewhile(lambda op: not _may_overwrite(op, sharers), rest))
    # not mutated: None allows every use, so a set in its place could only refuse more
    return harmless if len(harmless) < len(rest) else None


def _may_overwrite(op: ir.Op, tensors: Container[ir.Value]) -> bool:
    ops = ir.Block((), (op,), ()).walk_with_replaced()
    return any(value in tensors for each in ops for value in _updated(each))


def _updated(op: ir.Op) -> Iterable[ir.Value]:
    """An elementwise op becomes a linalg op that has one of its operands as its destination."""
    if isinstance(op, Outward | Opaque | Elementwise):
        return op.used_values()
    return destinations(op) or () if any(map(is_tensor, op.results)) else ()


def _sharers(tensor: ir.Value, function: ir.Function) -> set[ir.Value]:
    neighbours, found, pending = _neighbours(function), {tensor}, [tensor]
    while pending:
        new = neighbours.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found


@lru_cache(maxsize=2)
def _ops(function: ir.Function) -> list[ir.Op]:
    return list(function.body.walk_with_replaced())


@lru_cache(maxsize=2)
def _neighbours(function: ir.Function) -> Mapping[ir.Value, set[ir.Value]]:
    neighbours: dict[ir.Value, set[ir.Value]] = defaultdict(set)
    for op in _ops(function):
        regions = [op.expansion] if op.expansion else op.blocks()
        ends = (each for block in regions for each in (*block.arguments, *block.yields))
        made = list(filter(is_tensor, (*op.results, *ends)))
        for each in (*made, *shared_operands(op)) if made else ():
            neighbours[each].add(made[0])
            neighbours[made[0]].add(each)
    return neighbours
