"""The C of whole programs against the NumPy interpreter."""

import itertools

import pytest

from shapecheck import ir
from shapecheck.c.writer import writes_c
from shapecheck.check.evaluation import evaluate
from shapecheck.concrete.contents import materialize
from shapecheck.concrete.interpreter import Encoded, attempt
from shapecheck.fuzz.mutations import perturbed_inputs, valid_mutant
from shapecheck.fuzz.programs import KINDS, random_program
from shapecheck.ir import TensorInput
from shapecheck.ir.registry import expands
from tests.kernel.support import assert_same_as_numpy, function
from tests.support import ops_on_values

RACING_FORALL = """
func.func @f(%x: tensor<?xi32>, %n: index, %read: index, %size: index, %step: index) -> tensor<?xi32> {
  %r = scf.forall (%i) = (0) to (%n) step (%step) shared_outs(%out = %x) -> tensor<?xi32> {
    %from = arith.addi %i, %read : index
    %old = tensor.extract_slice %out[%from] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %new = arith.addi %old, %old : tensor<?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%i] [%size] [1] : tensor<?xi32> into tensor<?xi32>
    }
  }
  return %r : tensor<?xi32>
}"""
RACING_GENERIC = """
func.func @f(%x: tensor<?xi16>, %y: tensor<?xi16>) -> tensor<?xi16> {
  %r = linalg.generic {indexing_maps = [affine_map<(d) -> (d)>, affine_map<(d) -> (d floordiv 2)>],
                       iterator_types = ["parallel"]} ins(%x : tensor<?xi16>) outs(%y : tensor<?xi16>) {
  ^bb0(%a: i16, %b: i16):
    linalg.yield %a : i16
  } -> tensor<?xi16>
  return %r : tensor<?xi16>
}"""
SWAPPING_LOOP = """
func.func @f(%x: tensor<2xi8>, %n: index, %v: i8) -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %y = tensor.insert %v into %x[%c0] : tensor<2xi8>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %y, %b = %x) -> (tensor<2xi8>, tensor<2xi8>) {
    %c = tensor.insert %v into %a[%c1] : tensor<2xi8>
    %d = arith.addi %c, %y : tensor<2xi8>
    scf.yield %b, %d : tensor<2xi8>, tensor<2xi8>
  }
  return %r#0, %r#1, %r#0 : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>
}"""
UNSPECIFIED_OPERANDS = """
func.func @f(%use: i1, %pick: i1) -> (index, index, index, index, index) {
  %poison = ub.poison : index
  %c2 = arith.constant 2 : index
  %size = arith.select %use, %poison, %c2 : index
  %sum = arith.addi %poison, %c2 : index
  %r = arith.select %pick, %sum, %c2 : index
  %unused = affine.apply affine_map<(d0, d1) -> (d1)>(%size, %c2)
  %quotient = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%r)[%size]
  %parts:2 = affine.delinearize_index %r into (2) : index, index
  %linear = affine.linearize_index [%r, %c2] by (3) : index
  return %r, %unused, %quotient, %parts#1, %linear : index, index, index, index, index
}"""
PROMISES_ON_INDICES = """
func.func @f(%i: index, %j: index) -> (index, index, index, i32, index) {
  %c2 = arith.constant 2 : index
  %half = arith.divui %i, %c2 exact : index
  %sum = arith.addi %i, %j overflow<nuw> : index
  %product = arith.muli %i, %j overflow<nsw, nuw> : index
  %narrow = arith.index_castui %i nneg : index to i32
  %linear = affine.linearize_index disjoint [%i, %j] by (%j, 2) : index
  return %half, %sum, %product, %narrow, %linear : index, index, index, i32, index
}"""
WHOLE_SELECT = """
func.func @f(%pick: i1, %is_known: i1, %x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi8> {
  %poison = ub.poison : i1
  %condition = arith.select %is_known, %pick, %poison : i1
  %r = arith.select %condition, %x, %y : tensor<?xi8>
  return %r : tensor<?xi8>
}"""
DIVIDING = """
func.func @f(%x: i8, %y: i8, %known_x: i1, %known_y: i1) -> i8 {
  %poison = ub.poison : i8
  %a = arith.select %known_x, %x, %poison : i8
  %b = arith.select %known_y, %y, %poison : i8
  %r = arith.OP %a, %b : i8
  return %r : i8
}"""
ROOMY_PACK = """
func.func @f(%x: tensor<?xf16>, %d: tensor<?x2xf16>) -> (tensor<?x2xf16>, tensor<?xf16>) {
  %p = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<?xf16> -> tensor<?x2xf16>
  %u = linalg.unpack %d inner_dims_pos = [0] inner_tiles = [2] into %x : tensor<?x2xf16> -> tensor<?xf16>
  return %p, %u : tensor<?x2xf16>, tensor<?xf16>
}"""
SPREADING_COPY = """
func.func @f(%x: tensor<i8>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.copy ins(%x : tensor<i8>) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}"""
DELINEARIZING = """
func.func @f(%i: index, %n: index) -> (index, index, index) {
  %open:2 = affine.delinearize_index %i into (2) : index, index
  %full:2 = affine.delinearize_index %i into (%n, 3) : index, index
  return %open#0, %full#0, %full#1 : index, index, index
}"""


