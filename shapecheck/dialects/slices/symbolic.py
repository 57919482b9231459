"""For proofs: extracting and inserting slices."""

from __future__ import annotations

from msgspec import Struct

from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice, ParallelInsertSlice
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Axes, Sizes, SymbolicIndex, SymbolicTensor, TensorType, equal, values
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose, every


class Window(Struct, frozen=True):
    offsets: Vec[Term]
    sizes: Vec[Term]
    strides: Vec[Term]
    kept: Axes | None
    """The axis of the large tensor for each axis of the small one. None if all are kept."""

    @property
    def is_one_to_one(self) -> Term:
        advances = self.sizes.all_with(self.strides, lambda size, stride: (size <= 1) | ~t.eq(stride, 0))
        return advances | ~self.sizes.all(lambda size: size > 0)

    def reduced(self, full: Vec[Term]) -> Vec[Term]:
        return full if self.kept is None else full.take(self.kept)

    def place(self, index: SymbolicIndex) -> SymbolicIndex:
        def position(axis: Term) -> Term:
            kept, offset, stride = self.kept, self.offsets.at(axis), self.strides.at(axis)
            if kept is None:
                return offset + index.at(axis) * stride
            return choose(
                kept.contains(axis), lambda: offset + index.at(kept.slot(axis)) * stride, lambda: offset
            )

        return Vec(self.offsets.length, position)

    def steps(self, place: SymbolicIndex) -> SymbolicIndex:
        """The inverse of `place`, on every axis of the large tensor."""
        return Vec(
            place.length, lambda axis: (place.at(axis) - self.offsets.at(axis)) // self.strides.at(axis)
        )

    def covers(self, place: SymbolicIndex) -> Term:
        steps = self.steps(place)

        def on(axis: Term) -> Term:
            reached = self.offsets.at(axis) + steps.at(axis) * self.strides.at(axis)
            return t.within(steps.at(axis), self.sizes.at(axis)) & t.eq(reached, place.at(axis))

        return every(place.length, on)


def match_axes(sizes: Sizes, small: Sizes) -> tuple[Axes, Term]:
    """Keeps the leftmost axes that give the small type, and says whether only static 1s are left over."""
    if len(small) > len(sizes):
        return Vec.of(()), t.FALSE
    kept = [t.ZERO] * len(small)
    matched_so_far = [t.TRUE] + [t.FALSE] * len(small)
    fits = []
    for axis, size in enumerate(sizes):
        takes = [is_next & size.identical(wanted) for is_next, wanted in zip(matched_so_far, small)]
        kept = [t.ite(taken, t.integer(axis), earlier) for taken, earlier in zip(takes, kept)]
        fits.append(t.any_of(takes) | size.is_static(1))
        matched_so_far = [
            arrives | (was_here & ~leaves)
            for arrives, was_here, leaves in zip([t.FALSE, *takes], matched_so_far, [*takes, t.FALSE])
        ]
    return Vec.of(kept), t.all_of([*fits, matched_so_far[-1]])


def _reduction(site: Site, sizes: Sizes, small: Sizes, kept: Axes | None) -> Axes | None:
    reason = "the type of the slice is its sizes, less some static 1s"
    # At a symbolic rank, a rule that drops axes must say which.
    if kept is None and (sizes.length is small.length or not (sizes.is_concrete or small.is_concrete)):
        site.require(t.eq(sizes.length, small.length), reason)
        site.require(sizes.all_with(small, lambda size, wanted: size.identical(wanted)), reason)
        return None
    if kept is None:
        kept, fits = match_axes(sizes, small)
        site.require(fits, reason)
        return kept
    axes = kept
    site.require(t.eq(axes.length, small.length) & axes.is_selection(sizes.length), reason)
    site.require(every(axes.length - 1, lambda slot: axes.at(slot) < axes.at(slot + 1)), reason)
    site.require(sizes.take(axes).all_with(small, lambda size, wanted: size.identical(wanted)), reason)
    site.require(every(sizes.length, lambda axis: axes.contains(axis) | sizes.at(axis).is_static(1)), reason)
    return axes


