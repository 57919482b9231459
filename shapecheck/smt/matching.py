"""Lets Z3 choose the axes at which to use the facts that hold of every axis.

That is quick, and Z3 knows which axes are equal, which matters among groups. It is weak on products,
which `one_axis` is there for.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from shapecheck.smt.frame import SOME_AXIS, bijection_range
from shapecheck.smt.instantiation import Universal
from shapecheck.smt.solver import Solver
from shapecheck.smt.triggers import TriggeredQuery
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.owned import Extent
from shapecheck.symbolic.lemmas import definition
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.rewriting import substitute
from shapecheck.symbolic.terms import Term

_ONE, _OTHER = t.variable("any number"), t.variable("any other number")
_WITH_PAIRS = t.variable("with pairs", boolean=True)


class MatchingQuery:
    """Every formula in it is true outright."""

    def __init__(self, solver: Solver, bijections: Mapping[str, Term]) -> None:
        self._query = TriggeredQuery(solver)
        self._universals: set[Universal] = set()
        self._functions: dict[Function, None] = {}
        for name, rank in bijections.items():
            forward = Function(name, inverse=f"{name}inverse")
            for image in (t.call(forward, _ONE), t.call(forward.inverted(), _ONE)):
                undone = t.eq(t.make(Kind.CALL, image.data.inverted(), (image,)), _ONE)
                self._query.add_for_all([_ONE], [[image]], undone & bijection_range(image, rank))
        product, swapped = (t.make(Kind.PRODUCT, None, each) for each in ((_ONE, _OTHER), (_OTHER, _ONE)))
        by_small = t.implies(t.within(_ONE, 2), t.eq(product, t.ite(t.eq(_ONE, 0), t.ZERO, _OTHER)))
        grows = t.implies((_ONE > 0) & (_OTHER >= 0), product >= _OTHER)
        self._query.add_for_all([_ONE, _OTHER], [[product]], t.eq(product, swapped) & by_small & grows)

    def conflict(
        self,
        target: Universal | None,
        held: Sequence[Universal],
        literals: Sequence[Term],
        depth: int,
        budget: int,
    ) -> list[Term] | None:
        """Literals under which the target cannot fail at any axis. With no target, some that clash."""
        for universal in held:
            self._learn(universal)
        failure = ~_WITH_PAIRS
        if target:
            # not mutated: without these facts there are only fewer proofs
            self._define_calls(target)
            # Facts on pairs have many instances, and are of use only to show that groups are in order.
            failure = ~target.at(SOME_AXIS) & (
                _WITH_PAIRS if target.other is not None and not target.subjects else failure
            )
            alike = (each for each in held if each.length is target.length and not each.is_theorem)
            failure &= t.all_of(
                t.implies(each.selector, each.at(SOME_AXIS)) for each in alike if each.other is None
            )
            failure &= t.within(SOME_AXIS, target.length) & t.all_of(self._members(target))
        return self._query.conflict(failure, literals, depth, budget)

    def _members(self, target: Universal) -> Iterator[Term]:
        """To show that a group is not empty, it helps to have an axis from others of that number."""
        for owner in self._functions if target.body.kind is Kind.CALL else ():
            if isinstance(extent := owner.definition, Extent) and extent.count is target.length:
                member = Function(f"member under {owner.name}", undone_by=owner)
                yield extent.of_member(t.call(member, SOME_AXIS))

    def _define_calls(self, universal: Universal) -> None:
        for function, _ in universal.reads:
            if function.definition is not None and function.fact and function not in self._functions:
                self._functions[function] = None
                call = t.call(function, _ONE)
                self._query.add_for_all([_ONE], [[call]], definition(call))

    def _learn(self, universal: Universal) -> None:
        if universal in self._universals or universal.relates_neighbours:
            return
        self._universals.add(universal)
        # not mutated: without these facts there are only fewer proofs
        self._define_calls(universal)
        for axis, reads in universal.triggers(_ONE).items():
            claim = t.implies(t.within(axis, universal.length), universal.at(axis))
            if universal.other is None:
                self._query.add_for_all([_ONE], [[each] for each in reads], claim, universal.selector)
            else:
                pairs = [[each, substitute(each, {_ONE: _OTHER})] for each in reads]
                claim = substitute(claim, {universal.other: substitute(axis, {_ONE: _OTHER})})
                self._query.add_for_all([_ONE, _OTHER], pairs, claim, universal.selector & _WITH_PAIRS)
