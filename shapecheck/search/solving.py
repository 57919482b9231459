"""Solves index equations for counters, as if they were digits: `k = 4 * outer + inner` gives both."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import mentions, split_by, substitute, variables_in
from shapecheck.symbolic.terms import Term

_USUAL_SIZE = 100


def solve(groups: Sequence[Sequence[Term]], counters: Sequence[Term]) -> dict[Term, Term]:
    """A guess at some of the counters, from terms that are 0. Earlier groups are trusted more."""
    system = _System(counters)
    for group in groups:
        system.add(group)
        while system.solve_one() or system.eliminate_one():
            pass
        if len(system.solved) == len(counters):
            break
    while system.solve_one() or system.eliminate_one() or system.split_one():
        pass
    return system.solved


class _System:
    """A quotient or another function of the counters is an unknown of its own."""

    def __init__(self, counters: Sequence[Term]) -> None:
        self._counters = list(counters)
        self._stand_ins: dict[Term, Term] = {}
        self._equations: list[Term] = []
        self._values: dict[Term, Term] = {}

    @property
    def solved(self) -> dict[Term, Term]:
        return {counter: self._values[counter] for counter in self._counters if counter in self._values}

    def add(self, equations: Sequence[Term]) -> None:
        for equation in equations:
            for _, monomial in t.monomials(equation)[0]:
                for atom in t.factors(monomial):
                    if atom.kind is not Kind.VARIABLE and mentions(atom, self._counters):
                        self._stand_ins.setdefault(atom, t.variable(f"stand-in {len(self._stand_ins)}"))
            self._equations.append(substitute(substitute(equation, self._stand_ins), self._values))

    def _scales(self, equation: Term) -> dict[Term, Term]:
        """The coefficient of each unknown, or nothing if the equation is not linear in them."""
        unknowns = [*self._counters, *self._stand_ins.values()]
        scales = {each: scale for each in unknowns if (scale := split_by(equation, each)[0]) is not t.ZERO}
        return {} if mentions(scales.values(), unknowns) else scales

    def _put(self, values: dict[Term, Term], equation: Term) -> None:
        self._equations = [substitute(each, values) for each in self._equations if each is not equation]

    def _learn(self, values: dict[Term, Term], equation: Term) -> None:
        self._values.update(values)
        self._put(values, equation)

    def solve_one(self) -> bool:
        for equation in self._equations:
            if len(scales := self._scales(equation)) == 1:
                self._learn(_digits(equation, scales), equation)
                return True
        return False

    def eliminate_one(self) -> bool:
        for equation in self._equations:
            for unknown, scale in self._scales(equation).items():
                others = [each for each in self._equations if each is not equation]
                if unknown not in self._counters and scale.number in (1, -1) and mentions(others, [unknown]):
                    self._put({unknown: unknown - equation * scale}, equation)
                    return True
        return False

    def split_one(self) -> bool:
        candidates = [
            (equation, scales) for equation in self._equations if (scales := self._scales(equation))
        ]
        if candidates:
            equation, scales = min(candidates, key=lambda each: len(each[1].keys() - self._counters))
            self._learn(_digits(equation, scales), equation)
        return bool(candidates)


def _is_negative(scale: Term) -> bool:
    usual = substitute(scale, dict.fromkeys(variables_in([scale]), t.integer(_USUAL_SIZE)))
    return usual.number is not None and usual.data < 0


def _digits(equation: Term, scales: dict[Term, Term]) -> dict[Term, Term]:
    """Run-time scales cannot be compared, so with one of them the outer loop is the higher digit."""
    are_constant = all(scale.number is not None for scale in scales.values())

    def rank(unknown: Term) -> int:
        size = abs(scales[unknown].number or 0)
        return -size if are_constant else size == 1

    ordered = sorted(scales, key=rank)
    sign = -1 if _is_negative(scales[ordered[-1]]) else 1
    rest = (t.total(scale * unknown for unknown, scale in scales.items()) - equation) * sign
    values = {}
    for unknown in ordered:
        scale = scales[unknown] * sign
        values[unknown] = -(rest // -scale) if _is_negative(scale) else rest // scale
        rest -= values[unknown] * scale
    return values
