// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<0x?xf32>, %size2: index) -> tensor<0x?xf32> {
  %expanded = tensor.expand_shape %x [[0, 1], [2]] output_shape [0, 0, %size2] : tensor<0x?xf32> into tensor<0x0x?xf32>
  %collapsed = tensor.collapse_shape %expanded [[0], [1, 2]] : tensor<0x0x?xf32> into tensor<0x?xf32>
  return %collapsed : tensor<0x?xf32>
}
