import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import shapecheck.ir as ir
from shapecheck.concrete.interpreter import run
from shapecheck.concrete.replay import is_defined
from shapecheck.concrete.verifier import first_violation
from shapecheck.dialects.lanes.op import Lookup, Reach
from shapecheck.dialects.opaque.op import Opaque
from shapecheck.dialects.pack.op import Pack
from shapecheck.dialects.slices.op import ExtractSlice
from shapecheck.fuzz.mutations import mutant, perturbed_inputs, valid_mutant
from shapecheck.fuzz.programs import ELEMENTS, random_program
from shapecheck.mlir.printer import print_function
from tests.strategies import programs
from tests.support import ops_on_values

PROGRAMS = [random_program(seed) for seed in range(300)]
OPS = [op for function, _ in PROGRAMS for op in function.body.walk()]


@pytest.mark.parametrize("llvm", [16, 19, 22, 24])
@settings(max_examples=150)
@given(data=st.data())
def test_programs_are_valid_and_defined(llvm, data):
    function, inputs = data.draw(programs(llvm=llvm))
    assert len(run(function, inputs, llvm).encoded) == len(function.result_types) > 0


def test_a_seed_decides_the_program():
    for seed, (function, inputs) in enumerate(PROGRAMS[:30]):
        again = random_program(seed)
        assert (print_function(again.function), again.inputs) == (print_function(function), inputs)


def test_every_modelled_op_and_element_type_comes_up():
    modelled = ops_on_values() - {Opaque, Lookup, Reach}
    kinds = ["vector_extract_or_insert", "vector_slice"]
    rare = [random_program(seed, kinds=kinds, llvm=19) for seed in range(40)]
    assert {type(op) for op in (*OPS, *(op for each, _ in rare for op in each.body.ops))} == modelled
    assert {value.element_type for op in OPS for value in op.results} >= set(ELEMENTS)


def test_the_awkward_cases_come_up():
    slices = [op for op in OPS if isinstance(op, ExtractSlice)]
    packs = [op for op in OPS if isinstance(op, Pack)]
    assert any(isinstance(stride, int) and stride < 0 for op in slices for stride in op.strides)
    assert any(op.result.tensor_type.rank < len(op.sizes) for op in slices)
    assert any(isinstance(tile, ir.Value) for op in packs for tile in op.tiles)
    assert any(list(op.outer_dims_perm) != sorted(op.outer_dims_perm) for op in packs)
    assert any(
        0 in each.shape for _, inputs in PROGRAMS for each in inputs if isinstance(each, ir.TensorInput)
    )


@settings(max_examples=20)
@given(programs(kinds=["pack"], steps=2, elements=[ir.F32]))
def test_one_kind_of_op_can_be_asked_for(program):
    assert sum(isinstance(op, Pack) for op in program.function.body.ops) == 2
    assert {type.element for type in program.function.result_types} == {ir.F32}


def test_mutants_are_valid_and_invalid_alike():
    invalid = [first_violation(mutant(each.function, seed)) is not None for seed, each in enumerate(PROGRAMS)]
    assert 0.2 < sum(invalid) / len(invalid) < 0.8


def test_a_valid_mutant_keeps_the_signature():
    pairs = [(each.function, valid_mutant(each.function, seed)) for seed, each in enumerate(PROGRAMS[:60])]
    pairs = [(old, new) for old, new in pairs if new is not None]
    assert sum(print_function(old) != print_function(new) for old, new in pairs) > 40
    for old, new in pairs:
        assert (new.arguments, new.result_types) == (old.arguments, old.result_types)
        assert first_violation(new) is None


def test_perturbed_inputs_are_defined_and_undefined_alike():
    defined = [is_defined(each.function, perturbed_inputs(*each, seed)) for seed, each in enumerate(PROGRAMS)]
    assert 0.2 < sum(defined) / len(defined) < 0.8