def checked_window(
    site: Site,
    large: SymbolicTensor,
    small: TensorType,
    offsets: Sizes,
    sizes: Sizes,
    strides: Sizes,
    kept: Axes | None,
) -> Window:
    counts = t.all_of(t.eq(each.length, large.rank) for each in (offsets, sizes, strides))
    site.require(counts, "there is an offset, a size and a stride for each axis")
    for operands, noun in ((sizes, "size"), (offsets, "offset"))[: 1 + (site.llvm >= 19)]:
        site.require(
            operands.all(lambda each: t.implies(each.static, each.value >= 0)),
            f"no static {noun} is negative",
        )
    site.require(small.element == large.element, "the element types are equal")
    window = Window(
        values(offsets), values(sizes), values(strides), _reduction(site, sizes, small.sizes, kept)
    )

    def last(axis: Term) -> Term:
        return window.offsets.at(axis) + (window.sizes.at(axis) - 1) * window.strides.at(axis)

    def is_statically_inside(axis: Term) -> Term:
        offset, extent = offsets.at(axis), large.sizes.at(axis)
        ends_inside = t.implies(sizes.at(axis).static & strides.at(axis).static, last(axis) < extent.value)
        return t.implies(offset.static & extent.static, (offset.value < extent.value) & ends_inside)

    def is_inside(axis: Term) -> Term:
        extent = large.shape.at(axis)
        ends = t.within(window.offsets.at(axis), extent) & t.within(last(axis), extent)
        return t.implies(window.sizes.at(axis) > 0, ends)

    if site.llvm >= 21:
        site.require(every(large.rank, is_statically_inside), "static positions are in bounds")
    site.define(window.sizes.all(lambda size: size >= 0), "no size is negative")
    site.define(every(large.rank, is_inside), "the slice is in bounds")
    return window


@meaning(ExtractSlice)
def extract_slice(
    site: Site, source: SymbolicTensor, offsets: Sizes, sizes: Sizes, strides: Sizes, kept: Axes | None = None
) -> SymbolicTensor:
    """A rule may say which axes are `kept`. In MLIR the two types decide, and ties change no element."""
    window = checked_window(site, source, site.result_type, offsets, sizes, strides, kept)
    return site.result(window.reduced(window.sizes), lambda index: source.at(window.place(index)))


def _written_window(
    site: Site,
    source: SymbolicTensor,
    dest: SymbolicTensor,
    offsets: Sizes,
    sizes: Sizes,
    strides: Sizes,
    kept: Axes | None,
) -> Window:
    window = checked_window(site, dest, source.type, offsets, sizes, strides, kept)
    site.define(equal(source.shape, window.reduced(window.sizes)), "the source has the sizes of the slice")
    site.define(window.is_one_to_one, "no place is written twice")
    return window


@meaning(InsertSlice)
def insert_slice(
    site: Site,
    source: SymbolicTensor,
    dest: SymbolicTensor,
    offsets: Sizes,
    sizes: Sizes,
    strides: Sizes,
    kept: Axes | None = None,
) -> SymbolicTensor:
    window = _written_window(site, source, dest, offsets, sizes, strides, kept)

    def element_at(index: SymbolicIndex) -> Term:
        return choose(
            window.covers(index),
            lambda: source.at(window.reduced(window.steps(index))),
            lambda: dest.at(index),
        )

    return site.updated(dest, element_at)


class ParallelWrite(SymbolicTensor):
    """What a `parallel_insert_slice` gives its loop. The elements mean something only where it `covers`."""

    def __init__(self, source: SymbolicTensor, dest: SymbolicTensor, window: Window) -> None:
        super().__init__(dest.type, lambda index: source.at(window.reduced(window.steps(index))))
        self.covers = window.covers


@meaning(ParallelInsertSlice)
def parallel_insert_slice(
    site: Site, source: SymbolicTensor, dest: SymbolicTensor, offsets: Sizes, sizes: Sizes, strides: Sizes
) -> ParallelWrite:
    from shapecheck.dialects.control.op import Forall

    site.require(isinstance(site.parent, Forall), "it is in the terminator of an scf.forall")
    return ParallelWrite(source, dest, _written_window(site, source, dest, offsets, sizes, strides, None))
