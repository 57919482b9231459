// RUN: mlir-opt %s --canonicalize

func.func @pack_of_splat(%dest: tensor<2x4x4xf32>) -> tensor<2x4x4xf32> {
  %ones = arith.constant dense<1.0> : tensor<8x4xf32>
  %packed = linalg.pack %ones inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<8x4xf32> -> tensor<2x4x4xf32>
  return %packed : tensor<2x4x4xf32>
}
