"""For rules: building and matching pack and unpack."""

from __future__ import annotations

from typing import Any

from shapecheck.dialects.elements.rules import Empty, empty
from shapecheck.dialects.pack import op
from shapecheck.dialects.pack.rules.layouts import Layout, MatchedLayout, as_layout
from shapecheck.rules.applying import (
    apply,
    as_sizes,
)
from shapecheck.rules.candidates import Test, candidate_guards, signs_of_work
from shapecheck.rules.conditions import Condition
from shapecheck.rules.inputs import operands, with_rank
from shapecheck.rules.matcher import Matcher
from shapecheck.rules.trace import Trace
from shapecheck.rules.unknowns import (
    count_up_to,
    permutation_of,
    selection_of,
    unknown_sizes,
    unknown_terms,
    with_unknown_flags,
)
from shapecheck.rules.values import (
    Scalar,
    Tensor,
    Unary,
    as_scalar,
    as_tensor,
    is_open,
    meaning_of,
    name_of,
    rank_of,
    shaped,
)
from shapecheck.rules.vectors import (
    Axes,
    Vector,
    ceildiv,
    minimum,
    terms_of,
    vec_of,
    where,
)
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Size, Sizes, values
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


class Unpack(Unary):
    dest: Tensor
    layout: Layout


class Pack(Unary):
    dest: Tensor
    layout: Layout
    padding: Scalar | None


def _tiling(source: Tensor, dest: Tensor, layout: Layout) -> dict[str, Any]:
    layout = as_layout(layout)
    return {
        "source": as_tensor(source),
        "dest": as_tensor(dest),
        "inner_dims_pos": layout.tiled_axes,
        "tiles": layout.tiles,
        "outer_dims_perm": layout.permutation,
    }


def pack(source: Tensor, dest: Tensor, layout: Layout, padding: Scalar | None = None) -> Pack:
    fields = _tiling(source, dest, layout) | {"padding": None if padding is None else as_scalar(padding)}
    parts = {"source": source, "dest": dest, "layout": layout, "padding": padding}
    return apply(Pack("packed"), op.Pack, meaning_of(dest).type, fields, **parts)


def unpack(source: Tensor, dest: Tensor, layout: Layout) -> Unpack:
    fields = _tiling(source, dest, layout)
    return apply(
        Unpack("unpacked"),
        op.Unpack,
        meaning_of(dest).type,
        fields,
        source=source,
        dest=dest,
        layout=layout,
    )


def pack_dest(source: Tensor, layout: Layout) -> Empty:
    """`PackOp::createDestinationTensor`, which folds a size of 0 even under a run-time tile."""
    sizes, tiled = as_tensor(source).sizes, as_layout(layout).tiled_axes
    counts = where(source.shape[tiled] == 0, 0, ceildiv(sizes[tiled], layout.tiles.folded))
    return empty(layout.to_packed(sizes.put(tiled, counts), layout.tiles), element=source.element)


def unpack_dest(source: Tensor, layout: Layout) -> Empty:
    """`UnPackOp::createDestinationTensor`, which has room for whole tiles."""
    outer, tiled = as_layout(layout).outer(as_tensor(source).sizes), layout.tiled_axes
    sizes = where(outer[tiled].attribute == 0, 0, outer[tiled] * layout.tiles.folded)
    return empty(outer.put(tiled, sizes), element=source.element)


def _layout(trace: Trace, name: str, rank: Term, count: Term, inner: Sizes | None = None) -> Layout:
    tiled, untiled = selection_of(trace, f"{name}.tiled", rank, count)
    tiles = unknown_sizes(f"{name}.tile", rank).take(tiled)
    if inner is not None:
        # Before LLVM 20, a tile and its inner size need not both be static.
        tiles = inner.zip(
            tiles, lambda size, tile: size if trace.run.llvm >= 20 else Size(size.value, tile.static)
        )
    order = permutation_of(trace, f"{name}.order", rank)
    given = Vector(operands(trace, f"{name}.tile", tiles, tiled, rank))
    return MatchedLayout(Axes(tiled), given, Axes(order), Axes(untiled))


def _other_side(trace: Trace, name: str, sizes: Vec[Term], layout: Layout) -> Sizes:
    """By axis, the outer sizes that go with unpacked ones, or the reverse. Only untiled ones are known."""
    free = unknown_terms(name, sizes.length)
    if trace.run.llvm < 22:
        return with_unknown_flags(name, free)
    is_tiled = terms_of(layout.tiled_axes).contains
    return with_unknown_flags(
        name, Vec(sizes.length, lambda at: t.ite(is_tiled(at), free.at(at), sizes.at(at)))
    )


def _packed_sizes(trace: Trace, packed: Tensor, plain: Tensor, layout: Layout) -> Sizes:
    outer = _other_side(trace, f"{name_of(packed)}.size", meaning_of(plain).shape, layout)
    inner = as_sizes(layout.tiles)
    if trace.run.llvm < 20:
        inner = with_unknown_flags(f"{name_of(packed)}.inner", values(inner))
    return outer.take(terms_of(layout.permutation)).concat(inner)