def on_every(text, *choices):
    """A tuple among the choices for an argument is a shape."""
    program = function(text)
    inputs = itertools.product(
        *([TensorInput(c) if isinstance(c, tuple) else c for c in each] for each in choices)
    )
    return program, [materialize(program, each) for each in inputs]


def with_neighbours(seed, **options):
    program, inputs = random_program(seed, **options)
    yield program, [inputs, *(perturbed_inputs(program, inputs, number) for number in range(4))]
    if mutant := valid_mutant(program, seed, options.get("llvm", 22)):
        yield mutant, [inputs]


def test_every_modelled_op_has_c():
    modelled = [kind for kind in ops_on_values() if not issubclass(kind, ir.Foreign)]
    assert not [kind for kind in modelled if not (writes_c.of(kind) or expands.of(kind))]


@pytest.mark.parametrize("target", ["x86_64-avx2", "aarch64-neon"])
def test_each_kind_of_op_on_defined_and_undefined_inputs(target):
    first_seed = len(target) * 100
    programs = [
        each
        for seed, kind in enumerate(KINDS * 2, first_seed)
        for each in with_neighbours(seed, kinds=[kind], steps=1)
    ]
    assert assert_same_as_numpy(programs, target) > 20


def test_an_old_release():
    programs = [
        each
        for seed in range(12)
        for each in with_neighbours(seed, kinds=["expand_shape", "pack"], llvm=16, steps=1)
    ]
    roomy = on_every(ROOMY_PACK, [(3,), (4,)], [(1, 2), (2, 2), (3, 2)])
    assert assert_same_as_numpy([*programs, roomy], None, llvm=16) > 4


def test_races_aliases_and_unspecified_operands():
    programs = [
        on_every(RACING_FORALL, [(8,)], [0, 1, 5], [0, 1, 2], [0, 1, 2], [0, 1, 2]),
        on_every(RACING_GENERIC, [(0,), (1,), (5,)], [(2,), (3,), (4,)]),
        on_every(SWAPPING_LOOP, [(2,)], [0, 1, 2, 3], [50]),
        on_every(UNSPECIFIED_OPERANDS, [0, 1], [0, 1]),
        on_every(ROOMY_PACK, [(3,), (4,)], [(1, 2), (2, 2), (3, 2)]),
        on_every(SPREADING_COPY, [()], [(0,), (3,)]),
        on_every(DELINEARIZING, [-1, 0, 5, 6], [0, 1, 2]),
    ]
    assert assert_same_as_numpy(programs, None) == 27 + 1 + 2 + 5 + 4


def test_promises_traps_and_whole_selects_in_all_three_accounts():
    bits = [0, 1]
    programs = [
        on_every(PROMISES_ON_INDICES, [-3, -2, 0, 1, 2], [-1, 0, 1, 3]),
        on_every(WHOLE_SELECT, bits, bits, [(1,), (2,)], [(2,)]),
        *(
            on_every(DIVIDING.replace("OP", op), [-128, 5], [-1, 0, 2], bits, bits)
            for op in ("divsi", "remsi")
        ),
    ]
    assert assert_same_as_numpy(programs, None) == 2 + 19 + 16
    for program, inputs in [*programs, on_every(UNSPECIFIED_OPERANDS, bits, bits)]:
        for each in inputs:
            execution = attempt(program, each, 22)
            symbolic = evaluate(program, each)
            assert (symbolic is None) == bool(execution.undefined)
            assert [Encoded(each.shape, each.elements) for each in symbolic or ()] == list(execution.encoded)
