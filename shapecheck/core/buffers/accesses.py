"""The ops that reads and writes become. Each takes a view and the contents of its root."""

from __future__ import annotations

from shapecheck.core.buffers.views import IDENTITY, INSIDE, IndexMap, View, rely_on
from shapecheck.core.certificates import sole_writer
from shapecheck.core.op_site import Site, meaning
from shapecheck.ir import Op, Value
from shapecheck.ir.program import Role, holding, op_class
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.rewriting import substitute
from shapecheck.symbolic.tensors import Scalar, SymbolicIndex, SymbolicTensor, equal, in_bounds
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose


@op_class
class Read(Op):
    view: Value
    contents: Value
    is_whole: bool
    """If not, only some elements matter, and the others may lie outside the root."""


@op_class
class Write(Op):
    """`source` has the shape of the view."""

    view: Value
    contents: Value
    source: Value
    is_whole: bool


@op_class
class ReadAt(Op):
    view: Value
    contents: Value
    indices: tuple[Value, ...]


@op_class
class WriteAt(Op):
    view: Value
    contents: Value
    indices: tuple[Value, ...]
    source: Value


@op_class
class Differ(Op):
    """An `i1`: whether two elements, one of each view, lie in different places of their one root.

    Their indices are unknowns named after `stem`. So a proof shows, of any two that differ in before, that
    they do in after.
    """

    views: tuple[Value, ...]
    is_one_view: bool
    stem: str


@op_class
class HasRoom(Op):
    """The model needs the static strides of a new root to keep its elements apart, at its run-time sizes."""

    view: Value


@op_class
class Number(Op):
    number: int


@op_class
class Kept(Op):
    """The source if the `i1` is true, and else a value of its shape with no element specified."""

    source: Value
    condition: Value


@op_class
class Unchanged(Op):
    """Makes the function unsupported unless the two are the very same value."""

    old: Value
    new: Value


@op_class
class Relied(Op):
    """The model needs the `i1` to be true, though the program does not."""

    condition: Value
    reason: str = holding(Role.REMARK)


def _index_map(site: Site, view: View, is_whole: bool) -> IndexMap:
    """For a view that has only addresses, the place of each element is worked out once."""
    if view.index_map:
        return view.index_map
    scope, point = site.scope.each(view.shape)
    place, is_inside = view.addressed(site.within(scope), point)
    if is_whole:
        site.within(scope).define(is_inside, INSIDE)

    def placed(index: SymbolicIndex) -> SymbolicIndex:
        return Vec.of(substitute(each, dict(zip(point, index))) for each in place)

    def never(_: SymbolicIndex) -> tuple[Term, SymbolicIndex]:
        raise site.not_modelled("it writes through a view whose elements cannot be told apart")

    if not isinstance(site.op, Write):
        return IndexMap(placed, never)
    target = scope.local_index("x", len(place))
    writer = sole_writer(scope, point.items, equal(place, target))

    def locate(at: SymbolicIndex) -> tuple[Term, SymbolicIndex]:
        if writer is None:
            return never(at)
        index = Vec.of(substitute(each, dict(zip(target, at))) for each in writer)
        return in_bounds(index, view.shape) & equal(placed(index), at), index

    locate(target)
    return IndexMap(placed, locate)


@meaning(Read)
def _read(site: Site, view: View, contents: SymbolicTensor, is_whole: bool) -> SymbolicTensor:
    index_map = _index_map(site, view, is_whole)
    if index_map is IDENTITY and contents.type.identical(view.blank.type) is t.TRUE:
        return contents
    return site.result(view.shape, lambda index: contents.at(index_map.place(index)))


@meaning(Write)
def _write(
    site: Site, view: View, contents: SymbolicTensor, source: SymbolicTensor, is_whole: bool
) -> SymbolicTensor:
    index_map = _index_map(site, view, is_whole)
    if index_map is IDENTITY and contents.type.identical(source.type) is t.TRUE:
        return source
    site.define(index_map.is_one_to_one, "no place is written twice")

    def element_at(place: SymbolicIndex) -> Term:
        is_covered, index = index_map.locate(place)

        def written() -> Term:
            # An element that is put back must look untouched, or no loop around this has a summary.
            there_and_back = index_map.place(index)
            if there_and_back.items == place.items:
                return source.at(index)
            return substitute(source.at(index), {contents.at(there_and_back): contents.at(place)})

        return choose(is_covered, written, lambda: contents.at(place))

    return site.updated(contents, element_at)


def checked_place(site: Site, view: View, indices: tuple[Scalar, ...]) -> SymbolicIndex:
    index = Vec.of(map(site.index, indices))
    site.define(in_bounds(index, view.shape), "the index is in bounds")
    return view.place(site, index)


@meaning(ReadAt)
def _read_at(site: Site, view: View, contents: SymbolicTensor, indices: tuple[Scalar, ...]) -> Scalar:
    return site.scalar(contents.at(checked_place(site, view, indices)))


@meaning(WriteAt)
def _write_at(
    site: Site, view: View, contents: SymbolicTensor, indices: tuple[Scalar, ...], source: Scalar
) -> SymbolicTensor:
    place = checked_place(site, view, indices)
    return site.updated(
        contents, lambda index: choose(equal(index, place), lambda: source.value, lambda: contents.at(index))
    )


@meaning(Differ)
def _differ(site: Site, views: tuple[View, ...], is_one_view: bool, stem: str) -> Scalar:
    indices = [
        Vec.of(t.variable(f"{stem}.{number}.{axis}") for axis in range(len(view.shape)))
        for number, view in enumerate(views)
    ]
    exist = t.all_of(in_bounds(index, view.shape) for view, index in zip(views, indices))
    one, other = (_index_map(site, view, False).place(index) for view, index in zip(views, indices))
    collide = exist & equal(one, other) & (~equal(*indices) if is_one_view else t.TRUE)
    return site.scalar(t.ite(collide, t.ZERO, t.ONE))


@meaning(HasRoom)
def _has_room(site: Site, view: View) -> list[Scalar]:
    assert isinstance(site.op, HasRoom)
    axes = zip(site.op.view.memref_type.strided.strides, view.shape)
    static = [(abs(stride), size) for stride, size in axes if stride is not None]
    span, fits = t.ONE, t.TRUE
    for stride, size in sorted(static, key=lambda axis: axis[0]):
        fits &= (size <= 1) | (span <= stride)
        span += (size - 1) * stride
    rely_on(
        site, fits | t.any_of(size <= 0 for size in view.shape), "its strides leave room for each element"
    )
    return []


@meaning(Number)
def _number(site: Site, number: int) -> Scalar:
    return site.scalar(t.integer(number))


@meaning(Kept)
def _kept(site: Site, source: SymbolicTensor | Scalar, condition: Scalar) -> SymbolicTensor | Scalar:
    is_kept = t.eq(site.index(condition), 1)
    if isinstance(source, Scalar):
        return site.scalar(t.ite(is_kept, source.value, t.UNSPECIFIED))
    return site.updated(
        source, lambda index: choose(is_kept, lambda: source.at(index), lambda: t.UNSPECIFIED)
    )


@meaning(Relied)
def _relied(site: Site, condition: Scalar) -> list[Scalar]:
    assert isinstance(site.op, Relied)
    rely_on(site, t.eq(site.index(condition), 1), site.op.reason)
    return []


@meaning(Unchanged)
def _unchanged(site: Site, old: SymbolicTensor | Scalar, new: SymbolicTensor | Scalar) -> list[Scalar]:
    if old is not new:
        raise site.not_modelled(
            "it uses a tensor whose buffer may have been written or freed since it was made"
        )
    return []