def _fit(trace: Trace, plain: Tensor, packed: Tensor, layout: Layout | None, name: str) -> Layout:
    """Finds a layout unless there is one, and gives their sizes to the tensors that are open."""
    if layout is None and is_open(plain) and not is_open(packed):
        total = rank_of(packed)
        count = count_up_to(trace, total, times=2)
        layout = _layout(
            trace, name, total - count, count, meaning_of(packed).sizes.window(total - count, count)
        )
    elif layout is None:
        rank = rank_of(plain)
        count = count_up_to(trace, rank) if is_open(packed) else rank_of(packed) - rank
        trace.given((count >= 0) & (count <= rank))
        layout = _layout(trace, name, rank, count)
    layout = as_layout(layout)
    rank, count = terms_of(layout.permutation).length, terms_of(layout.tiled_axes).length
    trace.given(t.eq(vec_of(layout.tiles).length, count))
    if is_open(plain) and not is_open(packed):
        trace.given(t.eq(rank_of(packed), rank + count))
        outer = values(as_sizes(layout.outer(packed.shape)))
        shaped(plain, lambda: _other_side(trace, f"{name_of(plain)}.size", outer, layout))
    trace.given(t.eq(meaning_of(with_rank(plain, rank)).rank, rank))
    shaped(packed, lambda: _packed_sizes(trace, packed, plain, layout))
    return layout


def _match_pack(
    trace: Trace, source: Tensor, dest: Tensor, layout: Layout | None, padding: Scalar | None
) -> Pack:
    return pack(source, dest, _fit(trace, source, dest, layout, trace.unique("pack.")), padding)


def _match_unpack(trace: Trace, source: Tensor, dest: Tensor, layout: Layout | None) -> Unpack:
    return unpack(source, dest, _fit(trace, dest, source, layout, trace.unique("unpack.")))


class PackMatcher(Matcher):
    def pack(
        self,
        source: Tensor | None = None,
        dest: Tensor | None = None,
        *,
        layout: Layout | None = None,
        padding: Scalar | bool | None = None,
    ) -> Pack:
        """With and without a padding value, unless `padding` says which."""
        source = self._or_new(source, "x")
        if padding is None:
            padding = self.choice((False, True))
        value = (
            None
            if padding is False
            else self._value_for(None if padding is True else padding, "padding", source)
        )
        return self._matched(_match_pack, source, self._or_new(dest, "pack_dest", source), layout, value)

    def unpack(
        self, source: Tensor | None = None, dest: Tensor | None = None, *, layout: Layout | None = None
    ) -> Unpack:
        source = self._or_new(source, "x")
        return self._matched(_match_unpack, source, self._or_new(dest, "unpack_dest", source), layout)


def _plain(each: Pack | Unpack) -> Tensor:
    return each.source if isinstance(each, Pack) else each.dest


def _tiled_sizes(each: Pack | Unpack) -> Vector:
    return _plain(each).shape[each.layout.tiled_axes]


def _outer_sizes(each: Pack | Unpack) -> Vector:
    return each.layout.outer((each.dest if isinstance(each, Pack) else each.source).shape)


def _is_in_order(axes: Vector) -> Condition:
    head = minimum(axes.length, 1)
    return (axes[: axes.length - head] < axes[head:]).all()


_LAYOUTS: dict[str, Test] = {
    "every tiled size of each {} is static": lambda each: _tiled_sizes(each).is_static.all(),
    "every untiled size of each {} is static": lambda each: (
        each.layout.is_tiled | _plain(each).shape.is_static
    ).all(),
    "every tile of each {} is static": lambda each: each.layout.tiles.is_static.all(),
    "the tiles of each {} are constants that divide its static sizes": lambda each: (
        _tiled_sizes(each) % each.layout.tiles.constant == 0
    ).all(),
    "the permutation of each {} is its own inverse": lambda each: (
        each.layout.permutation[each.layout.permutation].is_identity
    ),
    "the permutation of each {} is the identity": lambda each: each.layout.permutation.is_identity,
    "the tiled axes of each {} are in order": lambda each: _is_in_order(each.layout.tiled_axes),
    "each {} tiles every axis": lambda each: each.layout.tiled_axes.length == each.layout.rank,
    "every outer size of each {} is a static 1": lambda each: (_outer_sizes(each) == 1).all(),
}

candidate_guards(op.Unpack)(_LAYOUTS)
candidate_guards(op.Pack)(
    {
        "a padding value of a {} is a constant": lambda each: (
            each.padding is None or each.padding.is_constant
        ),
        "no {} has a padding value": lambda each: each.padding is None,
        **_LAYOUTS,
    }
)
signs_of_work(op.Pack, op.Unpack)(
    {
        "each {} has several tiles of several elements": lambda each: (
            (each.layout.tiles > 1) & (_plain(each).sizes[each.layout.tiled_axes] > each.layout.tiles)
        ).any()
    }
)
