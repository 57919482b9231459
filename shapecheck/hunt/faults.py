"""Whether what a compiler made of a case is a fault, and which faults are the same."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from shapecheck import ir
from shapecheck.check.function_pair import check_pair
from shapecheck.concrete.replay import replay
from shapecheck.hunt.cases import ProgramWithInput
from shapecheck.hunt.compiler import Compiler, Outcome
from shapecheck.hunt.likeness import is_unchanged
from shapecheck.mlir.printer import value_names
from shapecheck.options import Options
from shapecheck.results import Counterexample, Kind

_PARTICULARS = re.compile(r"""tensor<[^>]*>|\[[^\]]*\]|[-\d?][\d?x]*""")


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
        names = {op.result: op.mnemonic for op in self.case.steps}
        uses = {
            f"{names[op.result]} of {names[value]}"
            for op in self.case.steps
            for value in op.used_values()
            if value in names
        }
        return *self.symptom, *sorted({*names.values(), *uses})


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
        found = replay(case.function, outcome.function, case.inputs, compiler.llvm, names=value_names)
    if outcome.status == "invalid":
        complaint = f"{compiler.tool.name} rejects its own output: {outcome.reason}"
        return Fault(case, "invalid-ir", complaint, found if found and found.kind == "invalid-ir" else None)
    return _fault(case, found) if found else None


def fault_on_any_input(
    case: ProgramWithInput, outcome: Outcome, compiler: Compiler, options: Options
) -> Fault | Undecided | None:
    """None only if the output is proved right for all sizes."""
    if outcome.status == "failed":
        return None
    if outcome.status != "ok":
        return fault_on_its_input(case, outcome, compiler) or Undecided(outcome.reason)
    if outcome.function is None:
        return Undecided(f"no function can be read from what {compiler.tool.name} printed")
    if is_unchanged(case.function, outcome.function):
        return None
    if _changes_signature(case.function, outcome.function):
        return Undecided("the passes change the function's signature")
    result = check_pair(case.function, outcome.function, options)
    if result.counterexample:
        return _fault(case, result.counterexample)
    return None if result.verdict == "proved" else Undecided(result.detail)


def _changes_signature(before: ir.Function, after: ir.Function) -> bool:
    """As bufferization does, on purpose."""
    types = (*after.result_types, *(value.type for value in after.arguments))
    return len(before.arguments) != len(after.arguments) or any(
        isinstance(each, ir.OtherType | ir.MemRefType) for each in types
    )


def _fault(case: ProgramWithInput, found: Counterexample) -> Fault:
    return Fault(replace(case, inputs=found.inputs or case.inputs), found.kind, counterexample=found)
