// RUN: mlir-opt %s --test-linalg-transform-patterns=test-swap-subtensor-padtensor

func.func @slice_of_pad(%x: tensor<4x6xf32>, %value: f32, %size: index) -> tensor<3x?xf32> {
  %padded = tensor.pad %x low[1, 0] high[1, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<4x6xf32> to tensor<6x8xf32>
  %slice = tensor.extract_slice %padded[0, 3] [3, %size] [1, 1] : tensor<6x8xf32> to tensor<3x?xf32>
  return %slice : tensor<3x?xf32>
}
