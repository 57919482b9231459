"""Makes a fault's case plainer for as long as the compiler goes wrong in the same way."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence

from shapecheck.dialects.shrinking import shrinking_of
from shapecheck.hunt.axes import with_fewer_axes, with_fewer_unknowns
from shapecheck.hunt.cases import ProgramWithInput
from shapecheck.hunt.compiler import Compiler
from shapecheck.hunt.cutting import with_fewer_ops
from shapecheck.hunt.faults import Fault, fault_on_any_input, fault_on_its_input
from shapecheck.hunt.shrinking import with_smaller_numbers
from shapecheck.smt.prover import Prover
from shapecheck.smt.solver import OutOfTime

_Step = Callable[[ProgramWithInput], Iterator[ProgramWithInput]]


class Reducer:
    """It stops at the prover's deadline, with the plainest case so far."""

    def __init__(self, compiler: Compiler, prover: Prover) -> None:
        self._compiler = compiler
        self._prover = prover
        self._tried: set[tuple[str, str]] = set()
        self.unfinished: str | None = "it ran out of time"
        """Why the last reduction did not reach its end."""

    def to_its_ops(self, fault: Fault) -> Fault:
        """Far enough to tell its cause."""
        steps = len(fault.case.steps)
        return self._reduce(fault, [self._with_fewer_steps] * (steps > 1))

    def fully(self, fault: Fault) -> Fault:
        if not fault.is_hang:
            return self._confirmed(self._by_every_step(fault), fault)
        hasty = Reducer(self._compiler.hasty(), self._prover)
        case = hasty._by_every_step(fault).case
        found = fault_on_its_input(case, self._compiler.alone(case.function), self._compiler)
        confirmed = found if found and found.is_hang else None
        self.unfinished = hasty.unfinished or (None if confirmed else "the hang did not come back")
        return confirmed or fault

    def _confirmed(self, reduced: Fault, original: Fault) -> Fault:
        """One input may show a difference that a proof allows, such as the rounding of a reordered sum."""
        if reduced.kind != "value":
            return reduced
        outcome = self._compiler.alone(reduced.case.function)
        if fault_on_any_input(reduced.case, outcome, self._compiler) is None:
            self.unfinished = "the reduced case differs only in its rounding"
            return original
        return reduced

    def _by_every_step(self, fault: Fault) -> Fault:
        llvm = self._compiler.llvm
        return self._reduce(
            fault,
            [
                with_fewer_axes,
                lambda case: with_fewer_ops(case, llvm),
                _with_fewer_options,
                lambda case: with_fewer_unknowns(case, llvm),
                lambda case: with_smaller_numbers(case, self._prover, llvm),
            ],
        )

    def _with_fewer_steps(self, case: ProgramWithInput) -> Iterator[ProgramWithInput]:
        """Most lose the fault, which one run of the tool on them all can tell."""
        compiler = self._compiler
        smaller = [each for each in with_fewer_ops(case, compiler.llvm) if len(each.steps) < len(case.steps)]
        smaller = [each for each in smaller if each.is_defined(compiler.llvm)]
        compiler.prefetch(each.function for each in smaller)
        return (
            each for each in smaller if fault_on_its_input(each, compiler.outcome(each.function), compiler)
        )

    def _reduce(self, fault: Fault, steps: Sequence[_Step]) -> Fault:
        start = None
        with contextlib.suppress(OutOfTime):
            while fault is not start:
                start = fault
                for step in steps:
                    while plainer := next(self._faults(step(fault.case), fault), None):
                        fault = plainer
            self.unfinished = None
        return fault

    def _faults(self, cases: Iterator[ProgramWithInput], like: Fault) -> Iterator[Fault]:
        compiler = self._compiler
        for case in cases:
            self._prover.solver.seconds_left()
            if not case.ops or not case.is_defined(compiler.llvm):
                continue
            key = (compiler.source(case.function), repr(case.inputs))
            if key not in self._tried:
                self._tried.add(key)
                fault = fault_on_its_input(case, compiler.alone(case.function), compiler)
                if fault is not None and fault.symptom == like.symptom:
                    yield fault


def _with_fewer_options(case: ProgramWithInput) -> Iterator[ProgramWithInput]:
    for op in case.ops:
        for fields in shrinking_of(op).plainer():
            yield case.changed(fields={op: fields}).pruned()
