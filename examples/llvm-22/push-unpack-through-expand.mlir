// RUN: mlir-opt %s --test-linalg-data-layout-propagation

func.func @f(%x: tensor<?x1xf32>, %unpack_dest: tensor<1xf32>) -> tensor<1x1xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [1] into %unpack_dest : tensor<?x1xf32> -> tensor<1xf32>
  %expanded = tensor.expand_shape %unpacked [[0, 1]] output_shape [1, 1] : tensor<1xf32> into tensor<1x1xf32>
  return %expanded : tensor<1x1xf32>
}
