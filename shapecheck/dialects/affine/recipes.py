"""For random programs: the ops that apply affine maps, and those that linearize and delinearize."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from shapecheck import ir
from shapecheck.concrete.affine import apply_map
from shapecheck.dialects.affine.op import Affine, Delinearize, Linearize
from shapecheck.dialects.draft import Draft, recipe, result
from shapecheck.ir import INDEX, AffineBinary, AffineDim, AffineExpr, AffineMap, AffineSymbol, Value


def affine_expression(draft: Draft, dims: int, symbols: Sequence[int] = (), depth: int = 2) -> AffineExpr:
    """`symbols` are the values of the map's symbols: only a positive one may be a divisor."""
    variables: list[AffineExpr] = [*map(AffineDim, range(dims)), *map(AffineSymbol, range(len(symbols)))]
    if depth == 0 or not variables:
        return draft.pick(variables) if variables and draft.chance(0.85) else draft.between(-3, 6)
    left = affine_expression(draft, dims, symbols, draft.between(0, depth - 1))
    if draft.chance(0.4):
        return AffineBinary("+", left, affine_expression(draft, dims, symbols, depth - 1))
    if draft.chance(0.35):
        return AffineBinary("*", left, draft.pick([-2, -1, 2, 3, *variables[dims:]]))
    positive = [symbol for symbol, number in zip(variables[dims:], symbols) if number > 0]
    divisors: list[AffineExpr] = [2, 3, 4, *positive, *positive]
    return AffineBinary(draft.pick(("floordiv", "ceildiv", "mod")), left, draft.pick(divisors))


@recipe()
def affine(draft: Draft) -> Value:
    dims = [draft.between(-7, 12) for _ in range(draft.between(0, 2))]
    symbols = [draft.between(-2, 6) for _ in range(draft.between(0, 2))]
    count = 1 if draft.chance(0.5) else draft.between(2, 3)
    results = tuple(affine_expression(draft, len(dims), symbols) for _ in range(count))
    map_ = AffineMap(len(dims), len(symbols), results)
    op = Affine(
        kind="apply" if count == 1 else draft.pick(("min", "max")),
        map=map_,
        operands=tuple(map(draft.index, dims + symbols)),
        results=result(INDEX),
    )
    draft.scope.numbers[op.result] = (min if op.kind == "min" else max)(apply_map(map_, dims + symbols))
    return draft.emit(op)


def _basis(draft: Draft, sizes: Sequence[int]) -> tuple[ir.Mixed, ...]:
    return draft.mixed(sizes[1:] if len(sizes) > 1 and draft.chance(0.4) else sizes)


@recipe(since=20)
def linearize(draft: Draft) -> Value:
    sizes = [draft.between(1, 5) for _ in range(draft.between(1, 3))]
    slack = draft.pick((0, 0, 2))
    indices = tuple(draft.index(draft.between(-slack, size - 1 + slack)) for size in sizes)
    return draft.emit(
        Linearize(
            indices=indices, basis=_basis(draft, sizes), disjoint=draft.chance(0.4), results=result(INDEX)
        )
    )


@recipe(since=20)
def delinearize(draft: Draft) -> tuple[Value, ...]:
    sizes = [draft.between(1, 5) for _ in range(draft.between(1, 3))]
    index, basis = draft.between(-9, 40), _basis(draft, sizes)
    op = Delinearize(
        index=draft.index(index % prod(sizes) if len(basis) == len(sizes) else index),
        basis=basis,
        results=tuple(Value(INDEX) for _ in sizes),
    )
    draft.scope.ops.append(op)
    return op.results
