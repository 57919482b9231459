"""Whether what a compiler made of a case is a fault, and which faults are the same."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace

from shapecheck import ir
from shapecheck.check.buffers.signatures import passes_buffers
from shapecheck.check.function_pair import check_pair
from shapecheck.concrete.replay import replay
from shapecheck.hunt.cases import ProgramWithInput
from shapecheck.hunt.compiler import Compiler, Outcome
from shapecheck.hunt.likeness import is_unchanged
from shapecheck.mlir.printer import value_names
from shapecheck.options import Options
from shapecheck.results import Counterexample, Kind

_PARTICULARS = re.compile(r"""(?:tensor|vector|memref)<[^>]*>|\[[^\]]*\]|[-\d?][\d?x]*""")


@dataclass(frozen=True)
class Fault:
    case: ProgramWithInput
    kind: Kind
    complaint: str = ""
    """How the compiler died, or what its verifier said."""
    counterexample: Counterexample | None = None
    is_hang: bool = False

    @property
    def symptom(self) -> tuple[str, ...]:
        """What stays the same while a case is reduced."""
        at_fault = self.counterexample and self.counterexample.op
        if self.kind in ("shape", "value"):
            return (self.kind,)
        return self.kind, _PARTICULARS.sub("", self.complaint) or at_fault or ""

    @property
    def cause(self) -> tuple[str, ...]:
        """Of a case from which no op can be taken."""
        steps = self.case.steps
        names = {value: op.mnemonic or op.name for op in steps for value in op.results}
        uses = {
            f"{op.mnemonic or op.name} of {names[value]}"
            for op in steps
            for value in op.used_values()
            if value in names
        }
        return *self.symptom, *sorted({*(op.mnemonic or op.name for op in steps), *uses})


@dataclass(frozen=True)
class Undecided:
    why: str


def fault_on_its_input(case: ProgramWithInput, outcome: Outcome, compiler: Compiler) -> Fault | None:
    if outcome.status in ("crashed", "hung"):
        return Fault(
            case, "crash", f"{compiler.tool.name} {outcome.reason}", is_hang=outcome.status == "hung"
        )
    found = None
    if outcome.function is not None and not is_unchanged(case.function, outcome.function):
        found = _difference(case, outcome.function, compiler.options)
    if outcome.status == "invalid":
        complaint = f"{compiler.tool.name} rejects its own output: {outcome.reason}"
        return Fault(case, "invalid-ir", complaint, found if found and found.kind == "invalid-ir" else None)
    return _fault(case, found) if found else None


def _difference(case: ProgramWithInput, after: ir.Function, options: Options) -> Counterexample | None:
    """Only the checker knows how to pair the buffers of two functions."""
    before = case.function
    if any(passes_buffers(each) or any(op.uses_memory for op in each.body.ops) for each in (before, after)):
        return check_pair(before, after, options).counterexample
    reorders_sums = False if options.exact_floats else None
    return replay(before, after, case.inputs, options.llvm, names=value_names, reorders_sums=reorders_sums)


def fault_on_any_input(
    case: ProgramWithInput, outcome: Outcome, compiler: Compiler, seconds: float = math.inf
) -> Fault | Undecided | None:
    """None only if the output is proved right for all sizes, or if the passes refuse the case."""
    if outcome.status == "failed":
        return None
    if outcome.status != "ok":
        return fault_on_its_input(case, outcome, compiler) or Undecided(outcome.reason)
    if outcome.function is None:
        return Undecided(f"no function can be read from what {compiler.tool.name} printed")
    if is_unchanged(case.function, outcome.function):
        return None
    if _changes_signature(outcome.function):
        return Undecided("the passes change the function's signature")
    options = replace(compiler.options, timeout=min(compiler.options.timeout, seconds))
    result = check_pair(case.function, outcome.function, options)
    if result.counterexample:
        return _fault(case, result.counterexample)
    return None if result.verdict == "proved" else Undecided(result.detail)


def _changes_signature(after: ir.Function) -> bool:
    """As a lowering does, on purpose."""
    return any(isinstance(each, ir.OtherType) for each in after.result_types)


def _fault(case: ProgramWithInput, found: Counterexample) -> Fault:
    """The counterexample may also give inputs to globals and out-parameters, which a case leaves out."""
    if found.inputs:
        hidden = () if found.vscale is None else (found.vscale,)
        case = replace(case, inputs=(*found.inputs[: len(case.arguments)], *hidden))
    return Fault(case, found.kind, counterexample=found)
