"""Division and factoring of index expressions, by sympy unless the divisor is one monomial.

Each atom is one indeterminate.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term


@lru_cache(maxsize=64)
def _integer_ring(indeterminates: int) -> Any:
    # Importing sympy costs more than most checks do, and few divisors need it.
    from sympy.polys.domains import ZZ
    from sympy.polys.rings import PolyRing

    return PolyRing([f"x{position}" for position in range(indeterminates)], ZZ)


class _Ring:
    def __init__(self, *terms: Term) -> None:
        monomials = [monomial for term in terms for _, monomial in t.monomials(term)[0]]
        self.atoms = list(dict.fromkeys(atom for monomial in monomials for atom in t.factors(monomial)))
        self.ring = _integer_ring(len(self.atoms))

    def polynomial(self, term: Term) -> Any:
        parts, constant = t.monomials(term)
        weights = {tuple(map(t.factors(part).count, self.atoms)): weight for weight, part in parts}
        return self.ring.from_dict(weights) + constant

    def term(self, polynomial: Any) -> Term:
        return t.linear(
            (
                int(weight),
                t.monomial_of(atom for atom, power in zip(self.atoms, powers) for _ in range(power)),
            )
            for powers, weight in polynomial.items()
        )


def _as_monomial(term: Term) -> tuple[int, tuple[Term, ...]] | None:
    """Its coefficient and its atoms."""
    found, constant = t.monomials(term)
    parts = [(weight, t.factors(part)) for weight, part in found] + [(constant, ())] * bool(constant)
    # not mutated: any quotient will do, since the rest is worked out from it
    return parts[0] if len(parts) == 1 else None


def _without(atoms: Sequence[Term], removed: Sequence[Term]) -> Term | None:
    left = Counter(atoms)
    left.subtract(removed)
    return t.monomial_of(left.elements()) if min(left.values()) >= 0 else None


@lru_cache(maxsize=8192)
def divide(dividend: Term, divisor: Term) -> tuple[Term, Term]:
    """`q` and `r` with `dividend = q * divisor + r`. Nothing is implied about the size of `r`."""
    if single := _as_monomial(divisor):
        scale, atoms = single
        found = [
            (w, _without(t.factors(part), atoms)) for w, part in t.monomials(dividend)[0] if w % scale == 0
        ]
        quotient = t.linear((weight // scale, rest) for weight, rest in found if rest is not None)
    else:
        ring = _Ring(divisor, dividend)
        quotient = ring.term(ring.polynomial(dividend).div(ring.polynomial(divisor))[0])
    return quotient, dividend - quotient * divisor


@lru_cache(maxsize=8192)
def factor_pairs(term: Term) -> tuple[tuple[Term, Term], ...]:
    """Ways to write `term` as a product of two, by its content and by each irreducible factor."""
    if term.number is not None:
        return ()
    if single := _as_monomial(term):
        candidates = [t.integer(abs(single[0])), *dict.fromkeys(single[1])]
    else:
        ring = _Ring(term)
        content, irreducible = ring.polynomial(term).factor_list()
        candidates = [t.integer(abs(int(content))), *(ring.term(factor) for factor, _ in irreducible)]
    pairs = [(factor, _exact_quotient(term, factor)) for factor in candidates]
    return tuple(pair for pair in pairs if t.ONE not in pair and pair[0] * pair[1] is term)


def _exact_quotient(term: Term, factor: Term) -> Term:
    return term // factor if factor.number is not None else divide(term, factor)[0]
