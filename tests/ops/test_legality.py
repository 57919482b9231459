"""The symbolic legality against the concrete verifier, which is tested against `mlir-opt`."""

import pytest

from shapecheck.check.functions import first_violation
from shapecheck.concrete import verifier
from shapecheck.fuzz.mutations import mutant
from shapecheck.fuzz.programs import random_program
from shapecheck.mlir.printer import print_function


@pytest.mark.parametrize(("llvm", "count"), [(22, 300), (21, 60), (19, 60), (16, 60)])
def test_both_verifiers_blame_the_same_op(llvm, count):
    for seed in range(count):
        function = random_program(seed, steps=1, llvm=llvm).function
        for each in (function, mutant(function, seed), mutant(function, count + seed)):
            symbolic, concrete = first_violation(each, llvm), verifier.first_violation(each, llvm)
            assert (symbolic and symbolic.op) is (concrete and concrete.op), print_function(each, llvm=llvm)
