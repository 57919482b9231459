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
from shapecheck.search.faults import Fault, FaultSearch
from shapecheck.search.sum_faults import SumFaultSearch
from shapecheck.smt.solver import Model
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

MAX_SUSPECTS = 12
"""How many unproved structures of one rank compete for the smallest counterexample."""

_MAX_REPLAYS = 4
_MAX_ZEROS = 6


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
                faults = _faults(deriver, suspect, check, search(number, check), bounds)
                best = next(_refutations(deriver, derivation, check, faults), best)
                if best is not None and not small:
                    break
        if best is not None:
            return best
    return None


def _size(derivation: Derivation) -> Term:
    return t.total(t.maximum(number, -number) for number in numbers(derivation.trace))


def _faults(
    deriver: Deriver, suspect: Suspect, check: Kind, search: FaultSearch, bounds: Sequence[Term]
) -> Iterator[Fault]:
    """A sum is one symbol to the solver, so its faults are sought where its proof failed."""
    trace, problem = suspect.derivation.trace, suspect.derivation.problem
    for element, misses in (each.sums for each in suspect.unproved if each.check == check and each.sums):
        sums = SumFaultSearch(problem, element, deriver.prover.solver, plainest(trace))
        yield from (fault for fault in sums.faults(misses) if all(map(fault.model.holds, bounds)))
    yield from islice(search.faults(bounds, [*numbers(trace), *static_flags(trace)]), _MAX_REPLAYS)


def _refutations(
    deriver: Deriver, derivation: Derivation, check: Kind, faults: Iterator[Fault]
) -> Iterator[Refutation]:
    reorders_sums = False if deriver.exact_floats else None
    for fault in faults:
        pair = instantiate(deriver.rule.name, derivation.trace, fault.model)
        others = pair.with_a_zero[:_MAX_ZEROS] if check == "undefined-behavior" else ()
        for inputs in (pair.inputs, *others):
            programs = pair.before, pair.after, inputs, deriver.llvm
            if found := replay(*programs, fault.position, value_names, reorders_sums=reorders_sums):
                yield Refutation(derivation, found, fault.model)
                break
