"""For proofs: the ops that apply affine maps, and those that linearize and delinearize."""

from __future__ import annotations

from functools import reduce

from shapecheck import ir
from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.affine.op import Affine, Delinearize, Linearize
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.indexing import apply_map, ravel, unravel
from shapecheck.symbolic.tensors import Scalar, Sizes, values
from shapecheck.symbolic.terms import Term


@meaning(Affine)
def affine(site: Site, kind: str, map: ir.AffineMap, operands: tuple[Scalar, ...]) -> Scalar:
    site.require(len(operands) == map.dims + map.symbols, "there is an operand for each dim and symbol")
    count = len(map.results)
    site.require(
        count == 1 if kind == "apply" else count > 0 or site.llvm < 20, "its map has the right results"
    )
    if not count:
        raise site.not_modelled("its map has no result")
    results, can_divide = apply_map(map, [site.index(operand) for operand in operands])
    site.define(can_divide, "each divisor is positive")
    return site.scalar(reduce(t.minimum if kind == "min" else t.maximum, results))


def _basis(site: Site, basis: Sizes, coordinates: int) -> list[Term]:
    site.require(coordinates - len(basis) in (0, 1), "the basis has a size for each inner coordinate")
    return [t.ONE] * (coordinates - len(basis)) + list(values(basis))


@meaning(Linearize)
def linearize(site: Site, indices: tuple[Scalar, ...], basis: Sizes, disjoint: bool) -> Scalar:
    index = [site.index(each) for each in indices]
    position = ravel(index, _basis(site, basis, len(index)))
    inside = t.all_of(map(t.within, reversed(index), reversed(values(basis).items))) if disjoint else t.TRUE
    return site.scalar(t.ite(inside, position, t.UNSPECIFIED))


@meaning(Delinearize)
def delinearize(site: Site, index: Scalar, basis: Sizes) -> list[Scalar]:
    shape = _basis(site, basis, len(site.result_types))
    site.require(
        basis.all(lambda size: t.implies(size.static, size.value > 0)), "each static size is positive"
    )
    site.define(basis.all(lambda size: size.value > 0), "each size of the basis is positive")
    position = site.index(index)
    if len(basis) == len(shape):
        site.define(t.within(position, t.product(shape)), "the index is within a full basis")
    return [Scalar(each, ir.INDEX) for each in unravel(position, shape)]
