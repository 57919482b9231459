"""For proofs: fill, copy, transpose and broadcast."""

from __future__ import annotations

from collections.abc import Callable

from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.arith.symbolic.elements import compute, convert
from shapecheck.dialects.moves.op import Broadcast, Copy, Fill, Transpose
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import (
    Axes,
    Scalar,
    Size,
    SymbolicIndex,
    SymbolicTensor,
    Value,
    element_type,
    equal,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


def _converted(
    site: Site, source: Value, init: SymbolicTensor, unsigned: bool = False
) -> Callable[[SymbolicIndex], Term]:
    arithmetic = convert(site, element_type(source.type), init.element, unsigned)
    if arithmetic is None:
        return source.at
    return lambda index: compute(arithmetic, [source.at(index)])


@meaning(Fill)
def fill(site: Site, value: Scalar, init: SymbolicTensor) -> SymbolicTensor:
    site.require(site.llvm < 22 or value.type == init.element, "the value is an element of the init")
    return site.updated(init, _converted(site, value, init))


@meaning(Copy)
def copy(site: Site, source: SymbolicTensor, init: SymbolicTensor, unsigned: bool = False) -> SymbolicTensor:
    element_at = _converted(site, source, init, unsigned)
    if source.rank is t.ZERO:
        return site.updated(init, lambda _: element_at(Vec.of(())))
    site.require(t.eq(source.rank, 0) | t.eq(source.rank, init.rank), "the ranks are equal")
    # MLIR compares sizes only if all of the source's are static, and passes over a size of 0.
    agree = source.sizes.all_with(init.sizes, lambda size, other: size.compatible(other) | other.is_static(0))
    site.require(t.implies(source.sizes.all(lambda size: size.static), agree), "the static sizes agree")
    site.define(equal(source.shape, init.shape), "the source and the init have one shape")
    return site.updated(init, lambda index: element_at(index.window(0, source.rank)))


@meaning(Transpose)
def transpose(site: Site, source: SymbolicTensor, init: SymbolicTensor, permutation: Axes) -> SymbolicTensor:
    site.require(permutation.is_permutation(source.rank), "its permutation is one of the source's axes")
    site.require(
        t.eq(source.rank, init.rank) & t.truth(source.element == init.element), "it keeps rank and element"
    )
    site.require(
        source.sizes.take(permutation).all_with(init.sizes, Size.identical), "the init has the permuted type"
    )
    site.define(equal(source.shape.take(permutation), init.shape), "the init has the permuted shape")
    return site.updated(init, lambda index: source.at(index.take(permutation.inverse())))


def other_axes(axes: Axes, rank: Term) -> Axes:
    """In order. Meaningless unless the axes are distinct and below the rank."""
    if rank.number is not None:
        return Vec.of(axis for axis in Vec.identity(rank) if axis not in axes.items)
    others = Vec.identity(rank)
    for axis in axes:
        others = others.take(_all_but(others.slot(axis), others.length))
    return others


def _all_but(gap: Term, rank: Term) -> Axes:
    return Vec(
        rank - 1,
        lambda slot: t.ite(slot < gap, slot, slot + 1),
        lambda axis: t.ite(axis < gap, axis, axis - 1),
    )


@meaning(Broadcast)
def broadcast(
    site: Site, source: SymbolicTensor, init: SymbolicTensor, dimensions: Axes, kept: Axes | None = None
) -> SymbolicTensor:
    """A rule that leaves the rank open says which axes are `kept`, and must prove that they are."""
    site.require(t.eq(source.rank + dimensions.length, init.rank), "the added axes give the rank of the init")
    site.require(dimensions.is_selection(init.rank), "it adds distinct axes of the init")
    site.require(source.element == init.element, "the element types are equal")
    if kept is None:
        if any(axis.number is None for axis in dimensions):
            raise site.not_modelled("the axes that it adds depend on which sizes are static")
        kept = other_axes(dimensions, init.rank)
    site.require(
        init.sizes.take(kept).all_with(source.sizes, Size.identical), "the other axes have the source's type"
    )
    site.define(equal(init.shape.take(kept), source.shape), "the other axes have the source's sizes")
    return site.updated(init, lambda index: source.at(index.take(kept)))
