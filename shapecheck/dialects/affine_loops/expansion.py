"""Each affine op is its `scf` or `memref` counterpart, with the maps applied first."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce

from msgspec import structs

from shapecheck import ir
from shapecheck.dialects.affine.op import Affine
from shapecheck.dialects.affine_loops.op import AffineFor, AffineIf, AffineLoad, AffineParallel, AffineStore
from shapecheck.dialects.control.op import For, If
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.memory.op import Load, Store
from shapecheck.dialects.parallel.expansion import unordered_nest
from shapecheck.mlir.reading.numbers import encode
from shapecheck.mlir.reading.statement import NotModelled


def _bound(ops: Expander, extreme: str, operands: tuple[ir.Value, ...], map: ir.AffineMap) -> ir.Value:
    ops.require(bool(map.results), "each bound needs a result")
    return ops.add(
        Affine, ir.INDEX, kind=extreme if len(map.results) > 1 else "apply", map=map, operands=operands
    )


def _results(ops: Expander, map: ir.AffineMap, operands: tuple[ir.Value, ...]) -> tuple[ir.Value, ...]:
    ops.require(len(operands) == map.dims + map.symbols, "it needs an operand for each dim and symbol")
    return tuple(
        _bound(ops, "apply", operands, structs.replace(map, results=(each,))) for each in map.results
    )


@expansion(AffineFor)
def for_(op: AffineFor, ops: Expander) -> Sequence[ir.Value]:
    ops.require(op.step > 0, "its step must be positive")
    return ops.add_many(
        For,
        [each.type for each in op.results],
        lower=_bound(ops, "max", op.lower_operands, op.lower),
        upper=_bound(ops, "min", op.upper_operands, op.upper),
        step=ops.constant(op.step),
        inits=op.inits,
        body=op.body,
        spelling=op.name,
    )


def _identity(combiner: str, type: ir.Type) -> int:
    if not isinstance(type, ir.ScalarType) or type.width is None or type.is_float != combiner.endswith("f"):
        raise NotModelled(f"it reduces {type} with {combiner}")
    if type.name.startswith(("si", "ui")):
        raise NotModelled(f"it reduces {type}, for which arith has no ops")
    lowest = -(1 << type.width - 1)
    if type.is_float:
        infinity = int(f"{'1' * {'f16': 5, 'f64': 11}.get(type.name, 8):0<{type.width - 1}}", 2)
        return {
            "arith.mulf": encode("1.0", type),
            "arith.minimumf": infinity,
            "arith.maximumf": infinity - lowest,
        }.get(combiner, 0)
    number = {"muli": 1, "andi": -1, "minui": -1, "maxsi": lowest, "minsi": ~lowest}.get(
        combiner[len("arith.") :], 0
    )
    return number & 1 if type.width == 1 else number


@expansion(AffineParallel)
def parallel(op: AffineParallel, ops: Expander) -> Sequence[ir.Value]:
    ops.require(len(op.combiners) == len(op.results), "it needs a reduction for each result")
    ops.require(all(step > 0 for step in op.steps), "each step must be positive")
    lowers = list(map(partial(_bound, ops, "max", op.lower_operands), op.lower.of_each_loop()))
    uppers = list(map(partial(_bound, ops, "min", op.upper_operands), op.upper.of_each_loop()))
    inits = [
        ops.constant(_identity(name, each.type), each.type) for name, each in zip(op.combiners, op.results)
    ]
    return unordered_nest(ops, (lowers, uppers, op.steps), op.body, inits, op.combiners)


@expansion(AffineIf)
def if_(op: AffineIf, ops: Expander) -> Sequence[ir.Value]:
    zero = ops.constant(0)
    tests = [
        ops.arith("arith.cmpi", gap, zero, type=ir.I1, predicate="eq" if is_equality else "sge")
        for gap, is_equality in zip(_results(ops, op.condition.map, op.operands), op.condition.equalities)
    ]
    holds = reduce(partial(ops.arith, "arith.andi"), tests) if tests else ops.constant(1, ir.I1)
    types = [each.type for each in op.results]
    return ops.add_many(If, types, condition=holds, then=op.then, otherwise=op.otherwise, spelling=op.name)


@expansion(AffineLoad)
def load(op: AffineLoad, ops: Expander) -> Sequence[ir.Value]:
    indices = _results(ops, op.map, op.operands)
    return [ops.add(Load, op.result.type, buffer=op.buffer, indices=indices, spelling=op.name)]


@expansion(AffineStore)
def store(op: AffineStore, ops: Expander) -> Sequence[ir.Value]:
    ops.require(not op.results, "it has no result")
    indices = _results(ops, op.map, op.operands)
    return ops.add_many(Store, (), value=op.value, buffer=op.buffer, indices=indices, spelling=op.name)
