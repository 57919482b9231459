"""The symbolic semantics, on concrete inputs, against the NumPy interpreter."""

import pytest

from shapecheck.check.evaluation import evaluate
from shapecheck.concrete.interpreter import CannotRun, Undefined, run
from shapecheck.concrete.numbers import is_nan
from shapecheck.fuzz.mutations import perturbed_inputs, valid_mutant
from shapecheck.fuzz.programs import KINDS, random_program
from shapecheck.mlir.printer import print_function


def comparable(function, results):
    return results and [
        (
            tuple(result.shape),
            ["nan" if cell and is_nan(cell, value.element_type) else cell for cell in result.elements],
        )
        for value, result in zip(function.body.yields, results)
    ]


def interpreted(function, inputs, llvm):
    try:
        return run(function, inputs, llvm).encoded
    except Undefined:
        return None


def assert_agreement(function, inputs, llvm=22):
    expected = comparable(function, interpreted(function, inputs, llvm))
    actual = comparable(function, evaluate(function, inputs, llvm))
    assert actual == expected, f"{print_function(function, llvm=llvm)}{inputs}"


def assert_agreement_nearby(program, seed, llvm=22):
    """Also on a changed input and a changed op, which are often undefined."""
    function, inputs = program
    assert_agreement(function, inputs, llvm)
    assert_agreement(function, perturbed_inputs(function, inputs, seed), llvm)
    assert_agreement(valid_mutant(function, seed, llvm) or function, inputs, llvm)


EXACT_KINDS = [kind for kind in KINDS if kind != "reduction"]


@pytest.mark.parametrize("kind", EXACT_KINDS)
def test_one_op(kind):
    for seed in range(4 if kind.startswith("tiled") else 10):
        assert_agreement_nearby(random_program(seed, kinds=[kind], steps=1), seed)


@pytest.mark.parametrize("kind", ["pack", "unpack", "expand_shape"])
def test_one_op_of_an_older_release(kind):
    for seed in range(8):
        assert_agreement_nearby(random_program(seed, kinds=[kind], steps=1, llvm=16), seed, llvm=16)


def test_chains_of_ops():
    for seed in range(12):
        assert_agreement_nearby(random_program(seed, kinds=EXACT_KINDS, steps=3), seed)


def test_a_reduction_has_opaque_elements_but_exact_conditions():
    outcomes = set()
    for seed in range(30):
        function, inputs = random_program(seed, kinds=["reduction"], steps=1)
        inputs = perturbed_inputs(function, inputs, seed)
        try:
            is_defined = evaluate(function, inputs) is not None
        except CannotRun:
            is_defined = True
        assert is_defined == (interpreted(function, inputs, 22) is not None), print_function(function)
        outcomes.add(is_defined)
    assert outcomes == {False, True}
