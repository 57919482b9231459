"""Turns terms into sympy expressions, in the form in which a person would write them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import sympy

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind, postorder
from shapecheck.symbolic.terms import Term


class Expressions:
    def __init__(self, names: Mapping[object, str], is_positive: Callable[[Term], bool]) -> None:
        """`names` has those of variables and functions, where their own would not do."""
        self._names, self._is_positive = names, is_positive
        self._done: dict[Term, Any] = {}

    def __call__(self, term: Term) -> Any:
        for node in postorder([term], self._done.__contains__):
            self._done[node] = self._convert(node, [self._done[arg] for arg in node.args])
        return self._done[term]

    def _convert(self, term: Term, args: list[Any]) -> Any:
        match term.kind:
            case Kind.NUMBER | Kind.TRUTH:
                return sympy.sympify(term.data)
            case Kind.VARIABLE | Kind.CALL:
                return self._unknown(term, args)
            case Kind.SUM:
                return self._shortest(term)
            case Kind.DIV:
                return min([sympy.floor(args[0] / args[1]), *self._as_ceiling(term)], key=_length)
            case Kind.ITE:
                return sympy.Piecewise((args[1], args[0]), (args[2], True))
            case Kind.NONNEGATIVE:
                return _at_least_zero(args[0])
            case Kind.NOT:
                return sympy.to_nnf(sympy.Not(*args), simplify=False)
            case Kind.ZERO:
                return _oriented(sympy.Eq, sympy.Eq, *_sides(args[0]))
        simple = {Kind.MIN: sympy.Min, Kind.AND: sympy.And, Kind.OR: sympy.Or}
        return simple.get(term.kind, sympy.Mul)(*args)

    def _unknown(self, term: Term, args: list[Any]) -> Any:
        own = term.data if term.kind is Kind.VARIABLE else term.data.name
        name = self._names.get(term.data, own)
        value = sympy.Function(name)(*args) if args else sympy.Symbol(name)
        return sympy.Eq(value, 1) if term.boolean else value

    def _as_ceiling(self, quotient: Term) -> list[Any]:
        dividend, divisor = quotient.args
        if not self._is_positive(divisor):
            return []
        over = self._done[divisor]
        shifted = (self._done[dividend] + 1 - over, 0), (self._done[dividend] + 1, 1)
        return [sympy.ceiling(top / over) - less for top, less in shifted]

    def _spellings(self, atom: Term) -> Iterator[Any]:
        args = [self._done[arg] for arg in atom.args]
        if atom.kind is Kind.DIV:
            yield from (sympy.floor(args[0] / args[1]), *self._as_ceiling(atom))
            yield (args[0] - sympy.Mod(*args)) / args[1]
        elif atom.kind is Kind.MIN:
            yield -sympy.Max(-args[0], -args[1])

    def _shortest(self, total: Term) -> Any:
        """A remainder, a ceiling or a maximum shows only in the sum around its quotient or minimum."""
        parts, constant = t.monomials(total)
        products = [(weight, t.factors(monomial)) for weight, monomial in parts]
        chosen = {atom: self._done[atom] for _, atoms in products for atom in atoms}

        def written(spelled: Mapping[Term, Any]) -> Any:
            terms = (weight * sympy.Mul(*(spelled[atom] for atom in atoms)) for weight, atoms in products)
            return sympy.Add(constant, *(sympy.expand_mul(each, deep=False) for each in terms))

        for atom in list(chosen):
            options = [chosen | {atom: each} for each in self._spellings(atom)]
            chosen = min([chosen, *options], key=lambda option: _length(written(option)))
        return written(chosen)


def _length(expression: Any) -> int:
    return len(str(expression))


def _sides(difference: Any) -> tuple[Any, Any]:
    taken = sympy.Add(*(each for each in sympy.Add.make_args(difference) if each.could_extract_minus_sign()))
    return difference - taken, -taken


def _oriented(relation: Any, mirrored: Any, left: Any, right: Any) -> Any:
    """With a number on the right."""
    return mirrored(right, left) if left.is_number else relation(left, right)


def _at_least_zero(difference: Any) -> Any:
    is_strict = difference.as_coeff_Add()[0] == -1
    if is_strict:
        return _oriented(sympy.Gt, sympy.Lt, *_sides(difference + 1))
    return _oriented(sympy.Ge, sympy.Le, *_sides(difference))
