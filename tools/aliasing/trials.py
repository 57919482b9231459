"""What is asked of each program."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from shapecheck.check.evaluation import evaluate
from shapecheck.check.function_pair import check_pair
from shapecheck.concrete.interpreter import CannotRun, Encoded, attempt, materialize
from shapecheck.fuzz.lowering import LLVM, Lowering
from shapecheck.fuzz.programs import Program
from shapecheck.mlir.reader import read_text
from shapecheck.mlir.tool import Tool
from shapecheck.options import Options
from tools.aliasing.programs import Writer

PIPELINES = (
    ("--canonicalize", "--cse"),
    ("--fold-memref-alias-ops",),
    ("--convert-linalg-to-loops",),
    ("--expand-strided-metadata", "--canonicalize"),
)


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    findings: list[str] = field(default_factory=list)


def compare_accounts(seeds: Sequence[int], lowering: Lowering, tally: Tally) -> None:
    """The threaded program must be undefined just where the interpreter is. `mlir-runner` runs the rest."""
    defined: dict[int, tuple[Program, list[Encoded]]] = {}
    for seed in seeds:
        writer = Writer(seed)
        function = read_text(writer.on_tensors)[0]
        program = Program(function, materialize(function, writer.inputs))
        execution = attempt(*program, LLVM)
        expected = None if execution.undefined else execution.encoded
        tally.counts["undefined" if expected is None else "defined"] += 1
        if expected is not None:
            defined[seed] = program, expected
        try:
            evaluated = evaluate(*program, LLVM)
        except CannotRun:
            tally.counts["not evaluated symbolically"] += 1
            continue
        found = None if evaluated is None else [Encoded(each.shape, each.elements) for each in evaluated]
        if found != expected:
            tally.findings.append(
                f"seed {seed}: threaded {found}, interpreter {expected or execution.undefined}"
            )
    for seed, lowered in zip(defined, lowering.run([program for program, _ in defined.values()])):
        if lowered != defined[seed][1]:
            tally.findings.append(f"seed {seed}: mlir-runner {lowered}, interpreter {defined[seed][1]}")


def check_rewrite(seed: int, compiler: Tool, options: Options, tally: Tally) -> None:
    """A refutation is a fault, either of the compiler or of ours."""
    text, flags = Writer(seed).on_buffers, PIPELINES[seed % len(PIPELINES)]
    ran = compiler.run(text, flags)
    result = check_pair(read_text(text)[0], read_text(ran.output)[0], options) if ran.ok else None
    tally.counts[f"rewrites {result.verdict if result else 'that the compiler rejects'}"] += 1
    if result and result.counterexample:
        tally.findings.append(f"seed {seed}, {' '.join(flags)}: {result.counterexample.summary}")
