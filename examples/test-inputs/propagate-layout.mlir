// RUN: mlir-opt %s --test-linalg-data-layout-propagation

func.func @pack_of_expand(%x: tensor<24xf32>) -> tensor<3x2x4xf32> {
  %expanded = tensor.expand_shape %x [[0, 1]] output_shape [3, 8] : tensor<24xf32> into tensor<3x8xf32>
  %dest = tensor.empty() : tensor<3x2x4xf32>
  %packed = linalg.pack %expanded inner_dims_pos = [1] inner_tiles = [4] into %dest : tensor<3x8xf32> -> tensor<3x2x4xf32>
  return %packed : tensor<3x2x4xf32>
}
