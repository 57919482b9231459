"""Eliminates the variables that equations define, so that equal sizes become one term."""

from __future__ import annotations

from collections.abc import Iterable

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import conjuncts, mentions, rewrite, subterms
from shapecheck.symbolic.terms import Term


class Substitution:
    """Keeps the value of every term wherever the given facts hold."""

    def __init__(self, facts: Iterable[Term]) -> None:
        self._values: dict[Term, Term] = {}
        self._depended_on: set[Term] = set()
        self._done: dict[Term, Term] = {}
        for fact in conjuncts(facts):
            if fact.kind in (Kind.ZERO, Kind.VARIABLE, Kind.NOT):
                self._learn(self(fact))

    def __call__(self, term: Term) -> Term:
        return rewrite(term, self._step, self._done) if self._values else term

    def _step(self, term: Term) -> Term:
        return self(self._values[term]) if term in self._values else term

    def _learn(self, fact: Term) -> None:
        if fact.kind is Kind.VARIABLE:
            self._bind(fact, t.TRUE)
        elif fact.kind is Kind.NOT and fact.args[0].kind is Kind.VARIABLE:
            self._bind(fact.args[0], t.FALSE)
        elif fact.kind is Kind.ZERO:
            difference = fact.args[0]
            parts = [
                (weight, part)
                for weight, part in t.monomials(difference)[0]
                if abs(weight) == 1 and part.kind is Kind.VARIABLE and part is not t.UNSPECIFIED
            ]
            # Binding a variable that no value mentions yet keeps chains of bindings short.
            for weight, part in sorted(parts, key=lambda found: found[1] in self._depended_on):
                value = part - difference * weight
                if value.specified is None and not mentions(value, [part]):
                    self._bind(part, value)
                    return
                if self._learn_multiple(part, value):
                    return

    def _learn_multiple(self, variable: Term, value: Term) -> bool:
        """From `x = (x div d) * d`, names the quotient, so that `x` becomes a product."""
        for quotient in t.factors(value):
            if quotient.kind is Kind.DIV and quotient.args[0] is variable:
                divisor = quotient.args[1]
                if value is quotient * divisor and not mentions(divisor, [variable]):
                    named = t.variable(f"{variable.data} divided")
                    self._bind(variable, named * divisor)
                    self._bind(named * divisor // divisor, named)
                    return True
        return False

    def _bind(self, variable: Term, value: Term) -> None:
        self._values[variable] = value
        self._depended_on.update(subterms([value]))
        self._done = {}
