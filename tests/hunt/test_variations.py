from functools import cache

import pytest

from shapecheck import ir
from shapecheck.hunt.cases import ProgramWithInput
from shapecheck.hunt.variants.editing import Editor
from shapecheck.hunt.variants.originals import opened
from shapecheck.hunt.variants.variations import variations_by_kind
from shapecheck.hunt.variants.walks import variants
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_text
from shapecheck.mlir.tool import find_tool
from shapecheck.smt.prover import Prover
from tests.support import require

PROGRAMS = """
func.func @pack(%x: tensor<8x6xf32>, %out: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %e = tensor.empty() : tensor<2x6x4xf32>
  %p = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<8x6xf32> -> tensor<2x6x4xf32>
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %out
      : tensor<2x6x4xf32> -> tensor<8x6xf32>
  return %u : tensor<8x6xf32>
}
func.func @slice(%x: tensor<4x6xf32>, %v: f32) -> tensor<3x4xf32> {
  %p = tensor.pad %x low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<4x6xf32> to tensor<5x6xf32>
  %s = tensor.extract_slice %p[0, 0] [3, 4] [1, 1] : tensor<5x6xf32> to tensor<3x4xf32>
  return %s : tensor<3x4xf32>
}
func.func @generic(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %e = tensor.empty() : tensor<2x3xf32>
  %g = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%x : tensor<2x3xf32>) outs(%e : tensor<2x3xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<2x3xf32>
  return %g : tensor<2x3xf32>
}
func.func @transfer(%x: tensor<4x8xf32>, %v: f32) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %x[%c0, %c0], %v {in_bounds = [true]} : tensor<4x8xf32>, vector<8xf32>
  return %r : vector<8xf32>
}
func.func @loop(%x: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c2 iter_args(%so_far = %out) -> tensor<8xf32> {
    %s = tensor.extract_slice %x[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %n = tensor.insert_slice %s into %so_far[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.yield %n : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
func.func @buffer(%x: memref<4xf32>, %y: memref<4xf32>) {
  %b = memref.alloc() : memref<4xf32>
  memref.copy %x, %b : memref<4xf32> to memref<4xf32>
  linalg.copy ins(%b : memref<4xf32>) outs(%y : memref<4xf32>)
  return
}
"""
CASES = {
    function.name: ProgramWithInput(
        opened(function),
        tuple(
            None if each.type == ir.F32 else ir.TensorInput(each.type.shape) for each in function.arguments
        ),
    )
    for function in read_text(PROGRAMS)
}


@cache
def variations_of(name):
    kinds = variations_by_kind(Editor(CASES[name], Prover(600), 22))
    return {each.what: each.make for kind in kinds for each in kind}


@pytest.mark.parametrize(
    ("name", "what", "shown"),
    [
        ("pack", "every size is dynamic", "tensor<?x?xf32> -> tensor<?x?x4xf32>"),
        ("pack", "axis 0 of %x is dynamic", "tensor<?x6xf32> -> tensor<2x6x4xf32>"),
        ("pack", "axis 1 of %x has the size 0", "tensor<2x0x4xf32> -> tensor<8x0xf32>"),
        ("pack", "tiles[0] of linalg.pack %p is dynamic", "tensor<2x6x?xf32> -> tensor<8x6xf32>"),
        ("pack", "tiles[0] of linalg.pack %p is 8", "inner_tiles = [8] into %out"),
        ("pack", "linalg.pack %p pads a partial tile of axis 0 with 0", "padding_value(%cst : f32)"),
        ("pack", "linalg.pack %p has a second use", "return %u, %p"),
        ("pack", "an argument stands for tensor.empty %e", "%e: tensor<2x6x4xf32>)"),
        (
            "pack",
            "linalg.pack %p has outer_dims_perm = [1, 0], and so do the ops that agreed with it",
            "tensor<6x2x4xf32> -> tensor<8x6xf32>",
        ),
        ("slice", "strides[1] of tensor.extract_slice %s is -1", "[3, 4] [1, -1]"),
        ("slice", "strides[1] of tensor.extract_slice %s is 2", "[3, 4] [1, 2]"),
        ("slice", "tensor.extract_slice %s reduces the rank, by axis 0 of %s", "[1, 4] [1, 1] : "),
        ("slice", "offsets[0] of tensor.extract_slice %s is an arith.constant", "%p[%c0, 0]"),
        ("slice", "tensor.extract_slice %s starts at the last place of axis 1", "[0, 5] [3, 1]"),
        ("slice", "tensor.extract_slice %s takes all of axis 0", "tensor<5x6xf32> to tensor<5x4xf32>"),
        ("slice", "tensor.pad %p has nofold = true", "nofold"),
        ("slice", "tensor.pad %p takes the constant 1 as what its body yields", "arith.constant 1.0"),
        ("slice", "tensor.pad %p pads with the index on axis 1", "arith.index_cast %j"),
        ("generic", "linalg.generic %g reads its outs", "arith.addf %in, %out"),
        ("generic", "linalg.generic %g reads the index of loop 1", "linalg.index 1"),
        ("generic", "axis 0 of %x is left out", "ins(%x : tensor<3xf32>)"),
        ("transfer", "vector.transfer_read %r runs past the end of axis 1", "tensor<4x7xf32>"),
        ("transfer", "vector.transfer_read %r has a mask from vector.create_mask", "%v, %mask"),
        ("transfer", "vector.transfer_read %r takes a new argument as indices[1]", "%x[%c0, %index]"),
        ("loop", "axis 0 of %out is dynamic", "tensor<2xf32> into tensor<?xf32>"),
        ("loop", "axis 0 of %x has the size 9", "tensor<9xf32> to tensor<2xf32>"),
        ("buffer", "every size is dynamic", "memref.alloc(%size) : memref<?xf32>"),
        ("buffer", "axis 0 of %x has the size 1", "ins(%b : memref<1xf32>) outs(%y : memref<1xf32>)"),
    ],
)
def test_a_variation_does_what_it_says_and_the_other_ops_follow(name, what, shown):
    assert shown in print_function(variations_of(name)[what]().function)


def test_a_variation_that_leaves_the_program_undefined_gives_nothing():
    assert variations_of("transfer")["axis 1 of %x has the size 1"]() is None


@pytest.mark.parametrize("name", CASES)
def test_the_compiler_accepts_single_steps_and_walks(name):
    made = [
        each
        for numbers in (range(1, 25), range(900, 904))
        for each in variants(CASES[name], numbers, 0, Prover(600), 22)
    ]
    assert len(made) >= 10 and any(len(each.variation) > 1 for each in made)
    sources = [print_function(each.case.function) for each in made]
    run = find_tool(require("mlir-opt-22"), 120).run("// -----\n".join(sources), ["--split-input-file"])
    assert run.ok, run.errors
