// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<?x0xf32>, %size1: index) -> tensor<1x?x0xf32> {
  %collapsed = tensor.collapse_shape %x [[0, 1]] : tensor<?x0xf32> into tensor<?xf32>
  %expanded = tensor.expand_shape %collapsed [[0, 1, 2]] output_shape [1, %size1, 0] : tensor<?xf32> into tensor<1x?x0xf32>
  return %expanded : tensor<1x?x0xf32>
}
