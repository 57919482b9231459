// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<1x?xf32>, %dest: tensor<1x2x1xf32>) -> tensor<1x2x1xf32> {
  %c2 = arith.constant 2 : index
  %inserted = tensor.insert_slice %x into %dest[0, 0, 0] [1, %c2, 1] [1, 1, 1] : tensor<1x?xf32> into tensor<1x2x1xf32>
  return %inserted : tensor<1x2x1xf32>
}
