// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<1xf32>, %init: tensor<2xf32>, %other: tensor<1xf32>, %padding: f32) -> tensor<2xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %padding : f32
  } : tensor<1xf32> to tensor<2xf32>
  %filled = linalg.fill ins(%padding : f32) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  %inserted = tensor.insert_slice %other into %filled[0] [1] [0] : tensor<1xf32> into tensor<2xf32>
  %inserted_0 = tensor.insert_slice %padded into %inserted[1] [2] [-1] : tensor<2xf32> into tensor<2xf32>
  return %inserted_0 : tensor<2xf32>
}
