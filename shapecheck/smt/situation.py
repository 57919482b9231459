"""Reads a model of the skeleton: which claims hold there, and which would be worth proving."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Flag, auto
from itertools import product

from shapecheck.smt.abstraction import Names
from shapecheck.smt.axes import AxisFacts
from shapecheck.smt.instantiation import Universal
from shapecheck.smt.model import Model
from shapecheck.symbolic.groups.grouped import Theorem
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import conjuncts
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
    axes: AxisFacts
    held: Sequence[Universal]
    failed: Mapping[Universal, Role]
    literals: Sequence[Term]
    """All that a lemma may rest on."""

    def near(self, target: Universal) -> Situation:
        """Without the claims on groupings of which the target does not speak."""
        far = {each.selector for each in self.held if not each.groupings <= target.groupings}
        held = [each for each in self.held if each.selector not in far]
        return replace(self, held=held, literals=[each for each in self.literals if each not in far])


class Claims:
    """All that may matter to one goal."""

    def __init__(
        self,
        names: Names,
        denial: Term,
        premises: Collection[Term],
        theorems: Collection[Theorem],
        axes: AxisFacts,
    ) -> None:
        self._denial, self._premises, self._theorems = denial, premises, theorems
        of_theorems = [part for each in theorems for part in (*each.hypotheses, each.conclusion)]
        self.roles: dict[Universal, Role] = {}
        for role, formulas in ((Role.GOAL, [denial]), (Role.OTHER, premises), (Role.HYPOTHESIS, of_theorems)):
            for each in names.universals_in(formulas):
                self.roles.setdefault(each, role)
        self._names, self._axes = names, axes
        self._nested = names.universals_in(each.body for each in self.roles)
        read = (axis for each in self.roles for _, axis in each.reads)
        self.named_axes = list(filter(axes.frame.counts.__contains__, dict.fromkeys(read)))
        """Those that are singled out, as a concat's is. A claim may fail there and at no other axis."""

    def situation(self, model: Model) -> Situation:
        def holds(formula: Term) -> bool:
            return formula in self._premises or model.holds(formula)

        held = [each for each in self.roles if holds(each.selector)]
        failed = {each: role for each, role in self.roles.items() if not holds(each.selector)}
        concluded = dict.fromkeys(each.conclusion for each in self._theorems if holds(each.conclusion))
        said = [each.selector for each in held]
        said += (~each.selector for each in failed if each in self._nested)
        said += filter(model.holds, (each.at(axis) for each, axis in product(failed, self.named_axes)))
        chosen = self._chosen([*self._premises, self._denial], model)
        literals = list(dict.fromkeys([*said, *chosen, *concluded]))
        return Situation(self._axes, held, self._worth_proving(failed, concluded), literals)

    def _chosen(self, formulas: Iterable[Term], model: Model) -> Iterator[Term]:
        """Of alternatives between claims, one that holds. A lemma on that serves whatever the others are."""
        for formula in conjuncts(formulas):
            # not mutated: a lemma states the literals that it rests on, so any choice is sound
            options = _alternatives(formula) if self._names.named_in(formula) else ()
            choice = next(filter(model.holds, options), None)
            yield from [formula] if choice is None else self._chosen([choice], model)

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


def _alternatives(formula: Term) -> Sequence[Term]:
    if formula.kind is Kind.NOT and formula.args[0].kind is Kind.AND:
        return [~each for each in formula.args[0].args]
    return formula.args if formula.kind is Kind.OR else ()
