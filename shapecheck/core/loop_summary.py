"""Summarises a loop that writes tiles into carried tensors, for any trip count.

The body is evaluated once, at a symbolic iteration, on tensors of unknown contents. An element of
a result is then that of the one iteration that writes it, or else the init's. This needs proof that
no two iterations write one place, and that what is written does not depend on what others wrote.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from shapecheck.core.certificates import sole_writer
from shapecheck.core.op_site import Site
from shapecheck.core.scope import Scope
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.rewriting import rebuild, substitute, subterms
from shapecheck.symbolic.tensors import (
    Scalar,
    SymbolicIndex,
    SymbolicTensor,
    Value,
    contents,
    element_type,
    in_bounds,
    shape_of,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose


class Carried:
    """Stands for a carried value at the start of an iteration."""

    def __init__(self, scope: Scope, init: Value, stem: str) -> None:
        name = scope.local_name(f"{stem}.{element_type(init.type)}")
        self.init = init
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
    element, unchanged = yielded.at(carried.place), carried.value.at(carried.place)
    found: dict[Term, Write] = {unchanged: Write(t.FALSE, t.UNSPECIFIED)}
    for node in postorder([element], lambda term: term is unchanged or term.kind is not Kind.ITE):
        condition, *branches = node.args
        then, otherwise = (found.get(branch) or Write(t.TRUE, branch) for branch in branches)
        written = t.ite(condition, then.element, otherwise.element)
        if t.FALSE in (then.happens, otherwise.happens):
            written = otherwise.element if then.happens is t.FALSE else then.element
        found[node] = Write(t.ite(condition, then.happens, otherwise.happens), written)
    return found.get(element) or Write(t.TRUE, element)


def reads(terms: Sequence[Term], carried: Sequence[Carried]) -> bool:
    functions = {function for each in carried for function in (each.elements, each.flags)}
    return any(term.kind is Kind.CALL and term.data in functions for term in subterms(terms))


def _reading(
    term: Term,
    carried: Sequence[Carried],
    element_at: Callable[[int, SymbolicIndex], Term],
    here: dict[Term, Term],
) -> Term:
    """With the given elements in place of the carried ones, and the index `here` put in as it is."""
    numbers = {function: n for n, each in enumerate(carried) for function in (each.elements, each.flags)}
    done = dict(here)
    # Only the term's own reads: the index may bring in those of a later loop, which have the same names.
    for node in postorder([term], done.__contains__):
        args = [done[arg] for arg in node.args]
        if node.kind is Kind.CALL and node.data in numbers:
            element = element_at(numbers[node.data], Vec.of(args))
            done[node] = t.specified(element) if node.boolean else element
        else:
            done[node] = rebuild(node, args)
    return done[term]


def summarise(
    site: Site,
    scope: Scope,
    counters: SymbolicIndex,
    running: Term,
    carried: Sequence[Carried],
    writes: Sequence[Write],
) -> list[Value] | None:
    """`scope` is that of the body, whose log has the body's conditions."""
    conditions = [condition.holds for condition in scope.log.defined]
    if scope.log.limits or reads([*conditions, *(write.happens for write in writes)], carried):
        return None
    writers = []
    for each, write in zip(carried, writes):
        inside = scope.where(in_bounds(each.place, shape_of(each.init)))
        found = (
            [t.ZERO] * len(counters)
            if write.happens is t.FALSE
            else sole_writer(inside, counters.items, write.happens)
        )
        if found is None:
            return None
        writers.append(dict(zip(counters, found)))
    written = [substitute(running & write.happens, writer) for write, writer in zip(writes, writers)]

    def is_foreign(number: int, index: SymbolicIndex) -> Term:
        here = dict(zip(carried[number].place, index))
        is_own = t.all_of(t.eq(counter, substitute(term, here)) for counter, term in writers[number].items())
        return substitute(written[number], here) & ~is_own

    for each, write in zip(carried, writes):
        facts = [*scope.facts, in_bounds(each.place, shape_of(each.init)), write.happens]
        if reads([write.element], carried) and not _is_unaffected(
            scope, facts, write.element, carried, is_foreign
        ):
            return None

    def result(number: int) -> Value:
        init, place = carried[number].init, carried[number].place
        element = substitute(writes[number].element, writers[number])

        def element_at(index: SymbolicIndex) -> Term:
            here = dict(zip(place, index))

            def stored() -> Term:
                return _reading(element, carried, lambda n, at: carried[n].init.at(at), here)

            return choose(substitute(written[number], here), stored, lambda: init.at(index))

        return (
            site.result(init.shape, element_at, number)
            if isinstance(init, SymbolicTensor)
            else Scalar(element_at(place), init.type)
        )

    return [result(number) for number in range(len(carried))]


def _is_unaffected(
    scope: Scope,
    facts: Sequence[Term],
    element: Term,
    carried: Sequence[Carried],
    is_foreign: Callable[[int, SymbolicIndex], Term],
) -> bool:
    """That the element is the same whatever is held in the places that other iterations write."""
    others = [Carried(scope, each.init, f"other{number}") for number, each in enumerate(carried)]

    def changed(number: int, index: SymbolicIndex) -> Term:
        return t.ite(
            is_foreign(number, index), others[number].value.at(index), carried[number].value.at(index)
        )

    varied = _reading(element, carried, changed, {})
    oracle = scope.run.oracle
    return oracle.proves_refinement(facts, element, varied) and oracle.proves_refinement(
        facts, varied, element
    )
