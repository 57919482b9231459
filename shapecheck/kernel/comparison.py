"""Builds and runs the kernel for some cases, and turns what it prints into a verdict."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from shapecheck.c.c_text import BeyondC
from shapecheck.concrete.replay import replay
from shapecheck.concrete.wording import counted
from shapecheck.kernel.cases import PairWithRuns, describe_run, shapes_of, spell_runs
from shapecheck.kernel.result import KernelResult
from shapecheck.kernel.source import comparison_source
from shapecheck.kernel.toolchain import SOURCE_FILE, Toolchain
from shapecheck.mlir.printer import print_function, value_names
from shapecheck.mlir.tool import ToolRun
from shapecheck.report.outcome import with_objection
from shapecheck.results import Kind, Result

SCRIPT_FILE = "build.sh"

_LINE = re.compile(r"^input (\d+) (agrees|is left out|differs)(?: \(([\w-]+)\))?: (.*)", re.M)
_FINISHED = re.compile(r"^none of \d+ inputs differs$", re.M)
_SANITIZER_REPORT = re.compile(r"(?:runtime error|SUMMARY): .*")
_BLAME = "this is a fault of shapecheck or of the C compiler"
_PLEA = "please report it with the files of --emit"


def compare_cases(
    proof: Result, cases: Sequence[PairWithRuns], toolchain: Toolchain, llvm: int, timeout: float
) -> Result:
    """`proof` is what the solver says of the rewrite. The cases begin with its counterexample, if any."""
    result = KernelResult(
        name=proof.name, verdict="unknown", location=proof.location, upstream=proof.upstream
    )
    try:
        source = comparison_source(proof.name, cases, toolchain, llvm)
    except BeyondC as beyond:
        return _unsupported(result, beyond)
    ran = toolchain.execute(source, timeout)
    result = replace(result, files={SOURCE_FILE: source, SCRIPT_FILE: toolchain.script()})
    return _Reading(proof, cases, toolchain, llvm, ran).verdict(result)


def against_proof(differing: Result) -> Result:
    """Marks a difference in a rewrite that has been proved."""
    seen = "the NumPy interpreter sees it too, so this is a fault of shapecheck"
    blame = seen if differing.counterexample else _BLAME
    return with_objection(differing, f"PROVED, YET THE KERNEL DIFFERS: {blame}; {_PLEA}")


def _unsupported(result: Result, beyond: BeyondC) -> Result:
    op = beyond.op
    subject = " at ".join(str(part) for part in (op.name, op.location) if part) + ": " if op else ""
    return replace(
        result, verdict="unsupported", detail=f"{subject}{beyond}", unsupported_ops=(op.name,) if op else ()
    )


class _Reading:
    """Of what a kernel printed."""

    def __init__(
        self, proof: Result, cases: Sequence[PairWithRuns], toolchain: Toolchain, llvm: int, ran: ToolRun
    ) -> None:
        self._proof, self._toolchain, self._llvm, self._ran = proof, toolchain, llvm, ran
        self._runs = [(case, run) for case in cases for run in case.runs]
        self._lines = list(_LINE.finditer(ran.output))
        self._agreed = [self._runs[int(line[1]) - 1] for line in self._lines if line[2] == "agrees"]
        self._left_out = Counter(line[4] for line in self._lines if line[2] == "is left out")
        self._shapes = len({shapes_of(case.before, run) for case, run in self._agreed})
        self._where = f"on {toolchain.target.name} {toolchain.manner}"

    def verdict(self, result: KernelResult) -> Result:
        counts = {"inputs": len(self._agreed), "shapes": self._shapes, "left_out": self._left_out.total()}
        result = replace(result, extra={"target": self._toolchain.target.name, **counts})
        last = self._lines[-1] if self._lines else None
        if last and last[2] == "differs":
            return self._differs(result, len(self._lines) - 1, cast("Kind", last[3]), last[4])
        if self._ran.status == "hung" or "SIGKILL" in self._ran.reason:
            return replace(result, detail=f"the kernel {self._where} was stopped: {self._ran.reason}")
        if not (self._ran.ok and _FINISHED.search(self._ran.output)):
            report = _SANITIZER_REPORT.search(self._ran.errors)
            what = f"the kernel crashed: {report[0] if report else self._ran.reason or 'it ended early'}"
            return self._differs(result, min(len(self._lines), len(self._runs) - 1), "crash", what)
        return self._without_difference(result)

    def _differs(self, result: KernelResult, position: int, kind: Kind, what: str) -> Result:
        case, run = self._runs[position]
        (spelled,) = spell_runs(case.before, (run,))
        programs = {
            f"{name}.mlir": print_function(function, llvm=self._llvm)
            for name, function in (("before", case.before), ("after", case.after))
        }
        where = ", with ".join(filter(None, [self._where, describe_run(case.before, run)]))
        seen = self._proof.counterexample
        if seen is None or position > 0:
            seen = replay(case.before, case.after, run.inputs, self._llvm, names=value_names)
        result = replace(
            result,
            extra={**result.extra, "input": spelled},
            verdict="differs",
            kind=kind,
            counterexample=seen,
            detail=f"{what}\n{where}",
            files={**result.files, **programs},
        )
        if self._proof.verdict == "proved":
            return against_proof(result)
        return with_objection(result, f"{_BLAME}; {_PLEA}") if kind == "crash" else result

    def _without_difference(self, result: KernelResult) -> Result:
        fault = self._proof.counterexample
        if fault and self._lines[0][2] != "agrees":
            why = f"the solver's counterexample cannot be run ({self._lines[0][4]})"
            return replace(result, detail=f"{why}: {fault.summary}")
        if fault:
            return with_objection(
                replace(result, detail=fault.summary), f"REFUTED, YET THE KERNEL AGREES: {_BLAME}; {_PLEA}"
            )
        reason = next(iter(self._left_out), "")
        if not self._agreed:
            return replace(result, detail=f"no input could be run: {reason}")
        detail = f"{counted(self._shapes, 'shape')}, {counted(len(self._agreed), 'input')}, {self._where}"
        if self._left_out:
            detail += f"\nleft out {counted(self._left_out.total(), 'input')}, the first because {reason}"
        return replace(result, verdict="agrees", detail=detail)
