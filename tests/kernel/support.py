"""What the tests of kernels share."""

import pytest

from shapecheck.concrete.interpreter import Undefined, run
from shapecheck.errors import InputError
from shapecheck.fuzz.agreement import agreement
from shapecheck.fuzz.programs import Program
from shapecheck.kernel.listing import list_results
from shapecheck.kernel.targets import TARGETS
from shapecheck.kernel.toolchain import Host, find_toolchain
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_text

ARCHITECTURES = ("x86_64", "aarch64")
TIMEOUT = 300


def toolchain(target=None, runner=None):
    """Skips the test where this machine cannot build for the target, or run it."""
    try:
        return find_toolchain(target, runner=runner)
    except InputError as error:
        pytest.skip(error.cause)


def is_refused(target):
    """True where neither this CPU nor qemu has the target's instructions, once shapecheck has said so."""
    if TARGETS[target].runs_under_qemu or TARGETS[target].features <= Host.this().features:
        return False
    with pytest.raises(InputError, match="this CPU cannot run"):
        find_toolchain(target)
    return True


def function(text):
    (only,) = read_text(text, "test.mlir")
    return only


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
