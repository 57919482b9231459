"""For proofs: branches and loops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from math import prod

from msgspec import structs

from shapecheck import ir
from shapecheck.core.coalesced import Step, summarise_as_nest
from shapecheck.core.conditions import Log
from shapecheck.core.loop_summary import Carried, Iteration, Write, summarise, write_in
from shapecheck.core.op_site import Region, Site, meaning
from shapecheck.core.opaque_calls import results_of_call, unknown_results
from shapecheck.core.recurrences.loops import without_summary
from shapecheck.core.regions import require_signature
from shapecheck.core.scope import Scope
from shapecheck.dialects.control.op import For, Forall, If
from shapecheck.dialects.slices.op import ParallelInsertSlice
from shapecheck.dialects.slices.symbolic import ParallelWrite
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import (
    Scalar,
    Sizes,
    SymbolicIndex,
    SymbolicTensor,
    Value,
    equal,
    same_types,
    shape_of,
    values,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose

_MAX_CONSTANT_TRIPS = 32
"""A loop with no summary and at most this many iterations, a constant, is unrolled in full."""

_MAX_UNROLLED_WORK = 5_000
"""But not past this much work, which counts that of the loops inside it."""


def _declared(site: Site) -> list[ir.Type]:
    assert site.op is not None
    return [result.type for result in site.op.results]


def _merged(condition: Term, then: Sequence[Value], otherwise: Sequence[Value]) -> list[Value]:
    return [choose(condition, lambda: a, lambda: b) for a, b in zip(then, otherwise)]  # noqa: B023


@meaning(If)
def if_(site: Site, condition: Scalar, then: Region, otherwise: Region) -> list[Value]:
    site.require(condition.type == ir.I1, "its condition is an i1")
    for branch in (then, otherwise):
        require_signature(site, branch, [], _declared(site))
    taken = t.eq(site.index(condition), 1)
    return _merged(taken, then(site.scope.where(taken), ()), otherwise(site.scope.where(~taken), ()))


class _Space:
    """The iterations of a loop, counted from 0."""

    def __init__(self, site: Site, lowers: Vec[Term], uppers: Vec[Term], steps: Vec[Term]) -> None:
        site.define(steps.all(lambda step: step > 0), "each step is positive")
        self.lowers, self.uppers, self.steps = lowers, uppers, steps
        self.trips = Vec.of(map(lambda low, high, step: t.ceildiv(high - low, step), lowers, uppers, steps))

    def induction_variables(self, counters: SymbolicIndex) -> list[Scalar]:
        return [Scalar(low + k * step, ir.INDEX) for low, k, step in zip(self.lowers, counters, self.steps)]

    def runs(self, counters: SymbolicIndex) -> Term:
        below = (each.value < upper for each, upper in zip(self.induction_variables(counters), self.uppers))
        # Without a positive step the loop is undefined. It then has no iterations, and not endlessly many.
        return t.all_of([*(counter >= 0 for counter in counters), *below, *(step > 0 for step in self.steps)])

    @property
    def constant_counts(self) -> list[int] | None:
        counts = [max(trips.data, 0) for trips in self.trips if trips.number is not None]
        return counts if len(counts) == len(self.trips) and prod(counts) <= _MAX_CONSTANT_TRIPS else None

    def unrolled(self, site: Site, body_work: int) -> list[SymbolicIndex] | None:
        """The iterations to follow one by one, if that is how the loop is to be treated."""
        counts = self.constant_counts
        affordable = min(_MAX_UNROLLED_WORK, site.scope.run.work_left // 4)
        if counts is None or (prod(counts) > 1 and prod(counts) * body_work > affordable):
            most = site.scope.run.unroll
            if not most:
                return None
            site.scope.log.limits.append(
                t.implies(site.scope.path, self.trips.all(lambda trips: trips <= most))
            )
            counts = [most] * len(self.trips)
        # `product` would list a huge range even beside an empty one.
        points = product(*map(range, counts)) if all(counts) else ()
        return [Vec.of(map(t.integer, point)) for point in points]


def _loop(
    site: Site,
    space: _Space,
    inits: Sequence[Value],
    step: Step,
    unrolled: Callable[[Sequence[SymbolicIndex]], list[Value]],
    is_ordered: bool = False,
) -> list[Value]:
    """A summary if there is one. Else the iterations one by one, or else an opaque function of the inits."""
    scope, counters = site.scope.aside().count(space.trips)
    running = space.runs(counters)
    # With no counter the nesting is no deeper, so the body needs a point to get names of its own.
    scope = scope.where(running).at([] if len(counters) else [t.ZERO])
    carried = [Carried(scope, init, f"carried{number}") for number, init in enumerate(inits)]
    work_left = scope.run.work_left
    writes = step(scope, counters, carried)
    body_work = work_left - scope.run.work_left
    # An index that a few iterations compute is better known exactly: it may become a size or an offset.
    is_exact = space.constant_counts is not None and any(init.type == ir.INDEX for init in inits)
    if writes is not None:
        body = Iteration(scope, counters, running, carried, writes)
        may_fold = is_ordered and not is_exact
        if (results := summarise_as_nest(site, space.trips, body, step, may_fold)) is not None:
            return results
        if (results := summarise(site, body, space.trips if may_fold else None)) is not None:
            site.scope.log.extend(scope.log)
            return results
    # Each copy of an inner loop that has no summary would be one more unknown.
    holds_unknowns = writes is not None and body.hides_reads(body.terms) and not scope.run.unroll
    iterations = None if holds_unknowns else space.unrolled(site, body_work)
    if iterations is not None:
        return unrolled(iterations)
    site.scope.log.has_opaque_loop = True
    if writes is None:
        return unknown_results(site, [None] * len(inits), may_be_undefined=True)

    def evaluate(stems: Sequence[str]) -> Iteration | None:
        again = structs.replace(scope, log=Log())
        named = [Carried(again, init, stem) for init, stem in zip(inits, stems)]
        made = step(again, counters, named)
        return None if made is None else Iteration(again, counters, running, named, made)

    if is_ordered:
        return without_summary(site, body, evaluate)
    # What an iteration asks whatever it is handed is known exactly. Only the rest is opaque.
    conditions = tuple(
        dict.fromkeys(each.holds for each in scope.log.defined if body.depends_on_carried([each.holds]))
    )
    site.scope.log.defined += [each for each in scope.log.defined if each.holds not in conditions]
    shapes = [shape_of(init) for init in inits]
    signature = (running, tuple(writes), conditions)
    return results_of_call(site, signature, inits, shapes, bool(conditions), exactly=bool(conditions))


@meaning(For)
def for_(
    site: Site, lower: Scalar, upper: Scalar, step: Scalar, inits: tuple[Value, ...], body: Region
) -> list[Value]:
    site.require(site.llvm >= 19 or not step.is_constant or step.value > 0, "a constant step is positive")
    site.require(
        same_types(site.result_types, [init.type for init in inits]), "its results have its inits' types"
    )
    require_signature(site, body, [ir.INDEX, *_declared(site)], _declared(site))
    space = _Space(site, *(Vec.of([site.index(bound)]) for bound in (lower, upper, step)))

    def writes(scope: Scope, counter: SymbolicIndex, carried: Sequence[Carried]) -> list[Write] | None:
        yielded = body(scope, [*space.induction_variables(counter), *(each.value for each in carried)])
        same_shapes = t.all_of(equal(shape_of(new), shape_of(init)) for new, init in zip(yielded, inits))
        return (
            list(map(write_in, yielded, carried))
            if scope.run.oracle.proves(scope.facts, same_shapes)
            else None
        )

    def unrolled(iterations: Sequence[SymbolicIndex]) -> list[Value]:
        state = list(inits)
        for counter in iterations:
            runs = space.runs(counter)
            scope = site.scope.at(counter.items).where(runs)
            state = _merged(runs, body(scope, [*space.induction_variables(counter), *state]), state)
        return state

    return _loop(site, space, inits, writes, unrolled, is_ordered=True)


def _combined(writes: Sequence[tuple[Term, ParallelWrite]], place: SymbolicIndex) -> Write:
    """Two writes to one place leave it unspecified."""
    combined = Write(t.FALSE, t.UNSPECIFIED)
    for runs, write in writes:
        covers = runs & write.covers(place)
        element = write.at(place)
        if combined.happens is not t.FALSE:
            element = t.ite(combined.happens, t.ite(covers, t.UNSPECIFIED, combined.element), element)
        combined = Write(combined.happens | covers, element)
    return combined


@meaning(Forall)
def forall(
    site: Site, lowers: Sizes, uppers: Sizes, steps: Sizes, inits: tuple[SymbolicTensor, ...], body: Region
) -> list[Value]:
    site.require(len(lowers) == len(uppers) == len(steps), "each loop has two bounds and a step")
    site.require(
        same_types(site.result_types, [init.type for init in inits]), "its results have its inits' types"
    )
    require_signature(site, body, [ir.INDEX] * len(uppers) + _declared(site), [])
    shared = body.block.arguments[len(uppers) :]
    inserts = [op for op in body.block.ops if isinstance(op, ParallelInsertSlice)]
    dests = [insert.dest for insert in inserts]
    for insert in inserts:
        blamed = structs.replace(site, name=insert.name, op=insert)
        blamed.require(insert.dest in shared, "its destination is a shared output")
    space = _Space(site, values(lowers), values(uppers), values(steps))

    def iteration(scope: Scope, counters: SymbolicIndex, seen: Sequence[Value]) -> list[list[ParallelWrite]]:
        made = [
            each
            for each in body(scope, [*space.induction_variables(counters), *seen])
            if isinstance(each, ParallelWrite)
        ]
        return [[write for write, dest in zip(made, dests) if dest is output] for output in shared]

    def writes(scope: Scope, counters: SymbolicIndex, carried: Sequence[Carried]) -> list[Write]:
        made = iteration(scope, counters, [each.value for each in carried])
        return [_combined([(t.TRUE, write) for write in own], each.place) for own, each in zip(made, carried)]

    return _loop(site, space, inits, writes, partial(_unrolled_forall, site, space, inits, iteration))


def _unrolled_forall(
    site: Site,
    space: _Space,
    inits: Sequence[SymbolicTensor],
    iteration: Callable[[Scope, SymbolicIndex, Sequence[Value]], list[list[ParallelWrite]]],
    iterations: Sequence[SymbolicIndex],
) -> list[Value]:
    """A first sweep finds who writes where. The second hides those places from the other iterations."""
    scopes = [site.scope.at(point.items).where(space.runs(point)) for point in iterations]
    first = [iteration(scope.aside(), point, inits) for scope, point in zip(scopes, iterations)]

    def writes_to(
        number: int, sweep: Sequence[list[list[ParallelWrite]]], but: SymbolicIndex | None = None
    ) -> list[tuple[Term, ParallelWrite]]:
        return [
            (space.runs(point), write)
            for point, made in zip(iterations, sweep)
            if point is not but
            for write in made[number]
        ]

    def seen_by(point: SymbolicIndex, number: int) -> SymbolicTensor:
        others, init = writes_to(number, first, but=point), inits[number]
        return SymbolicTensor(
            init.type,
            lambda index: t.ite(
                t.any_of(runs & write.covers(index) for runs, write in others), t.UNSPECIFIED, init.at(index)
            ),
        )

    second = [
        iteration(scope, point, [seen_by(point, number) for number in range(len(inits))])
        for scope, point in zip(scopes, iterations)
    ]

    def result(number: int) -> SymbolicTensor:
        def element_at(index: SymbolicIndex) -> Term:
            write = _combined(writes_to(number, second), index)
            return t.ite(write.happens, write.element, inits[number].at(index))

        return site.result(inits[number].shape, element_at, number)

    return [result(number) for number in range(len(inits))]
