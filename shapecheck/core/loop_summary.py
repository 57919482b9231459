"""Summarises a loop that writes tiles into carried tensors, or accumulates in them, for any trip count.

The body is evaluated once, at a symbolic iteration, on tensors of unknown contents. An element of
a result is then that of the one iteration that writes it, or else the init's. This needs proof that
no two iterations write one place, and that what is written does not depend on what others wrote.

Where several iterations may write a place, in order, the last one decides if it reads nothing carried.
Otherwise the element is a fold over the iterations. Then what is written may depend on what others wrote
to that same place, but to no other.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from shapecheck.core.certificates import last_writer, sole_writer
from shapecheck.core.op_site import Site
from shapecheck.core.rerolling import rerolled
from shapecheck.core.scope import Scope
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Accumulator, Fold, functions_in, replace_calls
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.rewriting import mentions, substitute, subterms
from shapecheck.symbolic.tensors import (
    Scalar,
    SymbolicIndex,
    SymbolicTensor,
    Value,
    contents,
    element_type,
    equal,
    in_bounds,
    shape_of,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose


class Carried:
    """Stands for a carried value at the start of an iteration."""

    def __init__(self, scope: Scope, init: Value, stem: str) -> None:
        name = scope.local_name(f"{stem}.{element_type(init.type)}")
        self.scope, self.init = scope, init
        self.elements = contents(name, element_type(init.type))
        self.flags = Function(f"{name}.specified", boolean=True)
        self.place = scope.local_index("x", len(shape_of(init)))
        self.value: Value = (
            SymbolicTensor(init.type, self._element_at)
            if isinstance(init, SymbolicTensor)
            else Scalar(self._element_at(self.place), init.type)
        )

    def _element_at(self, index: SymbolicIndex) -> Term:
        return t.ite(t.call(self.flags, *index), t.call(self.elements, *index), t.UNSPECIFIED)


@dataclass(frozen=True)
class Write:
    """What one iteration does at the symbolic `place` of a carried value."""

    happens: Term
    element: Term


def write_in(yielded: Value, carried: Carried) -> Write:
    """An iteration of `scf.for` writes wherever it does not yield the carried element itself."""
    element, unchanged = rerolled(carried.scope, yielded.at(carried.place)), carried.value.at(carried.place)
    operands = {arg for term in subterms([element]) if term.kind is Kind.CALL for arg in term.args}
    found: dict[Term, Write] = {unchanged: Write(t.FALSE, t.UNSPECIFIED)}
    for node in postorder([element], lambda term: term is unchanged or term.kind is not Kind.ITE):
        condition, *branches = node.args
        then, otherwise = (found.get(branch) or Write(t.TRUE, branch) for branch in branches)
        written = t.ite(condition, then.element, otherwise.element)
        if node in operands:
            # As in `select(mask, acc + x, acc)`, whose two uses of `acc` must remain one term.
            written = node
        elif t.FALSE in (then.happens, otherwise.happens):
            written = otherwise.element if then.happens is t.FALSE else then.element
        found[node] = Write(t.ite(condition, then.happens, otherwise.happens), written)
    return found.get(element) or Write(t.TRUE, element)


def _functions(carried: Sequence[Carried]) -> dict[Function, int]:
    return {function: n for n, each in enumerate(carried) for function in (each.elements, each.flags)}


def reads(terms: Sequence[Term], carried: Sequence[Carried]) -> bool:
    return not functions_in(terms).isdisjoint(_functions(carried))


@dataclass(frozen=True)
class Iteration:
    """The body of a loop, evaluated at symbolic `counters`."""

    scope: Scope
    """Its log has the body's conditions."""
    counters: SymbolicIndex
    running: Term
    carried: Sequence[Carried]
    writes: Sequence[Write]

    def reading(
        self, term: Term, element_at: Callable[[int, SymbolicIndex], Term], here: Mapping[Term, Term]
    ) -> Term:
        """With the given elements in place of the carried ones, and the index `here` put in as it is.

        The index may bring in the reads of a later loop, which have the same names. They stay.
        """
        numbers = _functions(self.carried)

        def replacement(function: Function, index: Sequence[Term]) -> Term:
            element = element_at(numbers[function], Vec.of(index))
            return t.specified(element) if function.boolean else element

        new_name = partial(self.scope.run.name, "refolded")
        return replace_calls(term, frozenset(numbers), replacement, new_name, here)

    @property
    def terms(self) -> list[Term]:
        conditions = (each.holds for each in self.scope.log.defined)
        return [*conditions, *(term for write in self.writes for term in (write.happens, write.element))]

    def hides_reads(self, terms: Sequence[Term]) -> bool:
        """Whether the terms hold the unknown result of an op in this body, which may read anything."""
        depths = self.scope.run.shared_depths
        return bool(depths) and any(
            depths.get(each, -1) >= len(self.scope.counters) for each in functions_in(terms)
        )

    def depends_on_carried(self, terms: Sequence[Term]) -> bool:
        return reads(terms, self.carried) or self.hides_reads(terms)

    def inside(self, number: int) -> Scope:
        return self.scope.where(in_bounds(self.carried[number].place, shape_of(self.carried[number].init)))

    def writer(self, number: int) -> dict[Term, Term] | None:
        """The counters of the one iteration that may write the place."""
        happens = self.writes[number].happens
        if happens is t.FALSE:
            return dict.fromkeys(self.counters, t.ZERO)
        if reads([happens], self.carried):
            return None
        found = sole_writer(self.inside(number), self.counters.items, happens)
        return None if found is None else dict(zip(self.counters, found))

    def at_some_iteration(self, condition: Term) -> Term:
        """Holds if the condition does at any iteration, and perhaps elsewhere."""
        if not (mentions(condition, self.counters) or reads([condition], self.carried)):
            return condition
        parts = map(self.at_some_iteration, condition.args)
        return (
            t.all_of(parts)
            if condition.kind is Kind.AND
            else t.any_of(parts)
            if condition.kind is Kind.OR
            else t.TRUE
        )

    def last_writer(self, number: int) -> dict[Term, Term] | None:
        """The counter of the last iteration that writes the place, if what it writes hides all before it."""
        write = self.writes[number]
        if reads([write.happens, write.element], self.carried):
            return None
        (counter,) = self.counters
        found = last_writer(self.inside(number), counter, self.running & write.happens)
        return None if found is None else {counter: found}

    def step(self, number: int) -> Term:
        write, carried = self.writes[number], self.carried[number]
        return t.ite(write.happens, write.element, carried.value.at(carried.place))

    def is_unaffected(
        self, number: int, is_sole: bool, is_foreign: Callable[[int, SymbolicIndex], Term]
    ) -> bool:
        """That what is written is the same whatever is held in the places that are foreign."""
        write, scope = self.writes[number], self.inside(number)
        element = write.element if is_sole else self.step(number)
        if not reads([element], self.carried):
            return True
        others = [Carried(scope, each.init, f"other{n}") for n, each in enumerate(self.carried)]

        def changed(n: int, index: SymbolicIndex) -> Term:
            return t.ite(is_foreign(n, index), others[n].value.at(index), self.carried[n].value.at(index))

        varied = self.reading(element, changed, {})
        facts = [*scope.facts, write.happens] if is_sole else scope.facts
        # The two unknown contents may trade places, so a refinement is an equality.
        return scope.run.proves_refinement(facts, element, varied)


