"""Random ops and slightly broken ones, before the symbolic verifier, the concrete one and `mlir-opt`."""

import re
from functools import cache

import pytest

from shapecheck.concrete import verifier
from shapecheck.fuzz.legality import symbolic_violation
from shapecheck.fuzz.mutations import mutant
from shapecheck.fuzz.programs import random_program
from shapecheck.mlir.printer import print_function
from tests.concrete.compiler import complaints

COUNTS = {22: 250, 21: 40, 19: 70, 16: 70}
NOT_IN_THIS_RELEASE = re.compile("is unknown|unregistered")
MISSED_BY_16 = re.compile("(low|high) pads?, but|its results have the types")
"""Such ops have no meaning, so they are invalid here for every release."""


@cache
def programs(llvm):
    valid = [random_program(seed, steps=1, llvm=llvm).function for seed in range(COUNTS[llvm])]
    return valid + [mutant(each, seed) for seed, each in enumerate(valid * 2)]


@pytest.mark.parametrize("llvm", COUNTS)
def test_both_verifiers_blame_the_same_op(llvm):
    for each in programs(llvm):
        symbolic, concrete = symbolic_violation(each, llvm), verifier.first_violation(each, llvm)
        assert (symbolic and symbolic.op) is (concrete and concrete.op), print_function(each, llvm=llvm)


@pytest.mark.parametrize("llvm", [22, 19, 16])
def test_mlir_opt_gives_the_same_answer(llvm):
    texts = [print_function(each, llvm=llvm) for each in programs(llvm)]
    theirs = complaints(texts, llvm)
    assert COUNTS[llvm] / 2 < sum(map(bool, theirs)) < 2 * COUNTS[llvm]
    for program, text, complaint in zip(programs(llvm), texts, theirs):
        ours = verifier.first_violation(program, llvm)
        if complaint is None:
            assert ours is None or (llvm == 16 and MISSED_BY_16.search(ours.reason)), text
        else:
            assert ours is not None or NOT_IN_THIS_RELEASE.search(complaint), f"{text}{complaint}"
