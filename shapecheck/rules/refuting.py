"""Finds the smallest counterexample to a rule among structures that have no proof, and replays it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, product

from shapecheck.concrete.replay import replay
from shapecheck.core.problem import CHECKS
from shapecheck.core.proof import Unproved
from shapecheck.mlir.printer import value_names
from shapecheck.results import Counterexample, Kind
from shapecheck.rules.derivation import Derivation, Deriver
from shapecheck.rules.instantiation import instantiate
from shapecheck.rules.preferences import is_ordinary, numbers, plainest, static_flags
from shapecheck.search.faults import FaultSearch
from shapecheck.smt.solver import Model
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

MAX_SUSPECTS = 12
"""How many unproved structures of one rank compete for the smallest counterexample."""

_MAX_REPLAYS = 4


@dataclass(frozen=True)
class Suspect:
    derivation: Derivation
    unproved: Sequence[Unproved]

    @property
    def checks(self) -> list[Kind]:
        return [each.check for each in self.unproved]


@dataclass(frozen=True)
class Refutation:
    derivation: Derivation
    counterexample: Counterexample
    model: Model

    @property
    def size(self) -> int:
        return self.model.number(_size(self.derivation))


def smallest_refutation(deriver: Deriver, suspects: Sequence[Suspect], small: bool) -> Refutation | None:
    """Ordinary inputs come before empty tensors and odd strides; then the order of checks, then size.

    With `small`, only among inputs whose tiles, strides and other factors are.
    """

    @cache
    def search(number: int, check: Kind) -> FaultSearch:
        derivation = suspects[number].derivation
        return FaultSearch(
            derivation.problem, check, deriver.prover.solver, plainest(derivation.trace), small
        )

    for wants_ordinary, check in product((True, False), CHECKS):
        best: Refutation | None = None
        for number, suspect in enumerate(suspects):
            if check in suspect.checks:
                derivation = suspect.derivation
                bounds = [is_ordinary(derivation.trace)] if wants_ordinary else []
                bounds += [] if best is None else [_size(derivation) < best.size]
                if t.FALSE in bounds:
                    continue
                best = next(_refutations(deriver, derivation, search(number, check), bounds), best)
                if best is not None and not small:
                    break
        if best is not None:
            return best
    return None


def _size(derivation: Derivation) -> Term:
    return t.total(t.maximum(number, -number) for number in numbers(derivation.trace))


def _refutations(
    deriver: Deriver, derivation: Derivation, search: FaultSearch, bounds: Sequence[Term]
) -> Iterator[Refutation]:
    trace = derivation.trace
    for fault in islice(search.faults(bounds, [*numbers(trace), *static_flags(trace)]), _MAX_REPLAYS):
        pair = instantiate(deriver.rule.name, trace, fault.model)
        found = replay(pair.before, pair.after, pair.inputs, deriver.llvm, fault.position, value_names)
        if found is not None:
            yield Refutation(derivation, found, fault.model)
