"""Guesses which theorems on groups a proof for any rank will need."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from weakref import proxy

from shapecheck.search.clues import Clues
from shapecheck.smt.instantiation import solutions
from shapecheck.smt.quantified import QuantifiedProver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups import definitions, owned, theorems
from shapecheck.symbolic.groups.grouped import Grouped, Theorem
from shapecheck.symbolic.groups.grouping import Grouping
from shapecheck.symbolic.groups.owned import OwnedGrouping, operands_of, whole
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.rewriting import at_axis, mentions
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


class Regrouping:
    def __init__(self, clues: Clues, prover: QuantifiedProver) -> None:
        self._clues = clues
        self._tidy = prover.tidy
        # The prover holds this too. In a cycle, Z3 would be told at no set time that its solvers are free.
        self._prover: QuantifiedProver = proxy(prover)
        self._stated: dict[Term, None] = {}
        """The calls on groups in the facts and the goals."""
        self._equations: dict[Term, None] = {}
        self._defined: set[Term] = set()
        self._given: set[Theorem] = set()

    def theorems_for(self, formulas: Sequence[Term]) -> list[Theorem]:
        """Leaves out those that an earlier call gave."""
        calls = _calls(formulas)
        equations = (
            dict.fromkeys(each.args[0] for each in postorder(formulas) if each.kind is Kind.ZERO)
            if calls
            else {}
        )
        if self._defined.issuperset(calls) and equations.keys() <= self._equations.keys():
            return []
        self._equations |= equations
        found = self._definitions(calls)
        self._stated |= dict.fromkeys(
            [*calls, *(each for each in self._calls_in(found) if each.data is owned.RAVEL)]
        )
        guessed = [*self._on_units(), *self._relating(owned.PRODUCT), *self._relating(owned.RAVEL)]
        found += guessed + [
            each for each in self._definitions(self._calls_in(guessed)) if not each.is_incidental
        ]
        fresh = [each for each in dict.fromkeys(found) if each not in self._given]
        self._given.update(fresh)
        return fresh

    def _calls_in(self, found: Iterable[Theorem]) -> list[Term]:
        return _calls([self._tidy(part) for each in found for part in (*each.hypotheses, each.conclusion)])

    def _definitions(self, calls: Sequence[Term]) -> list[Theorem]:
        found = [each for call in calls if call not in self._defined for each in definitions.of_call(call)]
        self._defined.update(calls)
        return found and found + self._definitions(self._calls_in(found))

    def _stated_as(self, function: Function) -> list[Term]:
        return [each for each in self._stated if each.data is function]

    def _are_alike(self, one: Grouping, other: Grouping) -> bool:
        return self._prover.are_equal(one.rank, other.rank) and self._prover.are_equal(one.count, other.count)

    def _kept_by(self, groups: Grouping) -> Iterator[Vec[Term]]:
        for kept, rank in self._clues.selections:
            if self._prover.are_equal(kept.length, groups.count) and self._prover.are_equal(
                rank, groups.rank
            ):
                yield kept

    def _on_units(self) -> Iterator[Theorem]:
        """A reshape beside a slice that drops axes."""
        for sized, asked in product(self._stated_as(owned.PRODUCT), self._stated_as(owned.ANY)):
            groups, (holds,) = operands_of(asked)
            if sized.args[1] is asked.args[1] and holds.at(t.AXIS) is not t.TRUE:
                yield from (
                    theorems.one_each(Grouped.of(sized), holds, kept) for kept in self._kept_by(groups)
                )

    def _relating(self, function: Function) -> Iterator[Theorem]:
        """Between products, or between positions."""

        def uses_with(found: Sequence[Theorem]) -> list[Grouped]:
            calls = dict.fromkeys([*self._stated, *self._calls_in(found)])
            return [Grouped.of(each) for each in calls if each.data is function]

        uses = uses_with([])
        rivals = [
            (one, second)
            for one, second in product(uses, self._clues.groupings)
            if owned.owner_function(one.groups) and self._are_alike(one.groups, second)
        ]
        found = [each for pair in rivals for each in self._regrouped(*pair)]
        uses = uses_with(found)
        found += self._definitions(self._calls_in(found))
        found += (each for one in uses for each in self._of_short_groups(one))
        is_reshaped_twice = not rivals and len({_owner(each) for each in uses}) > 1
        if is_reshaped_twice:
            twice = [
                theorems.collapsed_twice(one, outer) for one in uses for outer in _outer_groups(one, uses)
            ]
            found, uses = found + twice, uses_with(twice)
        elif self._clues.tilings and (chosen := self._stated_as(owned.LAST)):
            found += (
                each for last in chosen for each in self._across_tiles(last, uses, may_pad=bool(rivals))
            )
            uses = []
        yield from found
        for one, other in combinations(uses, 2):
            if (is_reshaped_twice or _owner(one) is _owner(other)) and self._are_alike(
                one.groups, other.groups
            ):
                yield from _comparisons(one, other, may_cancel=is_reshaped_twice)

    def _regrouped(self, one: Grouped, second: Grouping) -> Iterator[Theorem]:
        """The rule has a guard on how the groups that it infers differ from the true ones."""
        if one.index is not None:
            yield from theorems.regrouped_positions(one, second)
            return
        owner, total = _owner(one), self._tidy(one.product(t.AXIS))
        asked = (each for each in self._stated_as(owned.ANY) if each.args[1].args[1] is owner)
        strays = [operands_of(each)[1][0] for each in asked if mentions(each.args[2], [owner])]
        others = (other for each in self._equations for other in (total - each, total + each))
        totals = [each for each in others if each.kind is not Kind.SUM and not mentions(each, [total])]
        for stray, other in product(strays, totals):
            yield theorems.regrouped_products(
                one, second, stray, Vec(one.groups.count, partial(at_axis, other))
            )

    def _of_short_groups(self, one: Grouped) -> Iterator[Theorem]:
        yield from (theorems.of_two_axes(one, kept.at, kept.at) for kept in self._kept_by(one.groups))
        if len(members := solutions(_owner(one), t.AXIS)) == 2:
            yield theorems.of_two_axes(one, partial(at_axis, members[0]), partial(at_axis, members[1]))

    def _across_tiles(self, last: Term, uses: Sequence[Grouped], may_pad: bool) -> list[Theorem]:
        """The rule picks an axis in each group, and may tile it."""
        groups, (holds,) = operands_of(last)
        axis_of: Callable[[Term], Term] = partial(groups.last_of, holds=holds)
        # With padding, sizes that are made from that axis are what a guard leaves of the group.
        picked = [
            each
            for each in uses
            if _owner(each) is last.args[1].args[1]
            and not (may_pad and last in _calls([each.sizes.at(t.AXIS)]))
        ]
        plain = [each for each in picked if each.sizes.at(t.AXIS).args == (t.AXIS,)]
        tilings = [each for each in self._clues.tilings if self._prover.are_equal(each.length, groups.count)]
        found = [
            theorem
            for one, other, tiles in product(plain, picked, tilings)
            if other not in plain
            for theorem in theorems.tiled(one, other, axis_of, tiles.at, may_pad)
        ]
        return found


def _comparisons(one: Grouped, other: Grouped, may_cancel: bool) -> Iterator[Theorem]:
    if one.index is not None:
        yield from theorems.same_position(one, other)
        return
    yield theorems.same_product(one, other)
    if may_cancel and one.sizes.at(t.AXIS) is not other.sizes.at(t.AXIS):
        yield theorems.cancelled(one, other)


def _outer_groups(one: Grouped, uses: Sequence[Grouped]) -> list[OwnedGrouping]:
    count = one.groups.count
    others = {_owner(each): each.groups for each in uses if one.index is None and each.groups.rank is count}
    return [whole(count), *others.values()]


def _owner(one: Grouped) -> Term:
    return one.owner(t.AXIS)


def _calls(formulas: Iterable[Term]) -> list[Term]:
    """What the named calls in tidied formulas stand for, inner ones first."""
    meant = (each.data.definition for each in postorder(formulas) if each.kind is Kind.CALL)
    direct = dict.fromkeys(each for each in meant if isinstance(each, Term))
    return list(dict.fromkeys([*_calls(direct), *direct])) if direct else []
