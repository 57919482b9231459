// RUN: mlir-opt %s --canonicalize

func.func @f(%init: tensor<f32>, %dest: tensor<f16>, %value: f32) -> tensor<f16> {
  %filled = linalg.fill ins(%value : f32) outs(%init : tensor<f32>) -> tensor<f32>
  %copied = linalg.copy ins(%filled : tensor<f32>) outs(%dest : tensor<f16>) -> tensor<f16>
  return %copied : tensor<f16>
}
