"""For proofs: the shape, the layout and the index map of each view."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import structs

from shapecheck import ir
from shapecheck.core.buffers.views import (
    IDENTITY,
    IndexMap,
    Layout,
    View,
    declared_type,
    derived_view,
    on_tensors,
    rely_on,
    shape_on_tensors,
)
from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.elements.symbolic import empty
from shapecheck.dialects.reshapes.symbolic import cast, collapse_shape, expand_shape
from shapecheck.dialects.slices.symbolic import checked_window
from shapecheck.dialects.views.op import (
    ByteView,
    CastView,
    CollapseView,
    ExpandView,
    Metadata,
    Reinterpret,
    SpaceCast,
    SubView,
    TransposeView,
    bytes_in,
)
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.indexing import ravel, unravel
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.tensors import Scalar, Sizes, SymbolicIndex, SymbolicTensor, TensorType, values
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


@meaning(SubView)
def subview(site: Site, source: View, offsets: Sizes, sizes: Sizes, strides: Sizes) -> View:
    window = checked_window(site, source.blank, on_tensors(site).result_type, offsets, sizes, strides, None)
    steps = Vec.of(outer * inner for outer, inner in zip(source.layout.strides, window.strides))
    kept = window.reduced(steps).items
    if len(kept) < len(steps):
        # Which of the axes of size 1 is kept shows only in its stride, and MLIR does not take the first.
        assert isinstance(site.op, SubView)
        ones, type = [size == 1 for size in site.op.sizes], declared_type(site)
        choice = f"unit_stride/{ones}/{site.op.source.memref_type.strided}/{type.shape}/{type.strided}"
        kept = tuple(
            t.call(Function(f"{choice}/{axis}"), *steps) if size == 1 else step
            for axis, (size, step) in enumerate(zip(type.shape, kept))
        )
    layout = Layout(source.layout.address(window.offsets.items), kept)
    step = IndexMap(
        window.place,
        lambda place: (window.covers(place), window.reduced(window.steps(place))),
        window.is_one_to_one,
    )
    return derived_view(site, source, window.reduced(window.sizes), layout, step)


def _joined(groups: ir.Groups, shape: Vec[Term], index: SymbolicIndex) -> SymbolicIndex:
    return Vec.of(
        ravel([index.at(axis) for axis in group], [shape.at(axis) for axis in group]) for group in groups
    )


def _split(groups: ir.Groups, shape: Vec[Term], index: SymbolicIndex) -> SymbolicIndex:
    parts = [unravel(position, [shape.at(axis) for axis in group]) for position, group in zip(index, groups)]
    return Vec.of(each for part in parts for each in part) if groups else Vec.of([t.ZERO] * len(shape))


def _split_strides(groups: ir.Groups, shape: Vec[Term], strides: Sequence[Term]) -> tuple[Term, ...]:
    split = (
        stride * t.product(shape.at(inner) for inner in group if inner > axis)
        for stride, group in zip(strides, groups)
        for axis in group
    )
    return tuple(split) if groups else (t.ONE,) * len(shape)


@meaning(ExpandView)
def expand(site: Site, source: View, groups: ir.Groups, output_shape: Sizes | None) -> View:
    shape = shape_on_tensors(site, expand_shape, source.blank, groups, output_shape)
    step = IndexMap(
        lambda index: _joined(groups, shape, index), lambda at: (t.TRUE, _split(groups, shape, at))
    )
    layout = Layout(source.layout.offset, _split_strides(groups, shape, source.layout.strides))
    return derived_view(site, source, shape, layout, step)


@meaning(CollapseView)
def collapse(site: Site, source: View, groups: ir.Groups) -> View:
    shape, old = shape_on_tensors(site, collapse_shape, source.blank, groups), source.shape
    moving = [
        [axis for axis in group if source.blank.sizes.at(axis).is_static(1) is not t.TRUE] for group in groups
    ]
    strides = tuple(source.layout.strides[(own or group)[-1]] for own, group in zip(moving, groups))
    in_step = (
        (size <= 1) | t.eq(stride, wanted)
        for size, stride, wanted in zip(old, source.layout.strides, _split_strides(groups, old, strides))
    )
    site.define(t.all_of(in_step) | t.any_of(t.eq(size, 0) for size in old), "each group is contiguous")
    step = IndexMap(lambda index: _split(groups, old, index), lambda at: (t.TRUE, _joined(groups, old, at)))
    return derived_view(site, source, shape, Layout(source.layout.offset, strides), step)


@meaning(CastView, SpaceCast)
def cast_view(site: Site, source: View) -> View:
    return derived_view(site, source, shape_on_tensors(site, cast, source.blank), source.layout, IDENTITY)


@meaning(TransposeView)
def transpose(site: Site, source: View, permutation: ir.AffineMap) -> View:
    assert isinstance(site.op, TransposeView)
    axes = site.op.axes
    step = IndexMap(
        lambda index: Vec.of(index.at(axes.index(axis)) for axis in range(len(axes))),
        lambda place: (t.TRUE, Vec.of(map(place.at, axes))),
    )
    layout = Layout(source.layout.offset, tuple(source.layout.strides[axis] for axis in axes))
    return derived_view(site, source, Vec.of(map(source.shape.at, axes)), layout, step)


@meaning(ByteView)
def byte_view(site: Site, source: View, shift: Scalar, dynamic_sizes: tuple[Scalar, ...]) -> View:
    """From here on, the root counts in the view's elements."""
    width = bytes_in(declared_type(site).element)
    if width is None:
        raise site.not_modelled("its elements are not a whole number of bytes")
    shape, start = shape_on_tensors(site, empty, dynamic_sizes), site.index(shift)
    count, first = t.product(shape), start // width
    site.define((start >= 0) & (start + count * width <= source.shape.at(0)), "the view is inside its source")
    rely_on(site, t.eq(first * width, start), "its shift is a whole number of elements")
    step = IndexMap(
        lambda index: Vec.of([first + ravel(index.items, shape.items)]),
        lambda at: (t.within(at.at(0) - first, count), Vec.of(unravel(at.at(0) - first, shape.items))),
    )
    root = structs.replace(
        source, root_shape=Vec.of([source.shape.at(0) // width]), root_layout=Layout(-first, (t.ONE,))
    )
    return derived_view(site, root, shape, Layout.dense(shape), step)


@meaning(Reinterpret)
def reinterpret(site: Site, source: View, offsets: Sizes, sizes: Sizes, strides: Sizes) -> View:
    site.define(sizes.all(lambda size: size.value >= 0), "no size is negative")
    return derived_view(site, source, values(sizes), Layout(offsets.at(0).value, values(strides).items), None)


@meaning(Metadata)
def metadata(site: Site, source: View) -> list[Scalar]:
    point = SymbolicTensor(TensorType.of(declared_type(site).tensor), lambda _: t.UNSPECIFIED)
    base = structs.replace(source, blank=point, layout=Layout(t.ZERO, ()), index_map=None)
    numbers = (source.layout.offset, *source.shape, *source.layout.strides)
    return [base, *(Scalar(each, ir.INDEX) for each in numbers)]
