"""Compares four accounts of random programs: symbolic, NumPy, compiled C, and MLIR's own lowering."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from shapecheck.batch.pool import internal_error
from shapecheck.check.evaluation import evaluate
from shapecheck.concrete.interpreter import CannotRun, Encoded, Execution, attempt, run
from shapecheck.fuzz.agreement import agreement
from shapecheck.fuzz.departures import DEPARTURES, NO_VALUE, OPAQUE_OPS, WRONG_RESULT
from shapecheck.fuzz.lowering import LLVM, Lowered, Lowering
from shapecheck.fuzz.mutations import perturbed_inputs
from shapecheck.fuzz.programs import KINDS, Program, random_program
from shapecheck.ir import Inputs
from shapecheck.kernel.listing import list_results
from shapecheck.kernel.toolchain import Toolchain

_PERTURBED_INPUTS = 2


@dataclass(frozen=True)
class Disagreement:
    seed: int
    account: str
    """The one that differs from the NumPy interpreter."""
    program: Program
    expected: object
    found: object


@dataclass
class Tally:
    programs: int = 0
    inputs: int = 0
    undefined_inputs: int = 0
    explained: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Programs, by account and explanation."""
    plain: int = 0
    """Programs that needed no explanation."""
    unexplained: list[Disagreement] = field(default_factory=list)


def cross_check(
    seeds: Sequence[int],
    toolchains: Sequence[Toolchain],
    lowering: Lowering,
    tally: Tally,
    kinds: Sequence[str] = KINDS,
) -> None:
    """Adds the programs of these seeds to the tally. They share one C file for each toolchain."""
    programs = [random_program(seed, kinds=kinds, llvm=LLVM) for seed in seeds]
    executions = [_executions(program, seed) for program, seed in zip(programs, seeds)]
    batch = [
        (program.function, [inputs for inputs, _ in runs]) for program, runs in zip(programs, executions)
    ]
    in_c = {
        f"C on {toolchain.target.name}": list_results(batch, toolchain, LLVM, lowering.compiler.timeout)
        for toolchain in toolchains
    }
    for number, (program, runs, lowered) in enumerate(zip(programs, executions, lowering.run(programs))):
        trial = Trial(seeds[number], tally)
        for position, (inputs, execution) in enumerate(runs):
            variant = Program(program.function, inputs)
            trial.compare_symbolic(variant, execution)
            for account, listed in in_c.items():
                trial.compare_exactly(account, variant, execution, listed[number][position])
            tally.inputs += 1
            tally.undefined_inputs += bool(execution.undefined)
        trial.compare_lowered(program, runs[0][1], lowered, lowering)
        tally.programs += 1
        tally.plain += not trial.explanations and not trial.has_failed
        tally.explained.update(trial.explanations)


def _executions(program: Program, seed: int) -> list[tuple[Inputs, Execution]]:
    """On the program's own input, and on nearby ones, on many of which it is undefined."""
    runs = [(program.inputs, run(*program, LLVM))]
    for number in range(_PERTURBED_INPUTS):
        with contextlib.suppress(CannotRun):
            inputs = perturbed_inputs(*program, seed * _PERTURBED_INPUTS + number)
            if all(inputs != earlier for earlier, _ in runs):
                runs.append((inputs, attempt(program.function, inputs, LLVM)))
    return runs


def _evaluated(program: Program) -> Lowered:
    try:
        results = evaluate(*program, LLVM)
    except CannotRun as error:
        return f"{NO_VALUE}: {error}"
    except Exception as error:  # a finding like any other, which must not cost the rest of a long run
        return internal_error(error)
    return "undefined" if results is None else [Encoded(each.shape, each.elements) for each in results]


@dataclass
class Trial:
    """Of one program."""

    seed: int
    tally: Tally
    explanations: set[tuple[str, str]] = field(default_factory=set)
    has_failed: bool = False

    def compare_exactly(self, account: str, program: Program, execution: Execution, found: Lowered) -> None:
        """Our own accounts must also agree on what is undefined, and on which elements are unspecified."""
        expected = "undefined" if execution.undefined else execution.encoded
        if isinstance(expected, str) or isinstance(found, str):
            is_same = expected == found
        else:
            is_same = self._matches(account, program, expected, found)
        if not is_same:
            self._fail(account, program, expected, found)

    def compare_symbolic(self, program: Program, execution: Execution) -> None:
        """Where an op is opaque by design, compares the rest of the program."""
        function, inputs = program
        found = _evaluated(program)
        for gap in OPAQUE_OPS:
            if isinstance(found, str) and gap.may_explain(function, found):
                self.explanations.add(("symbolic", gap.name))
                if execution.undefined:
                    # With no results to evaluate, only the conditions can be left open.
                    bare = replace(function, body=replace(function.body, yields=()), result_types=())
                    if _evaluated(Program(bare, inputs)) == []:
                        self._fail("symbolic", program, "undefined", "defined")
                    return
                function = gap.avoided_in(function, execution)
                execution = attempt(function, inputs, LLVM)
                found = _evaluated(Program(function, inputs))
        self.compare_exactly("symbolic", Program(function, inputs), execution, found)

    def compare_lowered(
        self, program: Program, execution: Execution, found: Lowered, lowering: Lowering
    ) -> None:
        expected, function = execution.encoded, program.function
        avoided = []
        while isinstance(found, str) or not self._matches("MLIR", program, expected, found):
            symptom = found if isinstance(found, str) else WRONG_RESULT
            candidates = [
                each for each in DEPARTURES if each not in avoided and each.may_explain(function, symptom)
            ]
            if not candidates:
                self._fail("MLIR", Program(function, program.inputs), expected, found)
                return
            avoided.append(candidates[0])
            function = candidates[0].avoided_in(function, run(function, program.inputs, LLVM))
            (found,) = lowering.run([Program(function, program.inputs)])
        self.explanations.update(("MLIR", departure.name) for departure in avoided)

    def _matches(self, account: str, program: Program, expected: list[Encoded], found: list[Encoded]) -> bool:
        closeness = agreement(program, expected, found, LLVM, may_refine=account == "MLIR")
        if closeness == "within float latitude":
            self.explanations.add((account, "float-latitude"))
        return closeness != "none"

    def _fail(self, account: str, program: Program, expected: object, found: object) -> None:
        self.has_failed = True
        self.tally.unexplained.append(Disagreement(self.seed, account, program, expected, found))
