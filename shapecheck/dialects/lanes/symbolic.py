"""For proofs: the ops into which the vector families expand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from math import prod

from shapecheck import ir
from shapecheck.core.op_site import Site, meaning
from shapecheck.core.rerolling import Choice, first_that_holds
from shapecheck.core.scope import Scope
from shapecheck.dialects.lanes.op import Lookup, Reach, Vscale
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.indexing import apply_map
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import conjuncts, mentions
from shapecheck.symbolic.tensors import (
    VSCALE,
    Scalar,
    SymbolicIndex,
    SymbolicTensor,
    Value,
    if_specified,
    in_bounds,
    lane_count,
    values,
    where_specified,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

_MAX_LISTED_LANES = 64


@meaning(Vscale)
def vscale(site: Site) -> Scalar:
    return site.scalar(VSCALE)


@meaning(Lookup)
def lookup(
    site: Site,
    source: Value,
    map: ir.AffineMap,
    guards: ir.AffineMap,
    symbols: tuple[Scalar, ...],
    fallback: Value | None,
    mask: SymbolicTensor | None,
) -> Value:
    given = [symbol.value for symbol in symbols]
    numbers = [where_specified(each) for each in given]

    def place(index: SymbolicIndex) -> SymbolicIndex:
        return Vec.of(apply_map(map, [*index, *numbers])[0])

    def covers(index: SymbolicIndex) -> Term:
        is_found = t.all_of(guard >= 0 for guard in apply_map(guards, [*index, *numbers])[0])
        return is_found if mask is None or is_found is t.FALSE else is_found & _is_on(mask.at(place(index)))

    patch = _Patch(covers, lambda index: source.at(place(index)), fallback)

    def element_at(index: SymbolicIndex) -> Term:
        return if_specified(given, _element(site.scope, patch, index))

    if isinstance(site.result_types[0], ir.ScalarType):
        return site.scalar(element_at(Vec.of(())))
    if isinstance(fallback, SymbolicTensor):
        result = site.updated(fallback, element_at)
    else:
        result = site.result(values(site.result_type.sizes), element_at)
    return _Patched(result, patch) if t.all_of(t.specified(each) for each in given) is t.TRUE else result


@dataclass(frozen=True)
class _Patch:
    covers: Callable[[SymbolicIndex], Term]
    element: Callable[[SymbolicIndex], Term]
    under: Value | None


class _Patched(SymbolicTensor):
    """Lets a later lookup see the whole chain of writes that it ends."""

    def __init__(self, tensor: SymbolicTensor, patch: _Patch) -> None:
        super().__init__(tensor.type, tensor.at)
        self.patch = patch


def _element(scope: Scope, patch: _Patch, index: SymbolicIndex) -> Term:
    """A write at a constant position that misses a constant index leaves no trace."""
    under = patch.under
    elements: dict[Term, Term] = {}
    while (condition := patch.covers(index)) is not t.TRUE:
        if condition is not t.FALSE and condition not in elements:
            elements[condition] = patch.element(index)
        if not isinstance(patch.under, _Patched):
            break
        patch = patch.under.patch

    def otherwise() -> Term:
        if condition is t.TRUE:
            return patch.element(index)
        return t.UNSPECIFIED if patch.under is None else patch.under.at(index)

    is_inside = (
        in_bounds(index, under.shape) if len(elements) > 1 and isinstance(under, SymbolicTensor) else t.TRUE
    )
    return first_that_holds(scope, [Choice(*each) for each in elements.items()], otherwise, is_inside)


def _is_on(lane: Term) -> Term:
    return t.eq(where_specified(lane), 1)


@meaning(Reach)
def reach(
    site: Site,
    source: SymbolicTensor,
    indices: tuple[Scalar, ...],
    window: ir.VectorType,
    axes: tuple[int, ...],
    padded: tuple[int, ...],
    mask: SymbolicTensor | None,
) -> list[Value]:
    starts = [site.index(each) for each in indices]
    extents = Vec.of(map(lane_count, window.lanes))

    def stays_inside(first: SymbolicIndex, last: SymbolicIndex) -> Term:
        lows, highs = dict(zip(axes, first)), dict(zip(axes, last))
        return t.all_of(
            (start + lows.get(axis, 0) >= 0)
            & (t.TRUE if axis in padded else start + highs.get(axis, 0) < size)
            for axis, (start, size) in enumerate(zip(starts, source.shape))
        )

    def at_lane(lane: SymbolicIndex) -> Term:
        assert mask is not None
        return t.specified(mask.at(lane)) & t.implies(_is_on(mask.at(lane)), stays_inside(lane, lane))

    reason = "each lane that is on stays in bounds"
    scope, lane = site.scope.each(extents)
    if box := _box(t.ONE if mask is None else mask.at(lane), lane, extents):
        has_lanes, sizes = box
        inside = stays_inside(Vec.of([t.ZERO] * len(sizes)), Vec.of(size - 1 for size in sizes))
        site.define(t.implies(has_lanes, inside), reason)
    elif not window.is_scalable and prod(window.shape_at(1)) <= _MAX_LISTED_LANES:
        lanes = product(*map(range, window.shape_at(1)))
        site.define(t.all_of(at_lane(Vec.of(map(t.integer, each))) for each in lanes), reason)
    else:
        site.within(scope).define(at_lane(lane), reason)
    return []


def _box(element: Term, lane: SymbolicIndex, extents: Vec[Term]) -> tuple[Term, list[Term]] | None:
    """If the lanes that are on fill a box from the origin: that there are any, and the sizes of the box.

    A condition on its corners has no counter, so it needs no instances to serve as a premise.
    """
    if t.specified(element) is not t.TRUE:
        return None
    sizes, has_lanes = list(extents), []
    for part in conjuncts([t.eq(element, 1)]):
        axes = [axis for axis, position in enumerate(lane) if mentions(part, [position])]
        if not axes:
            has_lanes.append(part)
            continue
        if part.kind is not Kind.NONNEGATIVE:
            return None
        size = part.args[0] + lane.at(axes[0]) + 1
        if mentions(size, lane):
            return None
        has_lanes.append(size > 0)
        sizes[axes[0]] = t.minimum(sizes[axes[0]], size)
    return t.all_of(has_lanes), sizes
