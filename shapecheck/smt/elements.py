"""Proves that one element refines another."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck.smt.prover import Facts
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import subterms
from shapecheck.symbolic.terms import Term

_MAX_CHOICES_TO_SPLIT = 12
_MAX_CASES = 400


def refines(before: Term, after: Term) -> Term:
    """`after` is `before`, unless that is unspecified."""
    if before is after:
        return t.TRUE
    return t.implies(t.specified(before), t.specified(after) & t.eq(before, after))


def prove_refinement(
    facts: Facts, before: Term, after: Term, *, recurring: bool = False, is_flat: bool = False
) -> bool:
    """Splitting into cases pays for nonlinear indices, and where the same cases are `recurring`.

    It seldom does for a result that `is_flat`, with no axes to take apart.
    """
    if before is after:
        return True
    if is_flat and facts.prover.simplify:
        if facts.quickly_prove(refines(before, after)):
            return True
        # not mutated: it only saves time
        if facts.plainly_fails(refines(before, after)):
            return False
    if facts.prover.simplify and (recurring or before.nonlinear or after.nonlinear):
        choices = sum(term.kind is Kind.ITE for term in subterms([before, after]))
        if (recurring or choices <= _MAX_CHOICES_TO_SPLIT) and _Cases().agree(facts, before, after):
            return True
    return facts.prove(refines(before, after))


class _Cases:
    """Follows the choices of both elements down to reads, whose indices are compared axis by axis."""

    def __init__(self) -> None:
        self._cases_left = _MAX_CASES

    def agree(self, facts: Facts, before: Term, after: Term, whole: bool = True) -> bool:
        """Only a `whole` element may be refined. An operand of a call must be equal."""
        if before is after or (whole and before is t.UNSPECIFIED):
            return True
        self._cases_left -= 1
        if self._cases_left < 0:
            return False
        if before.kind is Kind.ITE:
            return all(self.agree(case, value, after, whole) for case, value in _branches(facts, before))
        if after.kind is Kind.ITE:
            return all(self.agree(case, before, value, whole) for case, value in _branches(facts, after))
        if after is t.UNSPECIFIED:
            return False
        if before.kind is after.kind is Kind.CALL and before.data == after.data:
            orders = [after.args, after.args[::-1]] if before.data.commutative else [after.args]
            if any(self._same_arguments(facts, before.args, order) for order in orders):
                return True
        return facts.quickly_prove(facts.simplified(t.eq(before, after)))

    def _same_arguments(self, facts: Facts, before: tuple[Term, ...], after: tuple[Term, ...]) -> bool:
        return all(
            self.agree(facts, left, right, whole=False)
            if Kind.CALL in (left.kind, right.kind)
            else facts.prove(facts.simplified(t.eq(left, right)))
            for left, right in zip(before, after)
        )


def _branches(facts: Facts, choice: Term) -> Iterator[tuple[Facts, Term]]:
    """The branches that may be taken, each with what is known there. A condition fails on some one axis."""
    condition, then, otherwise = choice.args
    parts = facts.independent_parts(facts.simplified(condition))
    open_parts = [part for part in parts if not facts.quickly_prove(part)]
    if any(facts.quickly_prove(~part) for part in open_parts):
        yield facts, otherwise
        return
    yield facts.assume(*open_parts) if open_parts else facts, then
    for part in open_parts:
        yield facts.assume(~part), otherwise
