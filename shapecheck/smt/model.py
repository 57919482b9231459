"""The values of terms in a model that Z3 has found."""

from __future__ import annotations

from shapecheck.smt.backend import Values
from shapecheck.smt.translation import Translator
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import rewrite
from shapecheck.symbolic.terms import Term


class Model:
    """Z3 gives the variables and calls. Arithmetic is then done here, exactly."""

    def __init__(self, model: Values, translate: Translator) -> None:
        self._model = model
        self._translate = translate
        self._solved: dict[Term, int] = {}
        self._done: dict[Term, Term] = {}
        self.reads: dict[Term, Term] = {}
        """Each call that has been evaluated, with constant arguments, and its value."""

    def constant(self, term: Term) -> Term:
        return rewrite(term, self._step, self._done)

    def number(self, term: Term) -> int:
        return int(self.constant(term).data)

    def holds(self, term: Term) -> bool:
        return self.constant(term) is t.TRUE

    def as_solved(self, term: Term) -> int:
        """Z3's own value of an integer, which may be wrong where a product was left uninterpreted."""
        if term not in self._solved:
            self._solved[term] = self._model.number(self._translate(term))
        return self._solved[term]

    def _step(self, term: Term) -> Term:
        if term.kind not in (Kind.VARIABLE, Kind.CALL):
            return term
        if term.boolean:
            constant = t.truth(self._model.holds(self._translate(term)))
        else:
            constant = t.integer(self.as_solved(term))
        if term.kind is Kind.CALL:
            self.reads[term] = constant
        return constant
