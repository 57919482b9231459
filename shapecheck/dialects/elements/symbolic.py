"""For proofs: the ops that make a tensor from scalars, or take a scalar from one."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shapecheck.core.op_site import Region, Site, meaning
from shapecheck.core.regions import element_function
from shapecheck.dialects.elements.op import Dim, Empty, Extract, FromElements, Generate, Insert, Splat
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.indexing import ravel
from shapecheck.symbolic.tensors import Scalar, SymbolicIndex, SymbolicTensor, equal, in_bounds, values
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose


def _shape(site: Site, dynamic_sizes: Sequence[Scalar] | Vec[Term]) -> Vec[Term]:
    """A rule gives a size for every axis, since it leaves open which are dynamic."""
    sizes = site.result_type.sizes
    if isinstance(dynamic_sizes, Vec):
        shape = dynamic_sizes
        site.require(
            sizes.all(lambda size: t.implies(size.static, size.value >= 0)), "no static size is negative"
        )
    else:
        dynamic = t.total(t.ite(size.static, t.ZERO, t.ONE) for size in sizes) if dynamic_sizes else None
        counts = sizes.all(lambda size: size.static) if dynamic is None else t.eq(dynamic, len(dynamic_sizes))
        site.require(counts, "there is an operand for each dynamic size")
        operands = map(site.index, dynamic_sizes)
        shape = sizes.map(
            lambda size: next(operands) if dynamic_sizes and size.static is t.FALSE else size.value
        )
    site.define(shape.all(lambda size: size >= 0), "no size is negative")
    return shape


@meaning(Empty)
def empty(site: Site, dynamic_sizes: Sequence[Scalar] | Vec[Term]) -> SymbolicTensor:
    return site.result(_shape(site, dynamic_sizes), lambda _: t.UNSPECIFIED)


@meaning(Splat)
def splat(site: Site, value: Scalar, dynamic_sizes: Sequence[Scalar] | Vec[Term]) -> SymbolicTensor:
    site.require(value.type == site.result_type.element, "the scalar is an element of the result")
    site.require(
        site.llvm >= 19 or site.result_type.sizes.all(lambda size: size.static), "its type is static"
    )
    return site.result(_shape(site, dynamic_sizes), value.at)


@meaning(Generate)
def generate(
    site: Site, dynamic_sizes: Sequence[Scalar] | Vec[Term], body: Region | Scalar
) -> SymbolicTensor:
    shape = _shape(site, dynamic_sizes)
    return site.result(shape, element_function(site, body, shape))


def listed(site: Site, count: int | None, element_at: Callable[[Term], Term]) -> SymbolicTensor:
    sizes = site.result_type.sizes
    shape = values(sizes)
    site.require(sizes.all(lambda size: size.static & (size.value >= 0)), "its type is static")
    if count is None:
        return site.result(shape, lambda _: element_at(t.ZERO))
    site.require(t.eq(t.product(shape), count), "there is a value for each element")
    return site.result(shape, lambda index: element_at(ravel(index.items, shape.items)))


def select(elements: Sequence[Term], position: Term, start: int = 0) -> Term:
    if len(elements) < 2:
        return elements[0] if elements else t.UNSPECIFIED
    half = len(elements) // 2
    return choose(
        position < start + half,
        lambda: select(elements[:half], position, start),
        lambda: select(elements[half:], position, start + half),
    )


@meaning(FromElements)
def from_elements(site: Site, elements: tuple[Scalar, ...]) -> SymbolicTensor:
    site.require(all(each.type == site.result_type.element for each in elements), "each scalar is an element")
    return listed(site, len(elements), lambda position: select([each.value for each in elements], position))


@meaning(Dim)
def dim(site: Site, source: SymbolicTensor, axis: Scalar) -> Scalar:
    position = site.index(axis)
    if site.llvm >= 17:
        site.require(source.rank > 0, "its source has an axis")
    else:
        site.require(not axis.is_constant or position < source.rank, "its axis exists")
    exists = t.within(position, source.rank)
    site.define(exists, "its axis exists")
    return site.scalar(t.ZERO if exists is t.FALSE or source.rank is t.ZERO else source.shape.at(position))


def _element_index(
    site: Site, tensor: SymbolicTensor, scalar: object, indices: Sequence[Scalar] | SymbolicIndex
) -> SymbolicIndex:
    """A rule gives the index whole, since it may leave the rank open."""
    index = indices if isinstance(indices, Vec) else Vec.of(map(site.index, indices))
    site.require(t.eq(tensor.rank, index.length), "there is an index for each axis")
    site.require(scalar == tensor.element, "the scalar is an element of the tensor")
    site.define(in_bounds(index, tensor.shape), "the index is in bounds")
    return index


@meaning(Extract)
def extract(site: Site, source: SymbolicTensor, indices: tuple[Scalar, ...] | SymbolicIndex) -> Scalar:
    return site.scalar(source.at(_element_index(site, source, site.result_types[0], indices)))


@meaning(Insert)
def insert(site: Site, value: Scalar, dest: SymbolicTensor, indices: tuple[Scalar, ...]) -> SymbolicTensor:
    place = _element_index(site, dest, value.type, indices)
    return site.updated(
        dest, lambda index: choose(equal(index, place), lambda: value.value, lambda: dest.at(index))
    )
