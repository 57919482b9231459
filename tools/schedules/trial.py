"""One seed: a program, its schedule, the verdict, and what the interpreter says of that verdict."""

from __future__ import annotations

import pkgutil
import shlex
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from random import Random

from shapecheck.batch.pool import internal_error
from shapecheck.check.buffers.harness import harnessed
from shapecheck.check.buffers.signatures import pairings
from shapecheck.check.function_pair import check_pair
from shapecheck.concrete.effort import Effort
from shapecheck.concrete.replay import is_defined, replay
from shapecheck.errors import InputError
from shapecheck.fuzz.mutations import valid_mutant
from shapecheck.ir import Function, Inputs
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_text
from shapecheck.mlir.tool import Tool
from shapecheck.options import Options
from shapecheck.results import Result
from tools.schedules import kinds
from tools.schedules.layers import random_program
from tools.schedules.schedule import KINDS, Schedule, Unsuited

for module in pkgutil.iter_modules(kinds.__path__):
    import_module(f"{kinds.__name__}.{module.name}")

_DRAWS = 5000
_INPUTS = 3
_DRAWS_PER_MUTANT = 4


@dataclass
class Trial:
    seed: int
    kind: str
    schedule: Schedule
    input: str
    output: str
    result: Result
    seconds: float
    """Of CPU time, for the verdict alone."""
    inputs: int = 0
    """On which both sides of a proved pair were run."""
    mutants: list[str] = field(default_factory=list)
    """The verdict on each mutant of a proved pair that differs under the interpreter."""
    false_proofs: list[Function] = field(default_factory=list)
    """*After*, or mutants of it, that were proved and yet differ."""

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.seed}"

    def save(self, parent: Path) -> None:
        folder = parent / self.name
        folder.mkdir(parents=True, exist_ok=True)
        files = {
            "before": self.input,
            "after": self.output,
            "schedule": f"// RUN: mlir-opt %s {shlex.join(self.schedule.flags)}\n{self.schedule.text}",
            **{f"false-proof-{n}": print_function(each) for n, each in enumerate(self.false_proofs)},
        }
        for name, text in files.items():
            (folder / f"{name}.mlir").write_text(text)


class _NoSearch(Effort):
    is_spent = True


def run_trial(seed: int, kind: str, compiler: Tool, options: Options, mutants: int) -> Trial:
    random = Random(f"{kind} {seed}")
    schedule, input, output = _scheduled(random, kind, compiler)
    (before,), (after,) = read_text(input), read_text(output)
    start = time.process_time()
    result = _verdict(before, after, options)
    trial = Trial(seed, kind, schedule, input, output, result, time.process_time() - start)
    if result.verdict != "proved":
        return trial
    inputs = [schedule.program.inputs(random) for _ in range(_INPUTS)]
    trial.inputs = sum(all(is_defined(side, each) for side in _on_values(before, after)) for each in inputs)
    if _differs(before, after, inputs):
        trial.false_proofs.append(after)
    is_bufferized = any(op.uses_memory for op in after.body.ops)
    drawn = (valid_mutant(after, random.getrandbits(32)) for _ in range(mutants * _DRAWS_PER_MUTANT))
    for mutant in _without_one_copy(output) if is_bufferized and mutants else drawn:
        if mutant and _differs(before, mutant, inputs):
            trial.mutants.append(_verdict(before, mutant, options).verdict)
            if trial.mutants[-1] == "proved":
                trial.false_proofs.append(mutant)
            if len(trial.mutants) == mutants and not is_bufferized:
                break
    return trial


def _scheduled(random: Random, kind: str, compiler: Tool) -> tuple[Schedule, str, str]:
    """Draws until the compiler accepts a schedule and changes the program."""
    reason = "no program suits it"
    for _ in range(_DRAWS):
        schedule = Schedule(random, random_program(random))
        try:
            KINDS[kind](schedule)
        except Unsuited:
            continue
        cleanup = ["--canonicalize", "--cse"] if random.random() < 0.6 else []
        schedule.passes += cleanup
        ran = compiler.run(schedule.text, schedule.flags)
        start = schedule.start if ran.ok else None
        input = compiler.run(start.text, start.flags).output if start else schedule.program.text
        if ran.ok and _is_changed(compiler, input, ran.output, cleanup):
            return schedule, input, ran.output
        reason = ran.reason or "it changes nothing"
    raise RuntimeError(f"{kind} could not be applied: {reason}")


def _is_changed(compiler: Tool, input: str, output: str, cleanup: Sequence[str]) -> bool:
    """Output that the compiler cannot read back is no program, so there is nothing to check."""
    try:
        return _body(output) != _body(compiler.run(input, cleanup).output)
    except InputError:
        if compiler.run(output).ok:
            raise
        return False


def _body(module: str) -> str:
    return print_function(*read_text(module))


def _verdict(before: Function, after: Function, options: Options) -> Result:
    try:
        return check_pair(before, after, options)
    except Exception as error:  # a finding, which must not cost the rest of a long run
        return Result(name=before.name, verdict="unknown", detail=internal_error(error))


def _differs(before: Function, after: Function, inputs: Sequence[Inputs]) -> bool:
    return any(replay(*_on_values(before, after), each, effort=_NoSearch()) for each in inputs)


def _on_values(before: Function, after: Function) -> tuple[Function, Function]:
    harness = harnessed(before, after, pairings(before, after)[0])
    return harness.before, harness.after


def _without_one_copy(module: str) -> Iterator[Function]:
    lines = module.split("\n")
    for number, line in enumerate(lines):
        if line.lstrip().startswith("memref.copy"):
            yield from read_text("\n".join(lines[:number] + lines[number + 1 :]))
