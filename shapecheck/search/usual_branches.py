"""Guesses which of its choices lowered index arithmetic always takes.

`--lower-affine` turns one `ceildiv` into two selects around a signed division. Left as they are,
these hide the tile counts that loop summaries and the simplifier look for.
"""

from __future__ import annotations

from shapecheck.core.scope import Scope
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import rewrite, substitute, subterms
from shapecheck.symbolic.terms import Term

_MAX_SUBTERMS = 120
_USUAL_SIZE = 100
_USUAL_COUNTER = 1


def usual_branch(scope: Scope, value: Term) -> Term:
    """The branch that usual inputs take."""
    parts = subterms([value])
    if len(parts) > _MAX_SUBTERMS:
        return value
    usual = {
        part: t.integer(_USUAL_SIZE)
        for part in parts
        if part.kind is Kind.VARIABLE and not part.boolean and part is not t.UNSPECIFIED
    }
    usual |= {counter.variable: t.integer(_USUAL_COUNTER) for counter in scope.counters}

    def branch(term: Term) -> Term:
        taken = substitute(term.args[0], usual) if term.kind is Kind.ITE else None
        return term.args[1] if taken is t.TRUE else term.args[2] if taken is t.FALSE else term

    return rewrite(value, branch)
