"""Confirms a fault by running both programs, knowing nothing of what the solver believed."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from shapecheck.concrete.checks import QUICK_ELEMENTS, QUICK_STEPS, Checks, Names
from shapecheck.concrete.differences import Position
from shapecheck.concrete.effort import Effort
from shapecheck.concrete.interpreter import CannotRun, Execution, Undefined, attempt, run
from shapecheck.concrete.machine import MAX_STEPS
from shapecheck.concrete.stops import IndexOverflow
from shapecheck.concrete.tensors import MAX_ELEMENTS
from shapecheck.concrete.trials import awkward_trials, modest_trials, readable_trials
from shapecheck.concrete.verifier import first_violation
from shapecheck.concrete.watch import Watch
from shapecheck.ir import Function, Inputs, TensorInput
from shapecheck.options import DEFAULT_LLVM
from shapecheck.results import Counterexample

_FEW_ELEMENTS = 4096
_LIMITS = ((QUICK_ELEMENTS, QUICK_STEPS), (_FEW_ELEMENTS, MAX_STEPS), (MAX_ELEMENTS, MAX_STEPS))
"""Elements in a stored tensor, and steps. What is slow on whole tensors may be quick on their shapes."""


def is_defined(function: Function, inputs: Inputs, llvm: int = DEFAULT_LLVM) -> bool:
    """False also if the function is invalid or cannot be run."""
    try:
        run(function, inputs, llvm)
    except Undefined:
        return False
    except CannotRun:
        return first_violation(function, llvm) is None and _defined_run(function, inputs, llvm) is not None
    return True


def replay(
    before: Function,
    after: Function,
    inputs: Inputs | None,
    llvm: int = DEFAULT_LLVM,
    position: Position | None = None,
    names: Names | None = None,
    effort: Effort | None = None,
    reorders_sums: bool | None = None,
) -> Counterexample | None:
    """The first check that fails, or None if none does or the programs cannot be run.

    Other elements and scalars than those of `inputs` may be tried; the counterexample holds the ones
    that show the fault. `position` is the first element to compare in a result too large to store.
    """
    if first_violation(before, llvm) is not None:
        return None
    pair = _Search(before, after, llvm, position, names or (lambda _: {}), effort or Effort(), reorders_sums)
    invalid = pair.invalid_ir()
    if invalid is not None:
        return invalid if inputs is None else pair.with_before_run(invalid, inputs)
    if inputs is not None:
        for max_elements, max_steps in _LIMITS:
            try:
                limited = replace(pair, max_elements=max_elements, max_steps=max_steps)
                found = limited.search(inputs)
                return found and limited.tamest(found)
            except CannotRun as stop:
                pair.effort.overflowed |= isinstance(stop, IndexOverflow)
    return None


def replay_only(
    before: Function,
    after: Function,
    inputs: Inputs,
    llvm: int,
    names: Names,
    effort: Effort,
    reorders_sums: bool | None,
) -> Counterexample | None:
    """For two valid functions of one type. It tries no other contents."""
    return Checks(before, after, llvm, None, names, effort, reorders_sums, max_steps=MAX_STEPS).fault_on(
        inputs
    )


def _defined_run(function: Function, inputs: Inputs, llvm: int) -> Execution | None:
    try:
        execution = attempt(function, inputs, llvm, _FEW_ELEMENTS)
    except CannotRun:
        return None
    return None if execution.undefined else execution


class _Search(Checks):
    """Looks among other contents for a fault, or for one that is easier to read."""

    def with_before_run(self, fault: Counterexample, inputs: Inputs) -> Counterexample | None:
        try:
            if self._attempt(self.before, inputs).undefined:
                return None
            for trial in (*readable_trials(self.before, inputs), inputs):
                execution = self._attempt(self.before, trial)
                if not execution.undefined:
                    return self._observed(fault, trial, execution, None)
        except CannotRun:
            pass
        return replace(fault, inputs=inputs)

    def search(self, inputs: Inputs) -> Counterexample | None:
        if [each.type for each in self.before.arguments] != [each.type for each in self.after.arguments]:
            return None
        execution = self._attempt(self.before, inputs)
        if execution.undefined:
            return None
        given = self._check(inputs, execution)
        self.effort.compared.append(inputs)
        is_sparse = any(isinstance(each, TensorInput) and each.rest is not None for each in inputs)
        if is_sparse or (given and self.max_steps > QUICK_STEPS and self.effort.is_spent):
            return given
        tried = [inputs]
        for trial in readable_trials(self.before, inputs):
            found = given if trial == inputs else None if trial in tried else self.fault_on(trial)
            if found is not None and (given is None or found.kind == given.kind):
                return found
            tried.append(trial)
        trials = takewhile(lambda _: not self.effort.is_spent, awkward_trials(self.before, inputs, self.read))
        return given or next(filter(None, map(self.fault_on, trials)), None)

    def tamest(self, found: Counterexample) -> Counterexample:
        """A fault on inputs that overflow something reads as a false alarm, so others are tried."""
        assert found.inputs is not None
        least = [] if self.effort.is_spent else self._overflows(found.inputs)
        for trial in modest_trials(self.before, found.inputs):
            if not any(least) or self.effort.is_spent:
                break
            if (overflows := self._overflows(trial)) < least and (other := self.fault_on(trial)):
                found, least = (other, overflows) if other.kind == found.kind else (found, least)
        return found

    def _overflows(self, inputs: Inputs) -> list[bool]:
        """In before, and in after."""
        watches = Watch(), Watch()
        with suppress(CannotRun):
            for function, watch in zip((self.before, self.after), watches):
                self._attempt(function, inputs, None, watch)
        return [not watch.is_tame for watch in watches]
