"""Confirms a fault by running both programs, knowing nothing of what the solver believed."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from shapecheck.concrete.blame import Source, lane_at_fault, source_of_difference, source_of_poison
from shapecheck.concrete.differences import Comparison, Position
from shapecheck.concrete.effort import Effort
from shapecheck.concrete.interpreter import CannotRun, Execution, Undefined, attempt, guarded, run
from shapecheck.concrete.machine import MAX_STEPS, Budget
from shapecheck.concrete.noise import Noise
from shapecheck.concrete.numbers import cell_text
from shapecheck.concrete.observations import computed_values, grids_around, observe, small_contents
from shapecheck.concrete.stops import IndexOverflow
from shapecheck.concrete.tensors import MAX_ELEMENTS, ConcreteTensor, Ints, is_stored, shape_of
from shapecheck.concrete.tolerance import Tolerance
from shapecheck.concrete.trials import awkward_trials, modest_trials, readable_trials
from shapecheck.concrete.verifier import first_violation
from shapecheck.concrete.watch import Watch
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.ir import Function, Inputs, Op, TensorInput, Value
from shapecheck.ir.effects import Leave
from shapecheck.options import DEFAULT_LLVM
from shapecheck.results import Counterexample, Kind

Names = Callable[[Function], Mapping[Value, str]]

_FEW_ELEMENTS = 4096
_QUICK_ELEMENTS = 2**16
_QUICK_STEPS = 60_000
_LIMITS = ((_QUICK_ELEMENTS, _QUICK_STEPS), (_FEW_ELEMENTS, MAX_STEPS), (MAX_ELEMENTS, MAX_STEPS))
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
    pair = _Pair(before, after, llvm, position, names or (lambda _: {}), effort or Effort(), reorders_sums)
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
    return _Pair(before, after, llvm, None, names, effort, reorders_sums, max_steps=MAX_STEPS).fault_on(
        inputs
    )


def _defined_run(function: Function, inputs: Inputs, llvm: int) -> Execution | None:
    try:
        execution = attempt(function, inputs, llvm, _FEW_ELEMENTS)
    except CannotRun:
        return None
    return None if execution.undefined else execution


@dataclass(frozen=True)
class _Pair:
    before: Function
    after: Function
    llvm: int
    position: Position | None
    names: Names
    effort: Effort
    reorders_sums: bool | None
    max_elements: int = _QUICK_ELEMENTS
    max_steps: int = _QUICK_STEPS
    read: dict[int, set[Ints]] = field(default_factory=dict, init=False)
    """By argument, the elements looked up in a tensor that is not stored."""

    def invalid_ir(self) -> Counterexample | None:
        violation = first_violation(self.after, self.llvm)
        if violation is not None:
            subject = f"{violation.op.name} in after" if violation.op else "after"
            return self._fault("invalid-ir", f"{subject} is invalid: {violation.reason}", violation.op)
        old, new = self.before.result_types, self.after.result_types
        if len(old) != len(new):
            return self._fault(
                "invalid-ir", f"after returns {list_text(new)}, but before {list_text(old)}", None
            )
        for number, (expected, actual) in enumerate(zip(old, new)):
            if expected != actual:
                summary = f"{self._origin(number)} has the type {actual}, but in before it is {expected}"
                return self._fault("invalid-ir", summary, self._producer(number))
        return None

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
        if is_sparse or (given and self.max_steps > _QUICK_STEPS and self.effort.is_spent):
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

    def _attempt(
        self, function: Function, inputs: Inputs, noise: Noise | None = None, watch: Watch | None = None
    ) -> Execution:
        self.effort.budgets.append(Budget(self.max_steps))
        return attempt(function, inputs, self.llvm, self.max_elements, noise, self.effort.budgets[-1], watch)

    def fault_on(self, inputs: Inputs) -> Counterexample | None:
        try:
            execution = self._attempt(self.before, inputs)
            return None if execution.undefined else self._check(inputs, execution)
        except CannotRun:
            return None

    def _check(self, inputs: Inputs, old: Execution) -> Counterexample | None:
        new = self._attempt(self.after, inputs)
        with guarded():
            fault = (
                self._undefined(old, new)
                or self._wrong_shape(old, new)
                or self._wrong_value(inputs, old, new)
            )
        for function, execution in ((self.before, old), (self.after, new)):
            for number, argument in enumerate(function.arguments):
                datum = execution.values[argument]
                if isinstance(datum, ConcreteTensor) and not datum.is_stored:
                    self.read.setdefault(number, set()).update(datum.known)
        return fault and self._observed(fault, inputs, old, new)

    def _undefined(self, old: Execution, new: Execution) -> Counterexample | None:
        stop = new.undefined or (new.traps[0] if new.traps and not old.traps else None)
        if stop is None or stop.op is None:
            return None
        return self._fault(
            "undefined-behavior", f"{stop.op.name} in after is undefined: {stop.reason}", stop.op
        )

    def _wrong_shape(self, old: Execution, new: Execution) -> Counterexample | None:
        for number, (expected, actual) in enumerate(
            zip(map(shape_of, old.results), map(shape_of, new.results))
        ):
            if expected != actual:
                summary = (
                    f"{self._origin(number)} has the shape {shape_text(actual)},"
                    f" but in before it is {shape_text(expected)}"
                )
                return self._traced(
                    "shape", summary, number, source_of_difference(self.before, self.after, old, new, number)
                )
        return None

    def _wrong_value(self, inputs: Inputs, old: Execution, new: Execution) -> Counterexample | None:
        tolerance = Tolerance(
            (self.before, self.after),
            lambda each, noise: self._attempt(each, inputs, noise),
            self.reorders_sums,
            runs_are_long=self.max_steps > _QUICK_STEPS,
            watched=lambda each, watch: self._attempt(each, inputs, None, watch),
        )
        comparison = Comparison(
            [value.element_type for value in self.before.body.yields], old, new, tolerance
        )
        position = comparison.first_difference(self.position)
        if position is None:
            return None
        number, index = position
        expected, actual = (
            cell_text(cell, comparison.element_types[number]) for cell in comparison.cells(position)
        )
        where = f" at {list_text(index)}" if index else ""
        summary = f"{self._origin(number)} is {actual}{where}, but in before it is {expected}"
        rerun = partial(self._attempt, self.after, inputs, None)
        is_quick = self.effort.budgets[-1].spent <= _QUICK_STEPS
        if is_quick and (lane := lane_at_fault(self.after, rerun, position)):
            summary += f"; {lane}"
        source = None
        if comparison.cells(position)[1] is None:
            source = source_of_poison(rerun, position)
        source = source or source_of_difference(self.before, self.after, old, new, number)
        return replace(
            self._traced("value", summary, number, source), grids=grids_around(position, comparison)
        )

    def _traced(self, kind: Kind, summary: str, number: int, source: Source | None) -> Counterexample:
        is_news = source and (source.is_poison or source.op is not self._producer(number))
        return self._fault(
            kind,
            f"{summary}; {source.remark}" if source and is_news else summary,
            source.op if source else None,
        )

    def _producer(self, number: int) -> Op | None:
        value = self.after.body.yields[number]
        return next((op for op in self.after.body.ops if value in op.results), None)

    def _origin(self, number: int) -> str:
        result = "the result" if len(self.after.result_types) == 1 else f"result {number}"
        producer = self._producer(number)
        if isinstance(producer, Leave):
            return f"in after, {producer.subject}"
        if producer is not None:
            return f"{result} of after, from {producer.name},"
        value = self.after.body.yields[number]
        name = self.names(self.after).get(value, value.name)
        return f"{result} of after, {f'the argument %{name}' if name else 'an argument'},"

    def _fault(self, kind: Kind, summary: str, op: Op | None) -> Counterexample:
        location = (op and op.location) or self.after.location
        return Counterexample(
            kind, summary, self.before, self.after, op.name if op else None, location, culprit=op
        )

    def _observed(
        self, fault: Counterexample, inputs: Inputs, old: Execution, new: Execution | None
    ) -> Counterexample:
        names = self.names(self.before)
        runs = (old, new) if new else (old,)
        return replace(
            fault,
            inputs=inputs,
            vscale=self.before.vscale_in(inputs) if self.before.hidden_inputs(inputs) else None,
            arguments=observe(self.before.arguments, old, names),
            contents=small_contents(self.before, old, names),
            before_values=observe(computed_values(self.before, old), old, names),
            after_values=observe(computed_values(self.after, new), new, self.names(self.after))
            if new
            else (),
            shapes_only=not all(is_stored(datum) for each in runs for datum in each.values.values()),
        )
