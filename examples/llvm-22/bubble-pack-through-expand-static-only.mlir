// RUN: mlir-opt %s --test-linalg-data-layout-propagation

func.func @f(%x: tensor<4xf32>, %pack_dest: tensor<2x1x3xf32>, %padding: f32) -> tensor<2x1x3xf32> {
  %expanded = tensor.expand_shape %x [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %packed = linalg.pack %expanded padding_value(%padding : f32) inner_dims_pos = [1] inner_tiles = [3] into %pack_dest : tensor<2x2xf32> -> tensor<2x1x3xf32>
  return %packed : tensor<2x1x3xf32>
}