def summarise(site: Site, body: Iteration, fold_extents: Vec[Term] | None) -> list[Value] | None:
    """`fold_extents` are the trip counts of a loop whose iterations run in order, and may be folded."""
    carried = body.carried
    if carried and body.hides_reads(body.terms):
        return None
    if body.scope.log.limits or reads([condition.holds for condition in body.scope.log.defined], carried):
        return None
    writers = {n: writer for n in range(len(carried)) if (writer := body.writer(n)) is not None}
    if fold_extents is None and len(writers) < len(carried):
        return None
    last = {n: found for n in range(len(carried)) if n not in writers and (found := body.last_writer(n))}
    writers |= last
    written = {n: substitute(body.running & body.writes[n].happens, writer) for n, writer in writers.items()}

    def is_foreign(reader: int, number: int, index: SymbolicIndex) -> Term:
        if number in writers:
            here = dict(zip(carried[number].place, index))
            is_own = t.all_of(t.eq(k, substitute(term, here)) for k, term in writers[number].items())
            return substitute(written[number], here) & (t.TRUE if number in last else ~is_own)
        if reader in writers or len(index) != len(carried[reader].place):
            return t.TRUE
        same_shape = equal(shape_of(carried[number].init), shape_of(carried[reader].init))
        return ~(same_shape & equal(index, carried[reader].place))

    if not all(body.is_unaffected(n, n in writers, partial(is_foreign, n)) for n in range(len(carried))):
        return None

    def stored_at(number: int, index: SymbolicIndex) -> Term:
        here = dict(zip(carried[number].place, index))

        def stored() -> Term:
            element = substitute(body.writes[number].element, writers[number])
            return body.reading(element, lambda n, at: carried[n].init.at(at), here)

        return choose(substitute(written[number], here), stored, lambda: carried[number].init.at(index))

    folded_at = _folded(site, body, fold_extents, writers.keys()) if fold_extents else stored_at

    def result(number: int, init: Value) -> Value:
        element_at = partial(stored_at if number in writers else folded_at, number)
        if isinstance(init, SymbolicTensor):
            return site.result(init.shape, element_at, number)
        return Scalar(element_at(Vec.of(())), init.type)

    return [result(number, each.init) for number, each in enumerate(carried)]


def _folded(
    site: Site, body: Iteration, extents: Vec[Term], written_once: Container[int]
) -> Callable[[int, SymbolicIndex], Term]:
    """The element at an index of each carried value that several iterations may write."""
    carried, name = body.carried, site.scope.run.name("loop")

    @cache
    def of_rank(rank: int) -> tuple[SymbolicIndex, dict[int, Term]]:
        place = Vec(rank, lambda axis: t.variable(f"{name}.x{axis}"))
        counters = {each: t.variable(f"{name}.k{n}") for n, each in enumerate(body.counters)}
        held = {
            n: Accumulator(f"{name}.held{n}", each.elements.bounds)
            for n, each in enumerate(carried)
            if n not in written_once and len(each.place) == rank
        }

        def element_at(number: int, index: SymbolicIndex) -> Term:
            return held[number].element if number in held else carried[number].init.at(index)

        steps = (
            body.reading(body.step(n), element_at, counters | dict(zip(carried[n].place, place)))
            for n in held
        )
        domain = substitute(body.running, counters)
        fold = Fold(
            tuple(counters.values()), extents.items, domain, tuple(held.values()), tuple(steps), site.origin
        )
        return place, dict(zip(held, fold.results([carried[n].init.at(place) for n in held])))

    def element_at(number: int, index: SymbolicIndex) -> Term:
        place, elements = of_rank(len(index))
        # An outer loop finds its writer by this condition, so it must not be hidden inside the fold.
        may_be_written = substitute(
            body.at_some_iteration(body.writes[number].happens), dict(zip(carried[number].place, index))
        )
        return choose(
            may_be_written,
            lambda: substitute(elements[number], dict(zip(place, index))),
            lambda: carried[number].init.at(index),
        )

    return element_at
