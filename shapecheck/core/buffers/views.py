"""A memref without its contents: a shape, a layout, and an index map onto the buffer that it views."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import mul

from msgspec import structs

from shapecheck import ir
from shapecheck.core.op_site import Meaning, Site
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.indexing import unravel
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.tensors import Scalar, SymbolicIndex, SymbolicTensor, TensorType, in_bounds
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

INSIDE = "the access is inside its buffer"


@dataclass(frozen=True)
class Layout:
    offset: Term
    strides: tuple[Term, ...]

    @staticmethod
    def dense(shape: Vec[Term], offset: Term = t.ZERO) -> Layout:
        return Layout(offset, tuple(t.product(shape.items[axis + 1 :]) for axis in range(len(shape))))

    def address(self, index: Sequence[Term]) -> Term:
        return self.offset + t.total(map(mul, index, self.strides))


@dataclass(frozen=True)
class IndexMap:
    """From the indices of a view to those of what it views, and back."""

    place: Callable[[SymbolicIndex], SymbolicIndex]
    locate: Callable[[SymbolicIndex], tuple[Term, SymbolicIndex]]
    """Whether the view covers a place, and with which index."""
    is_one_to_one: Term = t.TRUE

    def onto(self, outer: IndexMap) -> IndexMap:
        def locate(place: SymbolicIndex) -> tuple[Term, SymbolicIndex]:
            is_in_outer, between = outer.locate(place)
            is_inside, index = self.locate(between)
            return is_in_outer & is_inside, index

        is_one_to_one = self.is_one_to_one & outer.is_one_to_one
        return IndexMap(lambda index: outer.place(self.place(index)), locate, is_one_to_one)


IDENTITY = IndexMap(lambda index: index, lambda place: (t.TRUE, place))


_MEMREF = ir.ScalarType("memref")


class View(Scalar, frozen=True, eq=False, kw_only=True):
    """The lifter passes it on like a scalar. It is equal only to itself."""

    value: Term = t.UNSPECIFIED
    type: ir.ScalarType = _MEMREF
    blank: SymbolicTensor
    """Has its sizes, and no element."""
    layout: Layout
    root_shape: Vec[Term]
    root_layout: Layout
    index_map: IndexMap | None
    """None if only an element's address says where it lies in the root."""

    @property
    def shape(self) -> Vec[Term]:
        return self.blank.shape

    def place(self, site: Site, index: SymbolicIndex) -> SymbolicIndex:
        """Where the element at an index inside the view lies in the root."""
        if self.index_map:
            return self.index_map.place(index)
        place, is_inside = self.addressed(site, index)
        site.define(is_inside, INSIDE)
        return place

    def addressed(self, site: Site, index: SymbolicIndex) -> tuple[SymbolicIndex, Term]:
        """The place in the root that has the address of an index, and whether there is one."""
        scope, root, shape = site.scope, self.root_layout, self.root_shape
        address = self.layout.address(index.items)
        guess = Vec.of(scope.run.guesser.coordinates(address - root.offset, root.strides))
        hits, is_inside = t.eq(root.address(guess.items), address), in_bounds(guess, shape)
        if scope.run.oracle.proves(scope.facts, hits & is_inside):
            return guess, t.TRUE
        if root == Layout.dense(shape, root.offset):
            position = address - root.offset
            return Vec.of(unravel(position, shape.items)), t.within(position, t.product(shape))
        # With gaps in the root, another index may have this address. The cast's assumption rules that out.
        rely_on(site, hits, "the address is that of an element of the strided buffer")
        return guess, is_inside


def rely_on(site: Site, holds: Term, reason: str) -> None:
    """What the model of an op needs, though the op does not. It may never be assumed of before."""
    scope = site.scope
    if scope.run.in_after:
        site.define(holds, reason)
    elif not scope.run.oracle.proves(scope.facts, holds):
        raise site.not_modelled(f"it is not clear that {reason}")


def declared_type(site: Site, number: int = 0) -> ir.MemRefType:
    assert site.op is not None
    return site.op.results[number].memref_type


def on_tensors(site: Site) -> Site:
    """As if the op gave a tensor in the place of its memref."""
    return structs.replace(site, result_types=(TensorType.of(declared_type(site).tensor),))


def shape_on_tensors(site: Site, twin: Meaning, *fields: object) -> Vec[Term]:
    """The shape that an op on tensors would give. Its conditions apply."""
    result = twin(on_tensors(site), *fields)
    assert isinstance(result, SymbolicTensor)
    return result.shape


def blank(site: Site, shape: Vec[Term]) -> SymbolicTensor:
    return on_tensors(site).result(shape, lambda _: t.UNSPECIFIED)


def root_view(site: Site, shape: Vec[Term], stem: str, is_dense: bool = False) -> View:
    """The view of a whole new buffer. Each `?` of its layout is an unknown, named after `stem`."""
    declared, sized = declared_type(site).layout, blank(site, shape)

    def number(given: int | None, name: str) -> Term:
        if given is not None:
            return t.integer(given)
        point = site.scope.point
        return t.call(Function(f"{stem}.{name}"), *point) if point else t.variable(f"{stem}.{name}")

    layout = Layout.dense(sized.shape)
    if declared:
        offset = number(declared.offset, "offset")
        strides = (
            dense if is_dense and each is None else number(each, f"stride{axis}")
            for axis, (each, dense) in enumerate(zip(declared.strides, layout.strides))
        )
        layout = Layout(offset, tuple(strides))
    return View(blank=sized, layout=layout, root_shape=sized.shape, root_layout=layout, index_map=IDENTITY)


def derived_view(site: Site, source: View, shape: Vec[Term], layout: Layout, step: IndexMap | None) -> View:
    """`step` leads from the indices of the new view to those of its source."""
    sized, outer = blank(site, shape), source.index_map
    index_map = outer if step is IDENTITY else step.onto(outer) if step and outer else None
    return structs.replace(
        source, blank=sized, layout=_as_declared(site, sized.shape, layout), index_map=index_map
    )


def _as_declared(site: Site, shape: Vec[Term], layout: Layout) -> Layout:
    """The stride of an axis of size 1 moves nothing, so the type may give another."""
    type = declared_type(site)
    declared, reason = type.strided, "the layout agrees with the result type"
    offset = layout.offset if declared.offset is None else t.integer(declared.offset)
    site.define(t.eq(offset, layout.offset), reason)
    strides = []
    for size, stride, static, dense in zip(
        shape, layout.strides, declared.strides, Layout.dense(shape).strides
    ):
        if static is not None:
            site.define(t.truth(size is t.ONE) | t.eq(stride, static), reason)
        elif type.layout is None:
            site.define(t.eq(stride, dense) | (size <= 1) | t.any_of(t.eq(each, 0) for each in shape), reason)
        strides.append(stride if static is None else t.integer(static))
    return Layout(offset, tuple(strides))
