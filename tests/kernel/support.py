"""What the tests of kernels share."""

import pytest

from shapecheck.concrete.interpreter import Undefined, run
from shapecheck.errors import InputError
from shapecheck.fuzz.agreement import agreement
from shapecheck.fuzz.programs import Program
from shapecheck.kernel.cases import Case, Run
from shapecheck.kernel.comparison import compare_cases
from shapecheck.kernel.listing import list_results
from shapecheck.kernel.toolchain import find_toolchain
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_text
from shapecheck.results import Result

ARCHITECTURES = ("x86_64", "aarch64")
TIMEOUT = 300


def toolchain(target=None):
    """Skips the test where this machine cannot build for the target, or run it."""
    try:
        return find_toolchain(target)
    except InputError as error:
        pytest.skip(error.cause)


def function(text):
    (only,) = read_text(text, "test.mlir")
    return only


def compare(before, after, inputs, target=None, verdict="unknown", timeout=TIMEOUT):
    """Of two functions as text, of which the solver is taken to have said `verdict`."""
    case = Case(function(before), function(after), tuple(map(Run, inputs)))
    return compare_cases(Result(name="f", verdict=verdict), [case], toolchain(target), 22, timeout)


def assert_same_as_numpy(programs, target, llvm=22):
    """`programs` has a function and a list of inputs for each. Returns how many runs were undefined."""
    undefined = 0
    for (program, inputs), listed in zip(programs, list_results(programs, toolchain(target), llvm, TIMEOUT)):
        for each, found in zip(inputs, listed):
            try:
                expected = run(program, each, llvm).encoded
            except Undefined:
                undefined += 1
                is_same = found == "undefined"
                expected = "undefined"
            else:
                is_same = (
                    not isinstance(found, str)
                    and agreement(Program(program, each), expected, found, llvm, may_refine=False) != "none"
                )
            assert is_same, f"{print_function(program)}on {each}\nNumPy: {expected}\nC: {found}"
    return undefined
