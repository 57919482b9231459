"""For proofs: pad and concat."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate, combinations

from shapecheck.core.op_site import Region, Site, meaning
from shapecheck.core.regions import element_function
from shapecheck.dialects.padding.op import Concat, Pad
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Scalar, Size, Sizes, SymbolicIndex, SymbolicTensor, in_bounds
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose, every


def padded_sizes(source: Sizes, low: Sizes, high: Sizes) -> Sizes:
    def size(axis: Term) -> Size:
        parts = [each.at(axis) for each in (low, source, high)]
        return Size(t.total(part.value for part in parts), t.all_of(part.static for part in parts))

    return Vec(source.length, size)


@meaning(Pad)
def pad(
    site: Site, source: SymbolicTensor, low: Sizes, high: Sizes, body: Region | Scalar, nofold: bool = False
) -> SymbolicTensor:
    type = site.result_type
    counts = t.all_of(t.eq(length, source.rank) for length in (low.length, high.length, type.rank))
    site.require(counts, "there is a low pad, a high pad and a result size for each axis")
    for amounts in (low, high) if site.llvm >= 23 else ():
        site.require(
            amounts.all(lambda each: t.implies(each.static, each.value >= 0)), "no static pad is negative"
        )
    sizes = padded_sizes(source.sizes, low, high)
    sums = sizes.all_with(type.sizes, lambda size, typed: t.implies(size.static, typed.is_static(size.value)))
    site.require(sums, "where a size and its pads are static, the result type has their sum")
    if type.element != source.element:
        raise site.not_modelled("its source and result have different element types")
    site.define(low.all_with(high, lambda a, b: (a.value >= 0) & (b.value >= 0)), "no pad is negative")
    shape = sizes.map(lambda size: size.value)

    def unpadded(index: SymbolicIndex) -> SymbolicIndex:
        return index.zip(low, lambda position, amount: position - amount.value)

    def is_inside(index: SymbolicIndex) -> Term:
        # An index of the result needs no test against a side that has no padding.
        def on(axis: Term) -> Term:
            position = index.at(axis) - low.at(axis).value
            is_past_low = t.TRUE if low.at(axis).value is t.ZERO else position >= 0
            return is_past_low & (
                t.TRUE if high.at(axis).value is t.ZERO else position < source.shape.at(axis)
            )

        return every(source.rank, on)

    padding_at = element_function(site, body, shape, lambda index: ~in_bounds(unpadded(index), source.shape))
    return site.result(
        shape,
        lambda index: choose(is_inside(index), lambda: source.at(unpadded(index)), lambda: padding_at(index)),
    )


@meaning(Concat)
def concat(site: Site, inputs: tuple[SymbolicTensor, ...], axis: int | Term) -> SymbolicTensor:
    type, along = site.result_type, t.integer(axis)
    site.require(bool(inputs), "it has an input")
    site.require(t.all_of(t.eq(part.rank, type.rank) for part in inputs), "the ranks are equal")
    site.require(all(part.element == type.element for part in inputs), "the element types are equal")
    site.require(t.within(along, type.rank), "its axis exists")
    lengths = [part.sizes.at(along) for part in inputs]
    length = Size(t.total(each.value for each in lengths), t.all_of(each.static for each in lengths))
    site.require(length.compatible(type.sizes.at(along)), "the static sizes add up")
    first = inputs[0]

    def on_other_axes(holds: Callable[[Term], Term]) -> Term:
        return every(
            type.rank, lambda other: choose(t.eq(other, along), lambda: t.TRUE, lambda: holds(other))
        )

    def types_agree(other: Term) -> Term:
        sizes = dict.fromkeys([type.sizes.at(other), *(part.sizes.at(other) for part in inputs)])
        static = [size for size in sizes if size.static is not t.FALSE]
        return t.all_of(a.compatible(b) for a, b in combinations(static, 2))

    def sizes_agree(other: Term) -> Term:
        return t.all_of(t.eq(part.shape.at(other), first.shape.at(other)) for part in inputs)

    site.require(on_other_axes(types_agree), "the static sizes agree")
    site.define(on_other_axes(sizes_agree), "the inputs agree on the other axes")
    starts = list(accumulate((each.value for each in lengths), initial=t.ZERO))

    def element_at(index: SymbolicIndex, number: int = 0) -> Term:
        def here() -> Term:
            return inputs[number].at(index.with_item(along, index.at(along) - starts[number]))

        is_here = t.TRUE if number == len(inputs) - 1 else index.at(along) < starts[number + 1]
        return choose(is_here, here, lambda: element_at(index, number + 1))

    return site.result(first.shape.with_item(along, length.value), element_at)
