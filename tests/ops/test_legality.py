"""Random ops and slightly broken ones, before the symbolic verifier, the concrete one and `mlir-opt`."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shapecheck.concrete import verifier
from shapecheck.fuzz.legality import symbolic_violation
from shapecheck.fuzz.mutations import mutant
from shapecheck.fuzz.programs import random_program
from shapecheck.mlir.printer import print_function
from tests.concrete.compiler import complaints
from tests.strategies import RANDOMS, programs

COUNTS = {24: 150, 22: 250, 21: 40, 19: 70, 16: 70}
NOT_IN_THIS_RELEASE = re.compile("is unknown|non-function type|unregistered|CombiningKind to be")
MISSED_BY_16 = re.compile("(low|high) pads?, but|its results have the types")
"""Such ops have no meaning, so they are invalid here for every release."""
MISSED_BEFORE_21 = re.compile("must yield the results|its initial value")
MISSED_BY_ALL = re.compile(r"vector<[\dx]*\[|vector\.scatter")
"""Likewise: several verifiers take `[4]` for `4`, and that of a scatter does not look at its result."""


def described(op):
    inner = [op, *(each for block in op.blocks() for each in block.ops)]
    return " ".join(
        f"{each.name} {value.type}" for each in inner for value in (*each.used_values(), *each.results)
    )


def batch(llvm):
    """Seeded, since one run of a compiler judges them all."""
    valid = [random_program(seed, steps=1, llvm=llvm).function for seed in range(COUNTS[llvm])]
    return valid + [mutant(each, seed) for seed, each in enumerate(valid * 2)]


@pytest.mark.parametrize("llvm", COUNTS)
@settings(max_examples=100)
@given(data=st.data(), random=RANDOMS)
def test_both_verifiers_blame_the_same_op(llvm, data, random):
    valid = data.draw(programs(steps=1, llvm=llvm)).function
    for each in (valid, mutant(valid, random), mutant(valid, random)):
        symbolic, concrete = symbolic_violation(each, llvm), verifier.first_violation(each, llvm)
        assert (symbolic and symbolic.op) is (concrete and concrete.op), print_function(each, llvm=llvm)


@pytest.mark.parametrize("llvm", [24, 22, 19, 16])
def test_mlir_opt_gives_the_same_answer(llvm):
    texts = [print_function(each, llvm=llvm) for each in batch(llvm)]
    theirs = complaints(texts, llvm)
    assert COUNTS[llvm] / 2 < sum(map(bool, theirs)) < 2 * COUNTS[llvm]
    for program, text, complaint in zip(batch(llvm), texts, theirs):
        ours = verifier.first_violation(program, llvm)
        if complaint is None:
            is_known = ours is None or (ours.op and MISSED_BY_ALL.search(described(ours.op)))
            is_known = is_known or (llvm < 21 and MISSED_BEFORE_21.search(ours.reason))
            assert is_known or (llvm == 16 and MISSED_BY_16.search(ours.reason)), text
        else:
            assert ours is not None or NOT_IN_THIS_RELEASE.search(complaint), f"{text}{complaint}"
