"""Reads a model of the skeleton: which claims hold there, and which would be worth proving."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from itertools import product

from shapecheck.smt.abstraction import Names
from shapecheck.smt.instantiation import Universal, accesses
from shapecheck.smt.model import Model
from shapecheck.symbolic.groups.grouped import Theorem
from shapecheck.symbolic.terms import Term


class Role(Flag):
    """Why it would help to prove a claim."""

    GOAL = auto()
    HYPOTHESIS = auto()
    """Of a theorem."""
    OTHER = auto()
    CLASH = auto()
    """Of no claim: those that hold may clash at an axis that the skeleton itself names."""


@dataclass(frozen=True)
class Situation:
    held: Sequence[Universal]
    failed: Mapping[Universal, Role]
    literals: Sequence[Term]
    """All that a lemma may rest on."""
    optional: Sequence[Term] = ()
    """The literals that another model may not have."""


class Claims:
    """All that may matter to one goal."""

    def __init__(
        self,
        names: Names,
        denial: Term,
        premises: Collection[Term],
        theorems: Collection[Theorem],
        counts: Collection[Term],
    ) -> None:
        self._denial, self._premises, self._theorems = denial, premises, theorems
        of_theorems = [part for each in theorems for part in (*each.hypotheses, each.conclusion)]
        self.roles: dict[Universal, Role] = {}
        for role, formulas in ((Role.GOAL, [denial]), (Role.OTHER, premises), (Role.HYPOTHESIS, of_theorems)):
            for each in names.universals_in(formulas):
                self.roles.setdefault(each, role)
        read = accesses([each.body for each in self.roles], set())
        self.named_axes = list(dict.fromkeys(axis for _, axis in read if axis in counts))
        """Those that are singled out, as a concat's is. A claim may fail there and at no other axis."""

    def situation(self, model: Model) -> Situation:
        def holds(formula: Term) -> bool:
            return formula in self._premises or model.holds(formula)

        held = [each for each in self.roles if holds(each.selector)]
        failed = {each: role for each, role in self.roles.items() if not holds(each.selector)}
        concluded = dict.fromkeys(each.conclusion for each in self._theorems if holds(each.conclusion))
        said = [each.selector for each in held]
        said += (~each.selector for each, role in failed.items() if role is not Role.HYPOTHESIS)
        said += filter(model.holds, (each.at(axis) for each, axis in product(failed, self.named_axes)))
        literals = list(dict.fromkeys([*said, *self._premises, *concluded, self._denial]))
        optional = [each for each in literals if each not in self._premises and each not in concluded]
        return Situation(held, self._worth_proving(failed, concluded), literals, optional)

    def _worth_proving(
        self, failed: Mapping[Universal, Role], concluded: Collection[Term]
    ) -> dict[Universal, Role]:
        still_open = (each for each in self._theorems if each.conclusion not in concluded)
        wanted = {needed for each in still_open if not each.is_incidental for needed in each.hypotheses}
        return {
            each: Role.HYPOTHESIS if each.selector in wanted and role is not Role.GOAL else role
            for each, role in failed.items()
            if each.selector in wanted or role is not Role.HYPOTHESIS
        }
