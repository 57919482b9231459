"""Takes an element apart into the terms that one associative, commutative function combines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import permutations

from msgspec import Struct, structs

from shapecheck.core.sums.parts import Part, either, followed_by, guard_of
from shapecheck.core.sums.settling import follows
from shapecheck.smt.elements import refines
from shapecheck.smt.prover import Facts
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Folded, has_folds, is_fold
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.rewriting import conjuncts, mentions
from shapecheck.symbolic.tensors import if_specified
from shapecheck.symbolic.terms import Term

_UNROUNDED_PRODUCT = Function("unrounded product", commutative=True)

_InOrder = tuple[tuple[Part, tuple[Term, ...]], ...]
"""Parts alone are equal whatever their order."""


class Summands(Struct, frozen=True):
    """Their sum is unspecified if any of them is."""

    parts: list[Part]
    origins: tuple[str, ...] = ()
    """Of the folds that were opened."""
    is_regrouped: bool = False
    """The element does not add them one at a time to a running total."""
    reduces: Term = t.FALSE
    """Where some of them come from a fold. Elsewhere the element is plain arithmetic."""
    inits: frozenset[_InOrder] = frozenset()
    """Those of the folds that it starts with, in one branch or another."""

    @property
    def in_order(self) -> _InOrder:
        return tuple((part, part.order) for part in self.parts)

    @property
    def is_single(self) -> bool:
        return len(self.parts) == 1 and not self.parts[0].counters

    @property
    def single_terms(self) -> list[Term]:
        """Those of the parts with no counter, each under its condition."""
        return [t.ite(part.domain, part.terms[0], t.ZERO) for part in self.parts if not part.counters]


def _joined(parts: list[Part], one: Summands, other: Summands) -> Summands:
    origins = tuple(dict.fromkeys([*one.origins, *other.origins]))
    is_regrouped = one.is_regrouped or other.is_regrouped
    return Summands(parts, origins, is_regrouped, one.reduces | other.reduces, one.inits)


def combiners_of(element: Term) -> list[Function]:
    """The associative functions that are applied last in making the element, in one branch or another."""
    found: dict[Function, None] = {}
    pending, seen = [element], set()
    while pending:
        term = pending.pop()
        if term in seen:
            continue
        seen.add(term)
        if term.kind is Kind.ITE:
            pending += term.args[1:]
        elif is_fold(term):
            call = Folded.of(term)
            pending.append(call.definition.fold.steps[call.number])
        elif term.kind is Kind.CALL:
            found[term.data.fuses[0] if term.data.fuses else term.data] = None
    return [function for function in found if function.monoid]


def guarded(value: Term) -> Term:
    """The element whose value a call is. The bare call means nothing where that is unspecified."""
    if is_fold(value):
        call = Folded.of(value)
        return call.results[call.number]
    is_sum = value.kind is Kind.CALL and (value.data.monoid or value.data.fuses)
    return if_specified(value.args, value) if is_sum else value


class Flattener:
    """In before, an element is refined by the sum of its summands. In after, it refines that sum."""

    def __init__(self, combiner: Function, facts: Facts, new_name: Callable[[], str], in_after: bool) -> None:
        self._combiner = combiner
        self._facts = facts
        self._new_name = new_name
        self._in_after = in_after
        self._running_totals: list[Term] = []
        self._done: dict[Term, Summands] = {}

    def __call__(self, element: Term) -> Summands:
        if element not in self._done:
            found = self._taken_apart(element) if self._combiner in combiners_of(element) else None
            self._done[element] = found or Summands([Part((element,))])
        return self._done[element]

    def _taken_apart(self, element: Term) -> Summands | None:
        guard, value = guard_of(element)
        if value.kind is Kind.ITE:
            needed = t.specified(value)
            found = self._choice(value) if value is element else self(value)
        else:
            needed = t.specified(guarded(value))
            found = self._call(value) if self._unexplained(needed, guard) is t.TRUE else None
        if found is None or value is element or not self._in_after:
            return found
        # A promise such as `nsw` is one more way to be unspecified, which after may not lose.
        promise = self._unexplained(guard, needed)
        broken = Part((t.UNSPECIFIED,), domain=~promise)
        return (
            found if promise is t.TRUE else structs.replace(found, parts=followed_by(found.parts, [broken]))
        )

    def _unexplained(self, claim: Term, given: Term) -> Term:
        known = set(conjuncts([given]))
        rest = t.all_of(part for part in conjuncts([claim]) if part not in known)
        return t.TRUE if self._facts.quickly_prove(t.implies(given, rest)) else rest

    def _choice(self, choice: Term) -> Summands | None:
        condition = choice.args[0]
        if has_folds([condition]):  # not mutated: sums in a domain would only go unmatched
            return None
        # A guard is left out where it is the condition of the branch itself.
        then, otherwise = (
            self(guarded(branch) if t.specified(guarded(branch)) is taken else branch)
            for branch, taken in zip(choice.args[1:], (condition, ~condition))
        )
        found = _joined(either(condition, then.parts, otherwise.parts), then, otherwise)
        # A branch that gives the init of the other, as where a loop is skipped, is the same reduction.
        is_same = otherwise.in_order in then.inits or then.in_order in otherwise.inits
        return structs.replace(
            found,
            reduces=found.reduces if is_same else t.ite(condition, then.reduces, otherwise.reduces),
            inits=then.inits | otherwise.inits,
        )

    def _call(self, call: Term) -> Summands | None:
        if is_fold(call):
            return self._fold(Folded.of(call))
        if call.data.fuses:
            total, factors = self(call.args[2]), call.args[:2]
            product = if_specified(factors, t.call(call.data.fuses[1], *factors))
            fused = Part((product,), unrounded=if_specified(factors, t.call(_UNROUNDED_PRODUCT, *factors)))
            return structs.replace(total, parts=followed_by(total.parts, [fused]))
        total, added = map(self, sorted(call.args, key=self._is_like_a_total, reverse=True))
        if total.is_single and added.is_single:
            # The function commutes, so neither of the first two terms comes before the other.
            return _joined([*total.parts, *added.parts], total, added)
        found = _joined(followed_by(total.parts, added.parts), total, added)
        return found if added.is_single else structs.replace(found, is_regrouped=True)

    def _is_like_a_total(self, operand: Term) -> tuple[bool, bool]:
        holds_total = mentions(operand, self._running_totals[-1:])  # not mutated: either order is right
        return holds_total, not self(operand).is_single

    def _fold(self, call: Folded) -> Summands | None:
        """A fold is a sum if its step adds to the accumulator terms that do not depend on it."""
        fold = call.opened(self._new_name())
        accumulator = fold.accumulators[call.number]
        self._running_totals.append(accumulator.variables[1])
        step = self(fold.steps[call.number])
        self._running_totals.pop()
        held = [variable for each in fold.accumulators for variable in each.variables]
        kept = [part for part in step.parts if mentions([part.domain, *part.terms], held)]
        if not self._is_once(accumulator.element, kept, fold.domain):
            return None
        init = self(call.inits[call.number])
        added = [part for part in step.parts if part not in kept]
        is_first = all(part.order == (t.ZERO,) for part in kept)
        return Summands(
            followed_by(init.parts, added, fold),
            tuple(dict.fromkeys([fold.origin, *init.origins, *step.origins])),
            init.is_regrouped or step.is_regrouped or not is_first,
            reduces=t.TRUE,
            inits=init.inits | {init.in_order},
        )

    def _is_once(self, total: Term, parts: Sequence[Part], where: Term) -> bool:
        """That the parts come to just `total`: one of them counts, and its term is that."""
        if any(part.counters for part in parts):  # not mutated: the count below would fail too
            return False
        count = t.total(t.ite(part.domain, t.ONE, t.ZERO) for part in parts)
        same = (
            t.implies(part.domain, refines(*pair))
            for part in parts
            for pair in permutations((total, *part.terms))
        )
        return follows(self._facts, t.implies(where, t.all_of([t.eq(count, 1), *same])))
