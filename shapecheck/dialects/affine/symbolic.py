"""For proofs: the ops that apply affine maps, and those that linearize and delinearize."""

from __future__ import annotations

from functools import reduce

from shapecheck import ir
from shapecheck.core.certificates import undivided
from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.affine.op import Affine, Delinearize, Linearize
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.indexing import apply_map, ravel, unravel
from shapecheck.symbolic.tensors import Scalar, Sizes, if_specified, values, where_specified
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
    results, can_divide = apply_map(map, [where_specified(operand.value) for operand in operands])
    are_specified = t.all_of(t.specified(operands[at].value) for at in map.divisor_operands)
    site.define(are_specified & can_divide, "each divisor is positive")
    value = undivided(site.scope, reduce(t.minimum if kind == "min" else t.maximum, results))
    return site.scalar(if_specified((operands[at].value for at in map.used_operands), value))


def _basis(site: Site, basis: Sizes, coordinates: int) -> list[Term]:
    site.require(coordinates - len(basis) in (0, 1), "the basis has a size for each inner coordinate")
    return [t.ONE] * (coordinates - len(basis)) + list(values(basis))


@meaning(Linearize)
def linearize(site: Site, indices: tuple[Scalar, ...], basis: Sizes, disjoint: bool) -> Scalar:
    index = [where_specified(each.value) for each in indices]
    shape = _basis(site, basis, len(index))
    promises = list(map(t.within, index[1:], shape[1:]))
    if index and len(basis) == len(index):
        # The first index may be negative.
        promises += [index[0] < shape[0], shape[0] >= 0]
    is_kept = t.all_of(promises) if disjoint else t.TRUE
    return site.scalar(if_specified((each.value for each in indices), ravel(index, shape), is_kept))


@meaning(Delinearize)
def delinearize(site: Site, index: Scalar, basis: Sizes) -> list[Scalar]:
    shape = _basis(site, basis, len(site.result_types))
    site.require(
        basis.all(lambda size: t.implies(size.static, size.value > 0)), "each static size is positive"
    )
    site.define(basis.all(lambda size: size.value > 0), "each size of the basis is positive")
    position = where_specified(index.value)
    digits = [undivided(site.scope, each) for each in unravel(position, shape)]
    fits = t.TRUE
    if len(basis) == len(shape):
        # The two say the same. Each is what a loop around the op is likely to state.
        fits = digits[0] < shape[0] if digits and site.scope.counts_digits else position < t.product(shape)
    return [Scalar(if_specified([index.value], each, fits), ir.INDEX) for each in digits]
