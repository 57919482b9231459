"""Lemmas on how the multiples of each factor are ordered. Each is true of all integers.

With these, linear arithmetic decides what tiles and strides give rise to, and does so in predictable time:
`i < n` and `t > 0` give `i * t + t <= n * t`.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind, postorder
from shapecheck.symbolic.rewriting import split_by
from shapecheck.symbolic.terms import Term

_MAX_COFACTORS = 12
_VARIANTS = list(product((-1, 0, 1), (1, -1), (1, -1)))
"""What is added to the multiple, the sign of the factor, and the sign of the multiple."""


class Monotonicity:
    def __init__(self) -> None:
        self._cofactors: dict[Term, dict[Term, None]] = {}

    @property
    def is_empty(self) -> bool:
        return not self._cofactors

    def meet(self, subterms: Iterable[Term]) -> None:
        for polynomial in subterms:
            if polynomial.nonlinear and polynomial.kind in (Kind.SUM, Kind.PRODUCT):
                for factor, cofactor in _cofactors(polynomial):
                    if len(found := self._cofactors.setdefault(factor, {})) < _MAX_COFACTORS:
                        found[cofactor] = None

    def lemmas(self) -> list[Term]:
        return [
            _signs(_normal(left + right * weight), factor)
            for factor, found in self._cofactors.items()
            for left, weight, right in _multiples(list(found))
        ]

    def broken(self, value: Callable[[Term], int], most: int) -> list[Term]:
        """Parts of the lemmas that fail where each monomial has this value, and `most` for each factor."""
        found = (_broken(factor, list(cofactors), value) for factor, cofactors in self._cofactors.items())
        return [clause for clauses in found for clause in islice(clauses, most)]


class EarlierLemmas:
    """Those that models have broken. Where the same products come up again, they are likely to be needed."""

    def __init__(self) -> None:
        self._products: dict[Term, list[Term]] = {}

    def add(self, lemmas: Iterable[Term]) -> None:
        for lemma in lemmas:
            inside = postorder([lemma], lambda term: not term.nonlinear)
            self._products[lemma] = [each for each in inside if each.kind in (Kind.PRODUCT, Kind.DIV)]

    def about(self, terms: Container[Term]) -> list[Term]:
        """Those that bring in no other product."""
        return [lemma for lemma, products in self._products.items() if all(map(terms.__contains__, products))]


def _multiples(cofactors: Sequence[Term]) -> Iterator[tuple[Term, int, Term]]:
    """Each alone, their differences, and some of their sums, as `left + weight * right`."""
    yield from ((each, 0, each) for each in cofactors)
    yield from ((left, -1, right) for left, right in combinations(cofactors, 2))
    for left, right in combinations(cofactors, 2):
        if Kind.SUM in (left.kind, right.kind):
            yield left, 1, right


def _broken(factor: Term, cofactors: Sequence[Term], value: Callable[[Term], int]) -> Iterator[Term]:
    """In numbers, since building the lemmas takes longer than the proof that needs a few of them."""

    def total(polynomial: Term) -> int:
        parts, constant = t.monomials(polynomial)
        return sum([weight * value(part) for weight, part in parts], constant)

    scale = value(factor)
    plain = {each: total(each) for each in cofactors}
    scaled = {each: total(t.multiply(each, factor)) for each in cofactors}
    for left, weight, right in _multiples(cofactors):
        multiple, claimed = plain[left] + weight * plain[right], scaled[left] + weight * scaled[right]
        for shift, of_factor, of_multiple in _VARIANTS if claimed != multiple * scale else ():
            applies = scale * of_factor >= 0 and (multiple + shift) * of_multiple >= 0
            if applies and (claimed + shift * scale) * of_factor * of_multiple < 0:
                yield _sign(left + right * weight + shift, factor, of_factor, of_multiple)


@lru_cache(maxsize=32768)
def _cofactors(polynomial: Term) -> list[tuple[Term, Term]]:
    products = [part for _, part in t.monomials(polynomial)[0] if part.kind is Kind.PRODUCT]
    atoms = dict.fromkeys(atom for part in products for atom in part.args)
    return [(atom, _normal(split_by(polynomial, atom)[0])) for atom in atoms]


def _normal(polynomial: Term) -> Term:
    """Without its constant, and with a positive first coefficient."""
    parts = list(t.monomials(polynomial)[0])
    sign = -1 if parts and parts[0][0] < 0 else 1
    return t.linear((sign * weight, part) for weight, part in parts)


@lru_cache(maxsize=32768)
def _signs(multiple: Term, factor: Term) -> Term:
    return t.all_of(_sign(multiple + shift, factor, *signs) for shift, *signs in _VARIANTS)


@lru_cache(maxsize=32768)
def _sign(multiple: Term, factor: Term, of_factor: int, of_multiple: int) -> Term:
    """Where the two have these signs or are 0, so does their product."""
    scaled = multiple * factor * (of_factor * of_multiple)
    return t.any_of((factor * of_factor < 0, multiple * of_multiple < 0, scaled >= 0))
