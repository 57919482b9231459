"""The symbolic semantics, on concrete inputs, against the NumPy interpreter."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shapecheck.check.evaluation import evaluate
from shapecheck.concrete.interpreter import CannotRun, Undefined, run
from shapecheck.concrete.numbers import is_nan
from shapecheck.fuzz.mutations import perturbed_inputs, valid_mutant
from shapecheck.fuzz.programs import KINDS
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_text
from tests.strategies import RANDOMS, programs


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


def assert_agreement_nearby(program, random, llvm=22):
    """Also on a changed input and a changed op, which are often undefined."""
    function, inputs = program
    assert_agreement(function, inputs, llvm)
    assert_agreement(function, perturbed_inputs(function, inputs, random), llvm)
    mutant = valid_mutant(function, random, llvm) or function
    try:
        assert_agreement(mutant, inputs, llvm)
    except CannotRun:
        # Other iterators or another body may leave a reduction that is no fold, and has opaque elements.
        assert mutant is not function and any(
            "reduction" in getattr(op, "iterators", ()) for op in mutant.body.ops
        )


@pytest.mark.parametrize("name", ["minnumf", "maxnumf"])
def test_a_zero_that_proofs_leave_open_still_has_a_value(name):
    text = f"func.func @f(%a: f32, %b: f32) -> f32 {{ %r = arith.{name} %a, %b : f32 return %r : f32 }}"
    (function,) = read_text(text)
    assert_agreement(function, (0, 1 << 31))


# Two math libraries may differ in the last bit, which test_folding.py allows for.
EXACT_KINDS = [kind for kind in KINDS if kind not in ("reduction", "inexact_math")]


@pytest.mark.parametrize("kind", EXACT_KINDS)
def test_one_op(kind):
    @settings(max_examples=5 if kind.startswith("tiled") else 12)
    @given(programs(kinds=[kind], steps=1), RANDOMS)
    def check(program, random):
        assert_agreement_nearby(program, random)

    check()


@pytest.mark.parametrize("kind", ["pack", "unpack", "expand_shape"])
@settings(max_examples=10)
@given(data=st.data(), random=RANDOMS)
def test_one_op_of_an_older_release(kind, data, random):
    assert_agreement_nearby(data.draw(programs(kinds=[kind], steps=1, llvm=16)), random, llvm=16)


@settings(max_examples=15)
@given(programs(kinds=EXACT_KINDS, steps=3), RANDOMS)
def test_chains_of_ops(program, random):
    assert_agreement_nearby(program, random)


def test_a_reduction_has_opaque_elements_but_exact_conditions():
    outcomes = set()

    @settings(max_examples=60)
    @given(programs(kinds=["reduction"], steps=1), RANDOMS)
    def check(program, random):
        function, inputs = program.function, perturbed_inputs(*program, random)
        try:
            is_defined = evaluate(function, inputs) is not None
        except CannotRun:
            is_defined = True
        assert is_defined == (interpreted(function, inputs, 22) is not None), inputs
        outcomes.add(is_defined)

    check()
    assert outcomes == {False, True}
