// RUN: mlir-opt %s --linalg-fold-unit-extent-dims

func.func @f(%x: tensor<1xf32>) -> tensor<1xf32> {
  %padded = tensor.pad %x low[0] high[0] {
  ^bb0(%i: index):
    %zero = arith.constant 0.0 : f32
    tensor.yield %zero : f32
  } : tensor<1xf32> to tensor<1xf32>
  return %padded : tensor<1xf32>
}
