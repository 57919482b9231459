// RUN: mlir-opt %s --test-linalg-transform-patterns=test-swap-subtensor-padtensor

func.func @f(%x: tensor<1xf32>, %padding: f32, %size0: index) -> tensor<?xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %padding : f32
  } : tensor<1xf32> to tensor<2xf32>
  %slice = tensor.extract_slice %padded[1] [%size0] [1] : tensor<2xf32> to tensor<?xf32>
  return %slice : tensor<?xf32>
}
