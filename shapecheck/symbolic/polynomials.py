"""Division and factoring of index expressions, by sympy. Each atom is one indeterminate."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term


@lru_cache(maxsize=64)
def _integer_ring(indeterminates: int) -> Any:
    # Importing sympy costs more than most checks do, and only symbolic divisors need it.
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


@lru_cache(maxsize=8192)
def divide(dividend: Term, divisor: Term) -> tuple[Term, Term]:
    """`q` and `r` with `dividend = q * divisor + r`. Nothing is implied about the size of `r`."""
    if divisor.number is not None:
        parts, _ = t.monomials(dividend)
        quotient = t.linear((w // divisor.data, part) for w, part in parts if w % divisor.data == 0)
    else:
        ring = _Ring(divisor, dividend)
        quotient = ring.term(ring.polynomial(dividend).div(ring.polynomial(divisor))[0])
    return quotient, dividend - quotient * divisor


@lru_cache(maxsize=8192)
def factor_pairs(term: Term) -> tuple[tuple[Term, Term], ...]:
    """Ways to write `term` as a product of two, by its content and by each irreducible factor."""
    if term.number is not None:
        return ()
    ring = _Ring(term)
    polynomial = ring.polynomial(term)
    content, irreducible = polynomial.factor_list()
    candidates = [ring.ring(abs(content)), *(factor for factor, _ in irreducible)]
    pairs = [(ring.term(factor), ring.term(polynomial.exquo(factor))) for factor in candidates]
    return tuple(pair for pair in pairs if t.ONE not in pair and pair[0] * pair[1] is term)
