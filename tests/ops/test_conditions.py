"""Programs that break one condition of one op. Both accounts must reject each, and so must `mlir-opt`.

The files in `conditions/` hold cases with `// -----` between them, each under these lines:

    // invalid: REASON      or      // undefined: REASON      or      // not modelled: REASON
    // llvm: 19             optional
    // mlir-opt accepts it  optional: its verifier lacks the rule, but the op has no meaning

REASON is part of what the symbolic account says. A program that is undefined takes no arguments.
"""

import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from shapecheck.check.evaluation import evaluate
from shapecheck.concrete import verifier
from shapecheck.concrete.interpreter import attempt
from shapecheck.core.arguments import Arguments
from shapecheck.core.pairs import lift_alone
from shapecheck.core.stops import Illegal, NotModelled
from shapecheck.mlir.reader import read_text
from shapecheck.options import DEFAULT_LLVM
from shapecheck.search.guesses import new_run
from shapecheck.smt.prover import Prover
from tests.concrete.compiler import complaints
from tests.support import COMPILERS


@dataclass
class Case:
    kind: str
    reason: str
    llvm: int
    text: str

    @property
    def function(self):
        return read_text(self.text, "case.mlir", self.llvm)[0]

    def lift(self):
        function = self.function
        return lift_alone(function, Arguments(function).values, new_run(Prover(60), self.llvm, unroll=6))


def parsed(text):
    kind, reason = re.search("^// (invalid|undefined|not modelled): (.*)$", text, re.MULTILINE).groups()
    llvm = re.search(r"^// llvm: (\d+)$", text, re.MULTILINE)
    return Case(kind, reason, int(llvm[1]) if llvm else DEFAULT_LLVM, text)


def cases(kind):
    return [
        pytest.param(text, id=f"{path.stem}/{parsed(text).reason}")
        for path in sorted((Path(__file__).parent / "conditions").glob("*.mlir"))
        for text in path.read_text().split("// -----\n")
        if parsed(text).kind == kind
    ]


@pytest.mark.parametrize("text", cases("invalid"))
def test_invalid(text):
    case = parsed(text)
    assert verifier.first_violation(case.function, case.llvm) is not None
    with pytest.raises(Illegal, match=re.escape(case.reason)):
        case.lift()


@pytest.mark.parametrize("text", cases("undefined"))
def test_undefined(text):
    case = parsed(text)
    assert verifier.first_violation(case.function, case.llvm) is None
    assert attempt(case.function, (), case.llvm).undefined is not None
    assert any(case.reason in each.reason for each in case.lift().premises.defined)
    assert evaluate(case.function, (), case.llvm) is None


@pytest.mark.parametrize("text", cases("not modelled"))
def test_not_modelled(text):
    case = parsed(text)
    with pytest.raises(NotModelled, match=re.escape(case.reason)):
        case.lift()


@pytest.mark.parametrize("llvm", COMPILERS)
def test_mlir_opt_rejects_just_the_invalid_ones(llvm):
    every = [parsed(each.values[0]) for kind in ("invalid", "undefined") for each in cases(kind)]
    own = [case for case in every if case.llvm == llvm]
    for case, complaint in zip(own, complaints([case.text for case in own], llvm)):
        is_rejected = case.kind == "invalid" and "// mlir-opt accepts it" not in case.text
        assert (complaint is not None) == is_rejected, f"{case.text}{complaint}"
