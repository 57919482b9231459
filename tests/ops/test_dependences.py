"""Loops whose steps depend on each other, which a careless summary would get wrong.

Each case in `dependences.mlir` takes no arguments. The symbolic account must give what the interpreter
does. Where a case says `// may stay opaque`, it may also decline to answer.
"""

import contextlib
import re
from pathlib import Path

import pytest

from shapecheck.check.evaluation import evaluate
from shapecheck.concrete.interpreter import attempt
from shapecheck.concrete.stops import CannotRun
from shapecheck.mlir.reader import read_text
from shapecheck.options import DEFAULT_LLVM

CASES = Path(__file__).with_name("dependences.mlir").read_text().split("// -----\n")


@pytest.mark.parametrize("text", CASES, ids=lambda text: re.search("// case: (.*)", text)[1])
def test_the_symbolic_account_follows_the_interpreter(text):
    (function,) = read_text(text)
    run = attempt(function, (), DEFAULT_LLVM)
    expected = None if run.undefined else [each.elements for each in run.encoded]
    with contextlib.suppress(*[CannotRun] * ("// may stay opaque" in text)):
        found = evaluate(function, ())
        assert (found and [each.elements for each in found]) == expected
