"""The conditions that no two points of an op, and no two parallel iterations, collide in memory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

from shapecheck import ir
from shapecheck.core.buffers.accesses import checked_place
from shapecheck.core.buffers.views import INSIDE, View, rely_on
from shapecheck.core.conditions import Condition, Counter
from shapecheck.core.op_site import Region, Site, meaning
from shapecheck.ir import Block, Op, Value
from shapecheck.ir.program import op_class
from shapecheck.symbolic import tensors
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.indexing import apply_map
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.rewriting import conjuncts, substitute, subterms
from shapecheck.symbolic.tensors import Scalar, SymbolicIndex, SymbolicTensor, equal
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

NOT_FREED = "its buffer is not freed"


@op_class
class Separate(Op):
    """No point of a nest writes through one view what another point touches through a second one."""

    views: tuple[Value, ...]
    maps: tuple[ir.AffineMap, ...] | None
    """For each view. None if the op is no nest, and so is modelled only where the two are disjoint."""
    written: int
    other: int


@op_class
class Touch(Op):
    """Notes what an op reads or writes: all of a view, the element at `indices`, or what `mover` moves.

    The note is a condition that nothing can prove, so it travels up through loops as any other does,
    and a proof fails if it is never picked up. Without a `loop` to pick it up, the access is undefined.
    """

    view: Value
    indices: tuple[Value, ...] | None
    mover: Block | None
    nest: tuple[Value, ...]
    """The operands of a nest of loops. If one is empty, nothing is touched."""
    is_write: bool
    root: int
    loop: str | None
    iteration: tuple[Value, ...]


@op_class
class MovesInside(Op):
    """Each element of the view that `mover` moves lies in the root. The others need not."""

    view: Value
    mover: Block
    is_write: bool


@op_class
class MovesLive(Op):
    """The root is not freed, unless `mover` moves no element of the view."""

    view: Value
    mover: Block
    is_write: bool
    is_live: Value


@op_class
class RaceFree(Op):
    """Runs a block, and picks up the notes of one loop in it."""

    loop: str
    body: Block


@meaning(Separate)
def _separate(
    site: Site, views: tuple[View, ...], maps: tuple[ir.AffineMap, ...] | None, written: int, other: int
) -> list[Scalar]:
    def visit(at: Site, number: int) -> tuple[Site, SymbolicIndex, SymbolicIndex]:
        scope, point = at.scope.each(views[number].shape if maps is None else _extents(views, maps))
        index = point if maps is None else Vec.of(apply_map(maps[number], point.items)[0])
        return at.within(scope), point, views[number].place(at.within(scope), index)

    outer, writer, target = visit(site, written)
    inner, toucher, place = visit(outer, other)
    if maps is None:
        rely_on(inner, ~equal(target, place), "its operands do not overlap")
    else:
        is_alone = t.implies(equal(target, place), equal(writer, toucher))
        inner.define(is_alone, "no point touches an element that another writes")
    return []


def _extents(views: Sequence[View], maps: Sequence[ir.AffineMap]) -> Vec[Term]:
    axes = [pair for map, view in zip(maps, views) for pair in zip(map.results, view.shape)]
    sizes = dict(reversed(axes))
    return Vec.of(sizes[ir.AffineDim(loop)] for loop in range(maps[0].dims))


@meaning(Touch)
def _touch(
    site: Site,
    view: View,
    indices: tuple[Scalar, ...] | None,
    mover: Region | None,
    nest: tuple[View, ...],
    is_write: bool,
    root: int,
    loop: str | None,
    iteration: tuple[Scalar, ...],
) -> list[Scalar]:
    counters = [each.value for each in iteration]

    def note(at: Site, place: SymbolicIndex) -> None:
        name = f"{_stem(site, loop or '')}{root}/{len(counters)}/{'write' if is_write else 'read'}"
        claim = t.call(Function(name, boolean=True), *counters, *place) if loop else t.FALSE
        at.define(claim, "no two parallel iterations collide" if loop else "its buffer may be written")

    if indices is not None:
        note(site, checked_place(site, view, indices))
    elif mover is None:
        has_points = t.all_of(size > 0 for each in nest if each is not view for size in each.shape)
        scope, index = site.scope.where(has_points).each(view.shape)
        note(site.within(scope), view.place(site.within(scope), index))
    else:
        for at, index in _moved(site, view, mover, is_write):
            note(at, view.place(at, index))
    return []


@meaning(MovesInside)
def _moves_inside(site: Site, view: View, mover: Region, is_write: bool) -> list[Scalar]:
    if view.index_map is None:
        scope, point = site.scope.each(view.shape)
        _, is_inside = view.addressed(site.within(scope), point)
        for at, index in () if is_inside is t.TRUE else _moved(site, view, mover, is_write):
            at.define(substitute(is_inside, dict(zip(point, index))), INSIDE)
    return []


@meaning(MovesLive)
def _moves_live(site: Site, view: View, mover: Region, is_write: bool, is_live: Scalar) -> list[Scalar]:
    for at, _ in _moved(site, view, mover, is_write):
        at.define(t.eq(at.index(is_live), 1), NOT_FREED)
    return []


def _stem(site: Site, loop: str) -> str:
    """A note of before says nothing of after."""
    return f"touches/{site.scope.run.in_after}/{loop}/"


def _moved(site: Site, view: View, mover: Region, is_write: bool) -> Iterator[tuple[Site, SymbolicIndex]]:
    """Runs an op that only moves elements on a tensor of marks, and sees where those end up.

    For a write, the op may also be one that reads the same elements into a vector.
    """
    mark = Function(site.scope.run.name("mark"))
    marks = SymbolicTensor(view.blank.type, lambda index: t.call(mark, *index))
    (moved,) = mover(site.scope.aside(), [marks])
    scope, index = site.scope.each(tensors.shape_of(moved))
    cases = list(_cases(moved.at(index), t.TRUE))
    if is_write and not isinstance(mover.block.yields[0].type, ir.VectorType):
        is_left_alone = t.any_of(when for when, leaf in cases if leaf is marks.at(index))
        yield site.within(scope.where(~is_left_alone)), index
        return
    for when, leaf in cases:
        is_mark = leaf.data == mark
        # not mutated: every op that says it only moves elements does so
        if any(term.data == mark for term in subterms([when, *(leaf.args if is_mark else [leaf])])):
            raise site.not_modelled("it is not clear which elements it reads")
        if is_mark:
            yield site.within(scope.where(when)), Vec.of(leaf.args)


def _cases(term: Term, when: Term) -> Iterator[tuple[Term, Term]]:
    if term.kind is not Kind.ITE:
        yield when, term
        return
    condition, then, otherwise = term.args
    yield from _cases(then, when & condition)
    yield from _cases(otherwise, when & ~condition)


@meaning(RaceFree)
def _race_free(site: Site, loop: str, body: Region) -> list[tensors.Value]:
    scope, stem = site.scope.aside(), _stem(site, loop)
    results = body(scope, ())
    notes = [
        each
        for each in dict.fromkeys(scope.log.defined)
        if each.claim.kind is Kind.CALL and each.claim.data.name.startswith(stem)
    ]
    site.scope.log.extend(replace(scope.log, defined=[c for c in scope.log.defined if c not in notes]))
    for one, other in combinations_with_replacement(_merged(notes), 2):
        (root, count, kind), (other_root, _, other_kind) = (
            each.claim.data.name.removeprefix(stem).split("/") for each in (one, other)
        )
        if root == other_root and "write" in (kind, other_kind):
            site.scope.log.defined.append(_apart(one, other, int(count), len(scope.counters)))
    return results


def _merged(notes: Sequence[Condition]) -> Iterator[Condition]:
    """Those of one place become one, or the unrolled rows of a vector would each be held against each."""
    paths: dict[Condition, list[Term]] = {}
    for note in notes:
        alike = (each for each in paths if each.claim is note.claim and each.counters == note.counters)
        paths.setdefault(next(alike, note), []).append(note.path)
    for note, listed in paths.items():
        parts = [set(conjuncts([path])) for path in listed]
        common = set.intersection(*parts)
        yield replace(note, path=t.all_of(common) & t.any_of(t.all_of(each - common) for each in parts))


def _apart(one: Condition, other: Condition, count: int, shared: int) -> Condition:
    """The arguments of a note are `count` for the iteration, then the place. `shared` counters are outer."""
    own = other.counters[shared:]
    primed = {each.variable: t.variable(f"{each.variable.data}'{shared}") for each in own}
    first, second = one.claim.args, [substitute(each, primed) for each in other.claim.args]
    collide, are_one = (
        t.all_of(map(t.eq, first[part], second[part])) for part in (slice(count, None), slice(count))
    )
    counters = (Counter(primed[each.variable], substitute(each.extent, primed)) for each in own)
    return replace(
        one,
        claim=t.implies(collide, are_one),
        path=one.path & substitute(other.path, primed),
        counters=(*one.counters, *counters),
    )
