"""Two nests that write each place once, in whatever order, are equal if they solve the same equations.

The final element at a place is what its one writer computes from the places that it reads. Each of those
holds its own final element if its writer comes earlier, and else the init's. Since "earlier" is a well
order, the equations have one solution. So results of before that solve those of after are after's too.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck.core.certificates import sole_writer
from shapecheck.core.loop_summary import Iteration
from shapecheck.core.recurrences.record import OpaqueLoop
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.rewriting import mentions, substitute
from shapecheck.symbolic.tensors import SymbolicIndex, Value, in_bounds, shape_of
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose


def flattened(body: Iteration) -> Iteration | None:
    """The body itself, or if all it does is to run an inner nest on what it is handed, that nest's."""
    if not body.hides_reads(body.terms):
        return body
    inner = _sole_inner_loop(body)
    if inner is None or inner.flat is None:
        return None
    if [each.init for each in inner.body.carried] != [each.value for each in body.carried]:
        return None
    results = [result.at(each.place) for result, each in zip(inner.results, body.carried)]
    # Results that stand for the same one of before may differ where that is unspecified.
    if len(set(results)) < len(results):
        return None
    yields_them = all(body.step(number) is result for number, result in enumerate(results))
    if not yields_them or body.depends_on_carried([inner.flat.running, *inner.flat.terms]):
        return None
    counters = Vec.of([*body.counters, *inner.flat.counters])
    return replace(inner.flat, counters=counters, running=body.running & inner.flat.running)


def _sole_inner_loop(body: Iteration) -> OpaqueLoop | None:
    """Two loops may be given the results of one loop of before, and then no term tells them apart."""
    inside = [
        each
        for each in body.scope.run.opaque_loops
        if each.scope.counters == body.scope.counters
        and any(log is body.scope.log for log in (each.scope.log, *each.scope.outer_logs))
    ]
    return inside[0] if len(inside) == 1 else None


def has_same_equations(old: OpaqueLoop, new: OpaqueLoop, partners: Sequence[int]) -> bool:
    solution = [old.results[each] for each in partners]
    ours = _Equations.of(new, solution)
    theirs = ours and _Equations.of(old, old.results)
    if ours is None or theirs is None:
        return False
    for number, (partner, carried) in enumerate(zip(partners, new.body.carried)):
        place = Vec(len(carried.place), lambda axis: t.variable(f"recurrence.x{axis}"))
        facts = [*new.scope.facts, in_bounds(place, shape_of(carried.init))]
        if not new.scope.run.proves_refinement(facts, theirs.at(partner, place), ours.at(number, place)):
            return False
    return True


def _sole_writer(body: Iteration, number: int) -> dict[Term, Term] | None:
    """Each counter is found in terms of those around it, from the inside out."""
    writes = body.running & body.writes[number].happens
    if body.depends_on_carried([writes]):
        return None
    found: dict[Term, Term] = {}
    for counter in reversed(body.counters.items):
        writer = sole_writer(body.inside(number), [counter], writes)
        if writer is None or mentions(writer, found):
            return None
        here = {counter: writer[0]}
        found = {each: substitute(term, here) for each, term in found.items()} | here
        writes = substitute(writes, here)
    return found


class _Equations:
    def __init__(
        self,
        body: Iteration,
        writers: Sequence[dict[Term, Term]],
        inits: Sequence[Value],
        finals: Sequence[Value],
    ) -> None:
        self._body, self._writers, self._inits, self._finals = body, writers, inits, finals

    @staticmethod
    def of(loop: OpaqueLoop, finals: Sequence[Value]) -> _Equations | None:
        if loop.flat is None:
            return None
        writers = [found for n in range(len(finals)) if (found := _sole_writer(loop.flat, n)) is not None]
        inits = [each.init for each in loop.body.carried]
        return _Equations(loop.flat, writers, inits, finals) if len(writers) == len(finals) else None

    def _writer(self, number: int, index: SymbolicIndex) -> tuple[Term, dict[Term, Term]]:
        """Whether the place is written, and the terms for the place and the counters when it is."""
        body, here = self._body, dict(zip(self._body.carried[number].place, index))
        here |= {counter: substitute(term, here) for counter, term in self._writers[number].items()}
        return substitute(body.running & body.writes[number].happens, here), here

    def at(self, number: int, index: SymbolicIndex) -> Term:
        """The final element at a place, in terms of those at others."""
        is_written, now = self._writer(number, index)

        def seen(other: int, place: SymbolicIndex) -> Term:
            is_ever_written, then = self._writer(other, place)
            is_earlier = t.FALSE
            for counter in reversed(self._body.counters.items):
                is_earlier = (then[counter] < now[counter]) | (t.eq(then[counter], now[counter]) & is_earlier)
            final, init = self._finals[other], self._inits[other]
            return choose(is_ever_written & is_earlier, lambda: final.at(place), lambda: init.at(place))

        def stored() -> Term:
            return self._body.reading(self._body.writes[number].element, seen, now)

        return choose(is_written, stored, lambda: self._inits[number].at(index))
