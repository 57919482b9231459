"""The inputs that the solver picks, against the NumPy interpreter."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shapecheck.concrete.replay import is_defined
from shapecheck.mlir.reader import read_text
from shapecheck.search.samples import defined_inputs, sample_inputs
from shapecheck.smt.prover import Prover
from tests.strategies import programs

PACK = """
func.func @f(%x: tensor<?x?xf32>, %d: tensor<?x?x8x5xf32>, %v: f32) -> tensor<?x?x8x5xf32> {
  %r = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 5] into %d
    : tensor<?x?xf32> -> tensor<?x?x8x5xf32>
  return %r : tensor<?x?x8x5xf32>
}"""
COMPUTED_TILE = """
func.func @f(%x: tensor<?xi8>, %d: tensor<?x?xi8>, %n: index, %v: i8) -> tensor<?x?xi8> {
  %tile = affine.apply affine_map<()[n] -> (n + 9)>()[%n]
  %r = linalg.pack %x padding_value(%v : i8) inner_dims_pos = [0] inner_tiles = [%tile] into %d
    : tensor<?xi8> -> tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}"""
IDENTITY = "func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> { return %x : tensor<?xf32> }"
LOOP = """
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %step = arith.constant 20 : index
  %end = arith.constant 2000 : index
  %r = scf.for %i = %c0 to %end step %step iter_args(%a = %x) -> i32 {
    %b = arith.muli %a, %a : i32
    scf.yield %b : i32
  }
  return %r : i32
}"""
STEERED = """
func.func @f(%n: i32, %c: i1) -> (tensor<?xf32>, i1) {
  %size = arith.index_cast %n : i32 to index
  %r = tensor.empty(%size) : tensor<?xf32>
  return %r, %c : tensor<?xf32>, i1
}"""
RUNNING_SUM = """
func.func @f(%x: tensor<?xi32>, %n: index, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %v) -> i32 {
    %element = tensor.extract %x[%i] : tensor<?xi32>
    %next = arith.addi %sum, %element : i32
    scf.yield %next : i32
  }
  return %r : i32
}"""
NEVER = """
func.func @f(%x: tensor<3xf32>) -> tensor<4xf32> {
  %a = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  %b = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
  return %b : tensor<4xf32>
}"""


def function(text):
    (only,) = read_text(text, "test.mlir")
    return only


def all_inputs(function, count, seed=0, **options):
    samples = sample_inputs(function, count, seed, **options)
    return samples.boundaries + samples.random


def edges(tile):
    return {0, 1, tile - 1, tile, tile + 1, 3 * tile + 1}


def test_every_size_meets_the_boundaries_of_its_tile_however_few_inputs_are_asked_for():
    shapes = [x.shape for x, _, _ in all_inputs(function(PACK), 0)]
    assert {rows for rows, _ in shapes} >= edges(8)
    assert {columns for _, columns in shapes} >= edges(5)


def test_a_computed_tile_has_boundaries():
    found = all_inputs(function(COMPUTED_TILE), 0)
    assert {x.shape[0] - (n + 9) for x, _, n, _ in found} >= {-1, 0, 1}
    assert any(x.shape[0] == 3 * (n + 9) + 1 for x, _, n, _ in found)


def test_a_fixed_argument_keeps_its_value():
    found = all_inputs(function(COMPUTED_TILE), 30, fixed={2: 23})
    assert {n for _, _, n, _ in found} == {23}
    assert {x.shape[0] for x, _, _, _ in found} >= edges(32)


def test_the_tiles_of_the_rewritten_function_count():
    found = all_inputs(function(IDENTITY), 0, rewritten=function(LOOP))
    assert {x.shape[0] for (x,) in found} >= edges(20)


def test_a_loop_with_no_summary_meets_the_boundaries_too():
    running_sum = function(RUNNING_SUM)
    found = all_inputs(running_sum, 0, rewritten=function(LOOP))
    assert {n for _, n, _ in found} >= edges(20)
    assert all(is_defined(running_sum, each) for each in found)


@pytest.mark.parametrize(
    ("constant", "op"),
    [
        (32, "arith.remui %n, %c : index"),
        (32, "arith.cmpi slt, %n, %c : index"),
        (-32, "arith.andi %n, %c : index"),
        (5, "arith.shrui %n, %c : index"),
        (0, "affine.min affine_map<(n) -> (n, 32)>(%n)"),
    ],
)
def test_index_arithmetic_has_boundaries(constant, op):
    text = f"func.func @f(%n: index) {{\n%c = arith.constant {constant} : index\n%r = {op}\nreturn\n}}"
    assert {n for (n,) in all_inputs(function(text), 0)} >= edges(32)


def test_random_inputs_are_distinct_defined_and_seeded():
    pack = function(PACK)
    found = all_inputs(pack, 60)
    assert len({x.shape for x, _, _ in found}) == len(found) == 60
    assert all(is_defined(pack, each) for each in found)
    assert found == all_inputs(pack, 60) != all_inputs(pack, 60, seed=1)


def test_a_scalar_is_chosen_only_if_it_steers():
    assert {v for _, _, v in all_inputs(function(PACK), 0)} == {None}
    found = all_inputs(function(STEERED), 0)
    assert {n for n, _ in found} >= edges(4)
    assert {c for _, c in found} == {0, 1}


@pytest.mark.parametrize(("text", "count"), [(NEVER, 0), (LOOP, 1)])
def test_gives_no_more_than_there_are(text, count):
    assert len(all_inputs(function(text), 10)) == count


LAYOUT_KINDS = [
    "pack",
    "unpack",
    "pad",
    "extract_slice",
    "insert_slice",
    "expand_shape",
    "concat",
    "tiled_for",
]


@settings(max_examples=24)
@given(programs(kinds=LAYOUT_KINDS, steps=2), st.integers(0, 100))
def test_inputs_of_random_programs_are_defined(program, seed):
    found = defined_inputs(program.function, Prover(60), 22, 4, seed)
    assert 1 <= len(found) <= 4
    assert all(is_defined(program.function, each) for each in found)
