"""A barrier is the identity, and a program that breaks a promise is undefined."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial, reduce

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.iree_flow.expansion import clone
from shapecheck.dialects.iree_hints.op import (
    Assume,
    BarrierEnd,
    BarrierStart,
    FusionBarrier,
    GlobalLoad,
    OptimizationBarrier,
    Ordinal,
    Range,
)
from shapecheck.ir.symbols import Global
from shapecheck.mlir.reading.statement import NotModelled

expansion(BarrierStart, BarrierEnd)(clone)


@expansion(FusionBarrier, Ordinal)
def identity(op: FusionBarrier | Ordinal, ops: Expander) -> Sequence[ir.Value]:
    return [op.source]


@expansion(OptimizationBarrier)
def barrier(op: OptimizationBarrier, ops: Expander) -> Sequence[ir.Value]:
    ops.require(len(op.sources) == len(op.results), "it has a result for each operand")
    return op.sources


@expansion(Assume)
def assume(op: Assume, ops: Expander) -> Sequence[ir.Value]:
    ops.require(len(op.sources) == len(op.results), "it has a result for each operand")
    rows = [
        _all(ops, [each for pair in zip(op.sources, row) for each in _bounds(ops, *pair)]) for row in op.rows
    ]
    if rows:
        ops.demand(reduce(partial(ops.arith, "arith.ori"), rows), "its operands are as it assumes")
    return op.sources


def promise(ops: Expander, value: ir.Value, ranges: Sequence[Range], reason: str) -> None:
    """That the value is in one of the ranges."""
    cases = [_all(ops, list(_bounds(ops, value, each))) for each in ranges]
    ops.demand(reduce(partial(ops.arith, "arith.ori"), cases, ops.constant(0, ir.I1)), reason)


def _all(ops: Expander, conditions: Sequence[ir.Value]) -> ir.Value:
    return reduce(partial(ops.arith, "arith.andi"), conditions, ops.constant(1, ir.I1))


def _bounds(ops: Expander, value: ir.Value, range: Range) -> Iterator[ir.Value]:
    type = value.element_type
    ops.require(type.is_index or type.is_integer, f"it makes assumptions about {type}")
    half = 1 << (type.width or 64) - 1
    if half == 1 or max(range.umin or 0, range.udiv or 0) >= 2 * half:
        raise NotModelled(f"it assumes a bound that {type} cannot hold")

    def number(unsigned: int) -> ir.Value:
        return ops.constant(unsigned - 2 * half * (unsigned >= half), type)

    # Signed comparisons say the same of a value whose top bit is clear, and are simpler to reason about.
    is_small = range.umax is not None and max(range.umax, range.umin or 0, range.udiv or 0) < half
    sign = "s" if is_small else "u"
    if range.umin or is_small:
        yield ops.compare(f"{sign}ge", value, number(range.umin or 0))
    if range.umax is not None and range.umax < 2 * half:
        yield ops.compare(f"{sign}le", value, number(range.umax))
    if range.udiv is not None:
        rest = ops.arith("arith.remui", value, number(range.udiv)) if range.udiv else value
        yield ops.compare("eq", rest, number(0))


@expansion(GlobalLoad)
def global_load(op: GlobalLoad, ops: Expander) -> Sequence[ir.Value]:
    target = op.target
    if not isinstance(target, Global) or target.constant is None or target.type != op.result.type:
        raise NotModelled(f"@{op.symbol} is not a constant whose elements the module spells out")
    return [ops.add(Constant, target.type, value=target.constant)]
