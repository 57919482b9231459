"""Finds the plainest counterexample to a rule among structures that have no proof, and replays it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
from shapecheck.smt.model import Model
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

MAX_SUSPECTS = 12
"""How many unproved structures of one rank compete for the plainest counterexample."""

_MAX_REPLAYS = 4
_MAX_ZEROS = 6


@dataclass(frozen=True)
class Refutation:
    derivation: Derivation
    counterexample: Counterexample
    model: Model


class Suspect:
    """A structure with a check that has no proof. Its later checks are made only if they are asked about."""

    def __init__(
        self, deriver: Deriver, derivation: Derivation, first: Unproved, later: Iterator[Unproved]
    ) -> None:
        self._deriver, self._derivation = deriver, derivation
        self.first = first
        self._unproved, self._later = [first], later
        self._searches: dict[tuple[Kind, bool], FaultSearch] = {}
        self._found: dict[tuple[Kind, bool, bool], Refutation | None] = {}

    def unproved(self, check: Kind) -> Unproved | None:
        while CHECKS.index(self._unproved[-1].check) < CHECKS.index(check) and (
            more := next(self._later, None)
        ):
            self._unproved.append(more)
        return next((each for each in self._unproved if each.check == check), None)

    def refutation(self, check: Kind, ordinary: bool = True, small: bool = True) -> Refutation | None:
        """The smallest. With `small`, only among inputs whose tiles, strides and other factors are."""
        key = (check, ordinary, small)
        if key not in self._found:
            bound = is_ordinary(self._derivation.trace) if ordinary else t.TRUE
            unproved = bound is not t.FALSE and self.unproved(check)
            faults = self._faults(unproved, bound, small) if unproved else ()
            self._found[key] = next(filter(None, (self._replayed(each, check) for each in faults)), None)
        return self._found[key]

    def _faults(self, unproved: Unproved, bound: Term, small: bool) -> Iterator[Fault]:
        """A sum is one symbol to the solver, so its faults are sought where its proof failed."""
        trace, problem, prover = self._derivation.trace, self._derivation.problem, self._deriver.prover
        if unproved.sums:
            element, misses = unproved.sums
            sums = SumFaultSearch(problem, element, prover.solver, plainest(trace))
            yield from (fault for fault in sums.faults(misses) if fault.model.holds(bound))
        # A proof that there is none is much quicker than a search that finds none.
        if (
            bound is not t.TRUE
            and prover.given([*problem.failure(unproved.check), bound]).are_contradictory()
        ):
            return
        key = (unproved.check, small)
        if key not in self._searches:
            self._searches[key] = FaultSearch(problem, unproved.check, prover.solver, plainest(trace), small)
        faults = self._searches[key].faults([bound], [*numbers(trace), *static_flags(trace)])
        yield from islice(faults, _MAX_REPLAYS)

    def _replayed(self, fault: Fault, check: Kind) -> Refutation | None:
        deriver = self._deriver
        reorders_sums = False if deriver.exact_floats else None
        pair = instantiate(deriver.rule.name, self._derivation.trace, fault.model)
        others = pair.with_a_zero[:_MAX_ZEROS] if check == "undefined-behavior" else ()
        for inputs in (pair.inputs, *others):
            programs = pair.before, pair.after, inputs, deriver.llvm
            if found := replay(*programs, fault.position, value_names, reorders_sums=reorders_sums):
                return Refutation(self._derivation, found, fault.model)
        return None


def suspect(deriver: Deriver, derivation: Derivation, unproved: Iterator[Unproved]) -> Suspect | None:
    first = next(unproved, None)
    return Suspect(deriver, derivation, first, unproved) if first else None


def plainest_refutation(suspects: Sequence[Suspect], checks: Sequence[Kind] = CHECKS) -> Refutation | None:
    """Ordinary inputs come before empty tensors and odd strides; then go by check, then by structure."""
    ways = product((True, False), (True, False), checks, suspects)
    found = (each.refutation(check, ordinary, small) for small, ordinary, check, each in ways)
    return next(filter(None, found), None)
