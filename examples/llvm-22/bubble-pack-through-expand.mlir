// RUN: mlir-opt %s --test-linalg-data-layout-propagation

func.func @f(%x: tensor<f32>, %pack_dest: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %expanded = tensor.expand_shape %x [] output_shape [1] : tensor<f32> into tensor<1xf32>
  %packed = linalg.pack %expanded inner_dims_pos = [0] inner_tiles = [1] into %pack_dest : tensor<1xf32> -> tensor<1x1xf32>
  return %packed : tensor<1x1xf32>
}
