"""The four checks, made by running both programs on one input, and the words for what fails."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from shapecheck.concrete.blame import Source, lane_at_fault, source_of_difference, source_of_poison
from shapecheck.concrete.differences import Comparison, Position
from shapecheck.concrete.effort import Effort
from shapecheck.concrete.interpreter import CannotRun, Execution, attempt, guarded
from shapecheck.concrete.machine import Budget
from shapecheck.concrete.noise import Noise
from shapecheck.concrete.numbers import cell_text
from shapecheck.concrete.observations import computed_values, grids_around, observe, small_contents
from shapecheck.concrete.tensors import ConcreteTensor, Ints, is_stored, shape_of
from shapecheck.concrete.tolerance import Tolerance
from shapecheck.concrete.verifier import first_violation
from shapecheck.concrete.watch import Watch
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.ir import Function, Inputs, Op, Value
from shapecheck.ir.effects import Leave
from shapecheck.results import Counterexample, Kind

Names = Callable[[Function], Mapping[Value, str]]

QUICK_ELEMENTS = 2**16
QUICK_STEPS = 60_000


@dataclass(frozen=True)
class Checks:
    before: Function
    after: Function
    llvm: int
    position: Position | None
    names: Names
    effort: Effort
    reorders_sums: bool | None
    max_elements: int = QUICK_ELEMENTS
    max_steps: int = QUICK_STEPS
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
            runs_are_long=self.max_steps > QUICK_STEPS,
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
        is_quick = self.effort.budgets[-1].spent <= QUICK_STEPS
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
