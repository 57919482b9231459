// RUN: mlir-opt %s --canonicalize

func.func @f(%init: tensor<1xf32>, %init2: tensor<1xf32>, %value: f32) -> tensor<?xf32> {
  %filled = linalg.fill ins(%value : f32) outs(%init : tensor<1xf32>) -> tensor<1xf32>
  %filled_0 = linalg.fill ins(%value : f32) outs(%init2 : tensor<1xf32>) -> tensor<1xf32>
  %joined = tensor.concat dim(0) %filled, %filled_0 : (tensor<1xf32>, tensor<1xf32>) -> tensor<?xf32>
  return %joined : tensor<?xf32>
}
