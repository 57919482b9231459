"""The values of terms in a model that Z3 has found."""

from __future__ import annotations

from typing import Any

from shapecheck.smt.library import z3
from shapecheck.smt.translation import Translator
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import rewrite
from shapecheck.symbolic.terms import Term


class Model:
    """Z3 gives the variables and calls. Arithmetic is then done here, exactly."""

    def __init__(self, model: Any, translate: Translator) -> None:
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
            self._solved[term] = int(z3.Z3_get_numeral_string(*self._evaluated(term)))
        return self._solved[term]

    def _evaluated(self, term: Term) -> tuple[Any, Any]:
        """The context and the value, which Z3 keeps only until it makes another term."""
        context, value = self._model.ctx.ref(), z3.Ast(0)
        z3.Z3_model_eval(context, self._model.model, self._translate(term), True, value)
        return context, value

    def _step(self, term: Term) -> Term:
        if term.kind not in (Kind.VARIABLE, Kind.CALL):
            return term
        if term.boolean:
            constant = t.truth(z3.Z3_get_bool_value(*self._evaluated(term)) == z3.Z3_L_TRUE)
        else:
            constant = t.integer(self.as_solved(term))
        if term.kind is Kind.CALL:
            self.reads[term] = constant
        return constant
