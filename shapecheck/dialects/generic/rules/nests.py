"""For rules: the maps and iterators of a generic, and its meaning while their lengths are symbolic."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from shapecheck import ir
from shapecheck.core.op_site import Region, Site
from shapecheck.core.regions import require_signature
from shapecheck.rules.fields import Field, Writer
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Axes, Scalar, SymbolicIndex, SymbolicTensor, equal
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


@dataclass(frozen=True)
class Settled(Field):
    """An attribute that the structure decides."""

    value: object

    def lifted(self, site: Site) -> object:
        return self.value

    def written(self, writer: Writer) -> object:
        return self.value


def affine_maps(loops: int, maps: Sequence[Axes]) -> tuple[ir.AffineMap, ...]:
    return tuple(ir.AffineMap.projection(loops, [loop.data for loop in each]) for each in maps)


def elementwise_at_any_rank(
    site: Site,
    inputs: Sequence[SymbolicTensor],
    inits: Sequence[SymbolicTensor],
    maps: Sequence[Axes],
    body: Region,
) -> SymbolicTensor:
    """Of parallel loops that one init has each once. It states nothing on whether the body traps.

    Static sizes that the verifier rejects also disagree at run time, so they need no claim of their own.
    """
    (init,), operands = inits, (*inputs, *inits)
    require_signature(site, body, [each.element for each in operands], [init.element])
    ranks = (t.eq(each.rank, map.length) for each, map in zip(operands, maps))
    site.require(t.all_of(ranks), "each map takes the loops to the axes of its operand")
    axes = [maps[-1].inverse().take(map) for map in maps[:-1]]
    agree = (equal(each.shape, init.shape.take(own)) for each, own in zip(inputs, axes))
    site.define(t.all_of(agree), "the operand sizes agree")

    def element_at(index: SymbolicIndex) -> Term:
        read = [Scalar(each.at(index.take(own)), each.element) for each, own in zip(inputs, axes)]
        return body(site.scope.on_demand(Vec.of(())), [*read, Scalar(init.at(index), init.element)])[0].at(
            index
        )

    return site.updated(init, element_at)
