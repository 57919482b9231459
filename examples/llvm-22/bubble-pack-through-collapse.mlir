// RUN: mlir-opt %s --test-linalg-data-layout-propagation

func.func @f(%x: tensor<1x1xf32>, %pack_dest: tensor<?x1xf32>) -> tensor<?x1xf32> {
  %collapsed = tensor.collapse_shape %x [[0, 1]] : tensor<1x1xf32> into tensor<1xf32>
  %packed = linalg.pack %collapsed inner_dims_pos = [0] inner_tiles = [1] into %pack_dest : tensor<1xf32> -> tensor<?x1xf32>
  return %packed : tensor<?x1xf32>
}
