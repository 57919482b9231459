"""Ops that make a tensor from scalars, or take a scalar from one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from hashlib import sha256

from shapecheck import ir
from shapecheck.ops.regions import element_function
from shapecheck.ops.reshapes import ravel
from shapecheck.ops.site import Region, Site
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.tensors import (
    Index,
    Scalar,
    Tensor,
    Value,
    element_type,
    encoding_bounds,
    equal,
    in_bounds,
    values,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose

_MAX_LISTED_ELEMENTS = 2048
"""Of a larger constant, the solver knows only the elements at constant positions."""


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


def empty(site: Site, dynamic_sizes: Sequence[Scalar] | Vec[Term]) -> Tensor:
    return site.result(_shape(site, dynamic_sizes), lambda _: t.UNSPECIFIED)


def splat(site: Site, value: Scalar, dynamic_sizes: Sequence[Scalar] | Vec[Term]) -> Tensor:
    site.require(value.type == site.result_type.element, "the scalar is an element of the result")
    site.require(
        site.llvm >= 19 or site.result_type.sizes.all(lambda size: size.static), "its type is static"
    )
    return site.result(_shape(site, dynamic_sizes), value.at)


def generate(site: Site, dynamic_sizes: Sequence[Scalar] | Vec[Term], body: Region | Scalar) -> Tensor:
    shape = _shape(site, dynamic_sizes)
    return site.result(shape, element_function(site, body, shape))


def _listed(site: Site, count: int | None, element_at: Callable[[Term], Term]) -> Tensor:
    sizes = site.result_type.sizes
    shape = values(sizes)
    site.require(sizes.all(lambda size: size.static & (size.value >= 0)), "its type is static")
    if count is None:
        return site.result(shape, lambda _: element_at(t.ZERO))
    site.require(t.eq(t.product(shape), count), "there is a value for each element")
    return site.result(shape, lambda index: element_at(ravel(index.items, shape.items)))


def _select(elements: Sequence[Term], position: Term, start: int = 0) -> Term:
    if len(elements) < 2:
        return elements[0] if elements else t.UNSPECIFIED
    half = len(elements) // 2
    return choose(
        position < start + half,
        lambda: _select(elements[:half], position, start),
        lambda: _select(elements[half:], position, start + half),
    )


def from_elements(site: Site, elements: tuple[Scalar, ...]) -> Tensor:
    site.require(all(each.type == site.result_type.element for each in elements), "each scalar is an element")
    return _listed(site, len(elements), lambda position: _select([each.value for each in elements], position))


def constant(site: Site, value: int | tuple[int, ...] | Scalar) -> Value:
    """A rule gives a splat's value as a scalar."""
    type = site.result_types[0]
    if not isinstance(value, tuple):
        number = value.value if isinstance(value, Scalar) else t.integer(value)
        return (
            Scalar(number, type, True)
            if isinstance(type, ir.ScalarType)
            else _listed(site, None, lambda _: number)
        )
    site.require(not isinstance(type, ir.ScalarType), "a scalar has one value")
    numbers = value
    if len(numbers) <= _MAX_LISTED_ELEMENTS:
        terms = [t.integer(number) for number in numbers]
        return _listed(site, len(numbers), lambda position: _select(terms, position))

    def known(position: Term) -> Term | None:
        return t.integer(numbers[position.data]) if position.number in range(len(numbers)) else None

    name = f"dense.{sha256(repr(numbers).encode()).hexdigest()}"
    table = Function(name, bounds=encoding_bounds(element_type(type)), meaning=known)
    return _listed(site, len(numbers), lambda position: t.call(table, position))


def poison(site: Site) -> Value:
    if isinstance(site.result_types[0], ir.ScalarType):
        return site.scalar(t.UNSPECIFIED)
    if site.result_type.sizes.all(lambda size: size.static) is not t.TRUE:
        raise site.not_modelled("a poison tensor of dynamic shape has no sizes")
    return site.result(values(site.result_type.sizes), lambda _: t.UNSPECIFIED)


def dim(site: Site, source: Tensor, axis: Scalar) -> Scalar:
    position = site.index(axis)
    if site.llvm >= 17:
        site.require(source.rank > 0, "its source has an axis")
    else:
        site.require(not axis.is_constant or position < source.rank, "its axis exists")
    exists = t.within(position, source.rank)
    site.define(exists, "its axis exists")
    return site.scalar(t.ZERO if exists is t.FALSE or source.rank is t.ZERO else source.shape.at(position))


def _element_index(site: Site, tensor: Tensor, scalar: object, indices: Sequence[Scalar]) -> Index:
    site.require(t.eq(tensor.rank, len(indices)), "there is an index for each axis")
    site.require(scalar == tensor.element, "the scalar is an element of the tensor")
    index = Vec.of(map(site.index, indices))
    site.define(in_bounds(index, tensor.shape), "the index is in bounds")
    return index


def extract(site: Site, source: Tensor, indices: tuple[Scalar, ...]) -> Scalar:
    return site.scalar(source.at(_element_index(site, source, site.result_types[0], indices)))


def insert(site: Site, value: Scalar, dest: Tensor, indices: tuple[Scalar, ...]) -> Tensor:
    place = _element_index(site, dest, value.type, indices)
    return site.updated(
        dest, lambda index: choose(equal(index, place), lambda: value.value, lambda: dest.at(index))
    )
