// RUN: mlir-opt %s --linalg-fold-unit-extent-dims

func.func @pad_with_a_unit_axis(%x: tensor<1x4x6xf32>, %value: f32) -> tensor<1x6x8xf32> {
  %padded = tensor.pad %x low[0, 1, 0] high[0, 1, 2] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %value : f32
  } : tensor<1x4x6xf32> to tensor<1x6x8xf32>
  return %padded : tensor<1x6x8xf32>
}
