"""Removes divisions, each only once its side condition has been proved."""

from __future__ import annotations

from collections.abc import Callable

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.polynomials import divide, factor_pairs
from shapecheck.symbolic.rewriting import rewrite, substitute
from shapecheck.symbolic.terms import Term


class Simplifier:
    """Keeps a term's value wherever the facts behind `holds` are true."""

    def __init__(self, holds: Callable[[Term], bool]) -> None:
        self._holds = holds
        self._done: dict[Term, Term] = {}

    def __call__(self, term: Term) -> Term:
        return rewrite(term, self._step, self._done) if term.nonlinear else term

    def _step(self, term: Term) -> Term:
        return self.quotient(*map(self._decided, term.args)) if term.kind is Kind.DIV else term

    def _decided(self, polynomial: Term) -> Term:
        """Opens the choices that the facts settle, since they hide multiples of the divisor."""
        settled = {}
        for _, monomial in t.monomials(polynomial)[0]:
            for atom in t.factors(monomial):
                if atom.kind is Kind.ITE:
                    cases = [(atom.args[0], atom.args[1]), (~atom.args[0], atom.args[2])]
                elif atom.kind is Kind.MIN:
                    left, right = atom.args
                    cases = [(left <= right, left), (right <= left, right)]
                else:
                    continue
                for condition, value in cases:
                    if self._holds(condition):
                        settled[atom] = self._decided(value)
                        break
        return substitute(polynomial, settled) if settled else polynomial

    def quotient(self, dividend: Term, divisor: Term) -> Term:
        if not self._holds(divisor > 0):
            if not self._holds(~t.eq(divisor, 0)):
                return dividend // divisor
            whole, rest = divide(dividend, divisor)
            return whole + rest // divisor
        exact = self._without_division(dividend, divisor)
        if exact is not None:
            return exact
        whole, rest = divide(dividend, divisor)
        for first, second in factor_pairs(divisor):
            # A rest can lie between 0 and the first factor only if that is positive.
            if (partly := self._without_division(rest, first)) is not None:
                return whole + self.quotient(partly, second)
        return whole + self._merged(rest, divisor)

    def _without_division(self, dividend: Term, divisor: Term) -> Term | None:
        """`(q * t + r) div t` is `q` where `0 <= r < t`. A ceiling brings `r` in one `t` too low."""
        whole, rest = divide(dividend, divisor)
        for carry in (0, -1):
            if self._holds(t.within(rest - divisor * carry, divisor)):
                return whole + carry
        return None

    def _merged(self, dividend: Term, divisor: Term) -> Term:
        """`(x div a + y) div b` is `(x + y * a) div (a * b)` for positive `a` and `b`."""
        # With any other weight, a division would be left behind.
        for inner in (part for weight, part in t.monomials(dividend)[0] if weight == 1):
            if inner.kind is Kind.DIV and self._holds(inner.args[1] > 0):
                numerator, scale = inner.args
                return (numerator + (dividend - inner) * scale) // (scale * divisor)
        return dividend // divisor
