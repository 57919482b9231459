// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<1xf32>, %init: tensor<3xf32>, %padding: f32) -> tensor<3xf32> {
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %padding : f32
  } : tensor<1xf32> to tensor<2xf32>
  %filled = linalg.fill ins(%padding : f32) outs(%init : tensor<3xf32>) -> tensor<3xf32>
  %inserted = tensor.insert_slice %padded into %filled[0] [2] [2] : tensor<2xf32> into tensor<3xf32>
  return %inserted : tensor<3xf32>
}
