"""The search for an input on which two functions differ. Whatever it gives has been replayed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from shapecheck import ir
from shapecheck.check.metering import FoundMeanwhile, MeteredProver
from shapecheck.check.pairs import Harness
from shapecheck.check.probes import Probes, contents_in_words, lists_all_contents
from shapecheck.check.sum_reports import has_float_sums, in_words, not_lined_up
from shapecheck.check.whenever import fails_whenever
from shapecheck.concrete.differences import Position
from shapecheck.concrete.effort import Effort
from shapecheck.concrete.replay import replay
from shapecheck.core.arguments import Arguments
from shapecheck.core.problem import Problem
from shapecheck.core.proof import Unproved, unproved_checks
from shapecheck.core.stops import TooMuchWork
from shapecheck.options import Options
from shapecheck.results import Counterexample
from shapecheck.search.faults import FaultSearch
from shapecheck.search.inputs import inputs_in, preferences_for, sparse
from shapecheck.search.samples import defined_inputs, element_count
from shapecheck.search.sum_faults import SumFaultSearch
from shapecheck.search.weights import reads_a_changed_weight
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import has_folds
from shapecheck.symbolic.tensors import shape_of

_UNROLLED_ITERATIONS = 3
_MAX_REPLAYS = 3
_SAMPLES = 24
_FEW_ELEMENTS = 1024
_LONG_PROOF = 100
"""In questions to the solver."""
_MANY_OPS = 30
_MANY_ELEMENTS = 256


class Refuter:
    def __init__(
        self, harness: Harness, arguments: Arguments, prover: MeteredProver, options: Options
    ) -> None:
        self.harness, self.arguments, self.prover, self.options = harness, arguments, prover, options
        self.before = harness.before
        self.reorders_sums = False if options.exact_floats else None
        self.compared: list[ir.Inputs] = []
        self.overflowed = False
        self._patterned: Counterexample | None = None

    def invalid_ir(self) -> Counterexample | None:
        return replay(self.before, self.harness.after, None, self.options.llvm, names=self.harness.names)

    def counterexample(
        self, problem: Problem, unproved: Sequence[Unproved], unrolled: Callable[[int], Problem]
    ) -> Counterexample | None:
        """`unrolled` lifts the pair again, following each opaque loop for so many iterations."""
        if has_float_sums(problem):
            self.reorders_sums = not self.options.exact_floats
        self.prover.pause = None
        probed = self._probes.fault(self.reorders_sums) if self._is_large(problem) else None
        # An earlier check comes first, unless it may be open only for want of a loop's summary.
        if probed and (probed.kind == unproved[0].check or _has_opaque_loop(problem)):
            return self._readable(probed)
        found = self._solved_fault(problem, unproved, unrolled)
        return found or (self._readable(probed) if probed else self.guessed_fault())

    def guessed_fault(self) -> Counterexample | None:
        """Needs no problem, so it serves where lifting has failed."""
        self.prover.pause = None
        if found := self._sampled_fault():
            return found
        probed = self._probes.fault(not self.options.exact_floats)
        return probed and self._readable(probed)

    def explanations(self, problem: Problem, found: Counterexample) -> tuple[str | None, str]:
        """The sizes on which it fails, and the sums that differ."""
        whenever = fails_whenever(problem, self.arguments, found, self.prover)
        return whenever, in_words(problem, self.arguments, found)

    def remark_on(self, found: Counterexample) -> str:
        """What a reader needs to know of its inputs, beyond what it lists."""
        return contents_in_words(self.before) if found is self._patterned and found.kind == "value" else ""

    @cached_property
    def _probes(self) -> Probes:
        return Probes(self.harness, self.options.llvm, self.prover.solver.seconds_left)

    def _is_large(self, problem: Problem) -> bool:
        """Whether the search for a model would take longer than running the pair a few times."""
        sides = [side for each in problem.elements for side in (each.before, each.after)]
        ops = [*self.before.body.walk(), *self.harness.after.body.walk()]
        is_bulky = len(ops) >= _MANY_OPS and self._probes.fewest_elements >= _MANY_ELEMENTS
        return self.prover.work >= _LONG_PROOF or (
            is_bulky and (_has_opaque_loop(problem) or has_folds(sides))
        )

    def probe_meanwhile(self) -> None:
        # It is not known yet whether the proof would reorder sums, so rounding must not count.
        if probed := self._probes.next_fault(not self.options.exact_floats):
            raise FoundMeanwhile(self._readable(probed))

    def _readable(self, probed: Counterexample) -> Counterexample:
        """Small tensors get the contents that any other counterexample would have."""
        if not lists_all_contents(probed):
            self._patterned = probed
            return probed
        assert probed.inputs is not None
        pair, names = (probed.before, probed.after), self.harness.names
        found = replay(
            *pair, probed.inputs, self.options.llvm, None, names, None, not self.options.exact_floats
        )
        return found if found and found.kind == probed.kind else probed

    def _solved_fault(
        self, problem: Problem, unproved: Sequence[Unproved], unrolled: Callable[[int], Problem]
    ) -> Counterexample | None:
        found = self._sum_fault(problem, unproved[0])
        if found is not None:
            return found
        if _has_opaque_loop(problem):
            problem = unrolled(_UNROLLED_ITERATIONS)
            unproved = list(unproved_checks(problem, self.prover))
        effort = Effort()
        found = next(self._faults(problem, unproved, effort), None)
        self.overflowed = effort.overflowed
        return found

    def limits_met(self, problem: Problem, unproved: Unproved) -> Iterator[str]:
        """What may have kept a search from finding anything."""
        if unproved.sums:
            yield not_lined_up(unproved.sums[1], self.compared)
        if self.overflowed:
            yield "the inputs that were found need an index outside 64 bits"
        if _has_opaque_loop(problem):
            yield f"loops that do not just write tiles were followed for {_UNROLLED_ITERATIONS} iterations"

    def _sum_fault(self, problem: Problem, unproved: Unproved) -> Counterexample | None:
        if unproved.sums is None:
            return None
        element, misses = unproved.sums
        search = SumFaultSearch(problem, element, self.prover.solver, preferences_for(self.arguments))
        effort = Effort()
        has_changed_weights = reads_a_changed_weight(element) is not t.FALSE
        for fault in search.faults(misses):
            inputs = inputs_in(fault.model, self.arguments)
            is_large = self.reorders_sums and (has_changed_weights or element_count(inputs) > _FEW_ELEMENTS)
            for trial in [sparse(inputs, self.before), inputs] if is_large else [inputs]:
                found = self._replay(trial, fault.position, effort)
                # If the smallest input is too large to run, so are the others.
                if found is not None or (effort.is_spent and not self.compared):
                    return found
        return None

    def _faults(
        self, problem: Problem, unproved: Sequence[Unproved], effort: Effort
    ) -> Iterator[Counterexample]:
        arguments = self.arguments
        searches = [
            FaultSearch(problem, each.check, self.prover.solver, preferences_for(arguments))
            for each in unproved
        ]
        sizes = [*arguments.sizes, *(size for result in problem.before for size in shape_of(result))]
        weight = t.any_of(each.is_inside & reads_a_changed_weight(each) for each in problem.elements)
        at_weight = [] if weight is t.FALSE else [[weight]]
        for assumptions in (*at_weight, [t.all_of(size > 0 for size in sizes)], []):
            for search in searches:
                for fault in islice(search.faults(assumptions, arguments.numbers), _MAX_REPLAYS):
                    found = self._replay(inputs_in(fault.model, arguments), fault.position, effort)
                    if found is not None:
                        yield found
                    if effort.is_spent:
                        return

    def _replay(self, inputs: ir.Inputs, position: Position | None, effort: Effort) -> Counterexample | None:
        self.prover.solver.seconds_left()
        effort.compared = self.compared
        found = (
            replay(*pair, inputs, self.options.llvm, position, self.harness.names, effort, self.reorders_sums)
            for pair in self.harness.arranged
        )
        return next(filter(None, found), None)

    def _sampled_fault(self) -> Counterexample | None:
        """Where the models were of uninterpreted ops, real arithmetic may still show a difference."""
        try:
            samples = defined_inputs(self.before, self.prover, self.options.llvm, _SAMPLES, seed=0)
        except (TooMuchWork, RecursionError):
            return None
        effort = Effort()
        for inputs in sorted(samples, key=_elements):
            found = self._replay(inputs, None, effort)
            if found is not None or effort.is_spent:
                return found
        return None


def _elements(inputs: ir.Inputs) -> tuple[bool, int]:
    shapes = [each.shape for each in inputs if isinstance(each, ir.TensorInput)]
    return not all(map(all, shapes)), sum(map(sum, shapes))


def _has_opaque_loop(problem: Problem) -> bool:
    return problem.premises.has_opaque_loop or problem.obligations.has_opaque_loop
